import type { Bytes } from '../../../sim/bytes.ts';
import { MapReply, type Reply, ReplyError } from '../../protocol/reply.ts';
import { CAPACITY, refusal } from '../../server/capacity.ts';
import type { Client } from '../../server/client.ts';
import { bytesOf, type StringValue } from '../../store/mutable-string.ts';
import { integerArgument } from '../arguments.ts';
import type { CommandSpec } from '../command.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { keyRange } from '../key-specs.ts';
import { LcsTable } from './lcs-table.ts';

/** Of Redis's table, by which it refuses long strings and takes its time. */
const TABLE_CELL_BYTES = 4;
const TABLE_CELL_NS = 3;
const LCS_TOO_LARGE = refusal(`${CAPACITY.lcsCells} pairs of bytes for one LCS`);

/** Bytes that lie side by side in both strings. */
interface Run {
  aStart: number;
  bStart: number;
  length: number;
}

/** A longest common subsequence as runs, last first. Of several as long, it is the one Redis finds. */
function commonRuns(a: Bytes, b: Bytes): Run[] {
  const table = new LcsTable(a, b, true);
  const runs: Run[] = [];
  for (let aAt = a.length - 1, bAt = b.length - 1; aAt >= 0 && bAt >= 0;) {
    const last = aAt;
    for (; aAt >= 0 && bAt >= 0 && a.charCodeAt(aAt) === b.charCodeAt(bAt); bAt--) aAt--;
    if (aAt < last) runs.push({ aStart: aAt + 1, bStart: bAt + 1, length: last - aAt });
    else if (table.needsByteOfB(aAt, bAt)) aAt--;
    else bAt--;
  }
  return runs;
}

function readOptions(args: readonly Bytes[]): { words: Set<string>; shortestRun: number } {
  const words = new Set<string>();
  let shortestRun = 0;
  for (let index = 3; index < args.length; index++) {
    const word = args[index].toUpperCase();
    if (word === 'IDX' || word === 'LEN' || word === 'WITHMATCHLEN') words.add(word);
    else if (word === 'MINMATCHLEN' && ++index < args.length) shortestRun = integerArgument(args[index]);
    else throw SYNTAX_ERROR;
  }
  if (words.has('IDX') && words.has('LEN'))
    throw new ReplyError('ERR If you want both the length and indexes, please just use IDX.');
  return { words, shortestRun };
}

function lcs(client: Client, args: Bytes[]): Reply {
  const entries = [client.db.read(args[1]), client.db.read(args[2])];
  if (entries.some((entry) => entry && entry.type !== 'string'))
    throw new ReplyError('ERR The specified keys must contain string values');
  const values = entries.map((entry) => (entry?.value ?? '') as StringValue);
  const { words, shortestRun } = readOptions(args);
  const cellCount = (values[0].length + 1) * (values[1].length + 1);
  if (cellCount * TABLE_CELL_BYTES > client.server.config.values['proto-max-bulk-len'])
    throw new ReplyError('ERR Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len');
  if (cellCount > CAPACITY.lcsCells) throw LCS_TOO_LARGE;
  client.work(cellCount * TABLE_CELL_NS);

  const [a, b] = values.map(bytesOf);
  if (words.has('LEN')) return new LcsTable(a, b, false).length;
  const runs = commonRuns(a, b);
  const common = runs.reduce((later, { aStart, length }) => a.slice(aStart, aStart + length) + later, '');
  if (!words.has('IDX')) return common;
  const matches = runs
    .filter(({ length }) => length >= shortestRun)
    .map(({ aStart, bStart, length }) => [
      [aStart, aStart + length - 1],
      [bStart, bStart + length - 1],
      ...(words.has('WITHMATCHLEN') ? [length] : []),
    ]);
  return MapReply.of({ matches, len: common.length });
}

export const lcsCommand: CommandSpec = {
  name: 'lcs',
  arity: -3,
  flags: 'readonly',
  keys: [keyRange(1, 2, 'RO access')],
  syntax: 'key1 key2 [LEN] [IDX] [MINMATCHLEN length] [WITHMATCHLEN]',
  summary: 'Finds the most bytes that two strings share in the same order.',
  run: lcs,
};
