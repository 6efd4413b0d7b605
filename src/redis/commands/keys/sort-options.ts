import type { Bytes } from '../../../sim/bytes.ts';
import { mayReadAnyKey } from '../../acl/queries.ts';
import { ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { integerArgument } from '../arguments.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import type { KeyReference } from '../key-specs.ts';

export interface SortOptions {
  isDescending: boolean;
  isAlphabetic: boolean;
  /** A BY pattern without a star asks for no sorting at all. */
  keepsOrder: boolean;
  offset: number;
  /** Negative for all. */
  count: number;
  by?: Bytes;
  gets: Bytes[];
  destination?: Bytes;
}

const OPERAND_COUNTS = new Map([
  ['LIMIT', 2],
  ['BY', 1],
  ['GET', 1],
  ['STORE', 1],
]);

export function readSortOptions(client: Client, args: readonly Bytes[], mayStore: boolean): SortOptions {
  const options: SortOptions = {
    isDescending: false,
    isAlphabetic: false,
    keepsOrder: false,
    offset: 0,
    count: -1,
    gets: [],
  };
  for (let index = 2; index < args.length; index++) {
    const word = args[index].toUpperCase();
    const operand = args[index + 1];
    index += OPERAND_COUNTS.get(word) ?? 0;
    if (index >= args.length) throw SYNTAX_ERROR;
    if (word === 'GET' || (word === 'BY' && operand.includes('*'))) checkPattern(client, args, word);

    if (word === 'ASC' || word === 'DESC') options.isDescending = word === 'DESC';
    else if (word === 'ALPHA') options.isAlphabetic = true;
    else if (word === 'LIMIT')
      [options.offset, options.count] = [integerArgument(operand), integerArgument(args[index])];
    else if (word === 'BY' && operand.includes('*')) options.by = operand;
    else if (word === 'BY') options.keepsOrder = true;
    else if (word === 'GET') options.gets.push(operand);
    else if (word === 'STORE' && mayStore) options.destination = operand;
    else throw SYNTAX_ERROR;
  }
  return options;
}

/** A pattern can lead to any key: one on another node, or one that the user may not read. */
function checkPattern(client: Client, args: readonly Bytes[], option: string): void {
  const denied = `ERR ${option} option of SORT denied`;
  if (client.server.mode === 'cluster') throw new ReplyError(`${denied} in Cluster mode.`);
  if (!mayReadAnyKey(client, args)) throw new ReplyError(`${denied} due to insufficient ACL permissions.`);
}

export const SOURCE_KEY: KeyReference = { index: 1, flags: ['RO', 'access'] };

export function findSortKeys(args: readonly Bytes[]): KeyReference[] {
  const keys = [SOURCE_KEY];
  for (let index = 2; index + 1 < args.length; index++) {
    const word = args[index].toUpperCase();
    if (word === 'STORE') keys[1] = { index: index + 1, flags: ['OW', 'update'] };
    index += OPERAND_COUNTS.get(word) ?? 0;
  }
  return keys;
}
