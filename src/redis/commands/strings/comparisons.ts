import type { Bytes } from '../../../sim/bytes.ts';
import { type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import { bytesOf } from '../../store/mutable-string.ts';
import type { Entry } from '../../store/value.ts';
import type { Amendment, CommandSpec } from '../command.ts';
import { wrongArity } from '../errors.ts';
import { key, type KeyReference } from '../key-specs.ts';
import { deleteKeys } from '../keys/presence.ts';
import { FAST_READ } from '../spec-parts.ts';
import { asString, readString } from './access.ts';
import type { Comparison, Grammar } from './set-options.ts';
import { SET_GRAMMAR, setWith } from './setting.ts';
import { xxh3 } from './xxh3.ts';

// Commands that set or delete a string only if it is, or is not, what the caller expects.

const DIGEST_LENGTH = 16;
const BAD_DIGEST = new ReplyError(`ERR must be exactly ${DIGEST_LENGTH} hexadecimal characters`);
const NOT_A_STRING = new ReplyError('ERR Key should be of string type if conditions are specified');
const BAD_CONDITION = new ReplyError('ERR Invalid condition. Use IFEQ, IFNE, IFDEQ, or IFDNE');

export function digestOf(bytes: Bytes): Bytes {
  return xxh3(bytes).toString(16).padStart(DIGEST_LENGTH, '0');
}

function hasDigest(current: Bytes | null, digest: Bytes): boolean {
  if (current === null) return false;
  if (digest.length !== DIGEST_LENGTH) throw BAD_DIGEST;
  return digestOf(current) === digest.toLowerCase();
}

const COMPARISONS = new Map<string, (given: Bytes) => Comparison>([
  ['IFEQ', (given) => (current) => current === given],
  ['IFNE', (given) => (current) => current !== given],
  ['IFDEQ', (given) => (current) => hasDigest(current, given)],
  ['IFDNE', (given) => (current) => !hasDigest(current, given)],
]);
const COMPARISON_SYNTAX = 'IFEQ value | IFNE value | IFDEQ digest | IFDNE digest';

function namesComparison(args: readonly Bytes[], from: number): boolean {
  return args.some((arg, index) => index >= from && COMPARISONS.has(arg.toUpperCase()));
}

function firstKey(flags: string): KeyReference[] {
  return [{ index: 1, flags: flags.split(' ') }];
}

/** A comparison may be repeated, and NX or XX may follow it, though not come before it. */
const ANY_COMPARISON: Grammar = {
  ...SET_GRAMMAR,
  readOther(options, word, value) {
    const compareWith = COMPARISONS.get(word);
    if (!compareWith || options.condition || (options.comparedBy ?? word) !== word) return false;
    options.comparedBy = word;
    options.comparison = compareWith(value);
    return true;
  },
};

/** IFEQ may be given only once, and not together with NX or XX. */
const EQUALITY_ONLY: Grammar = {
  ...SET_GRAMMAR,
  readOther(options, word, value) {
    if (word !== 'IFEQ' || options.condition) return false;
    options.condition = word;
    options.comparison = (current) => current === value;
    return true;
  },
};

export const setWithComparisons: Amendment = ({ syntax, findKeys }) => ({
  syntax: syntax.replace('XX', `XX | ${COMPARISON_SYNTAX}`),
  run: setWith(ANY_COMPARISON),
  findKeys(args) {
    const plain = findKeys(args);
    return args.length > 3 && plain?.[0].flags.includes('OW') && namesComparison(args, 3)
      ? firstKey('RW update')
      : plain;
  },
});

export const setWithEquality: Amendment = ({ syntax }) => ({
  syntax: syntax.replace('XX', 'XX | IFEQ value'),
  run: setWith(EQUALITY_ONLY),
});

/** The comparison has been made here, so replicas are told only what came of it. */
function deleteMatched(client: Client, entry: Entry): Reply {
  client.db.delete(entry);
  client.replicateAs(['DEL', entry.key]);
  return 1;
}

function delex(client: Client, args: Bytes[]): Reply {
  if (args.length === 2)
    return deleteKeys(client, args, client.server.config.values['lazyfree-lazy-user-del']);
  if (args.length !== 4) throw wrongArity('delex');
  const entry = client.db.read(args[1]);
  if (!entry) return 0;
  if (entry.type !== 'string') throw NOT_A_STRING;
  const comparison = COMPARISONS.get(args[2].toUpperCase())?.(args[3]);
  if (!comparison) throw BAD_CONDITION;
  return comparison(bytesOf(asString(entry)!.value)) ? deleteMatched(client, entry) : 0;
}

function delifeq(client: Client, [, name, expected]: Bytes[]): Reply {
  const entry = asString(client.db.write(name));
  return entry && bytesOf(entry.value) === expected ? deleteMatched(client, entry) : 0;
}

function digest(client: Client, args: Bytes[]): Reply {
  const bytes = readString(client.db, args[1]);
  if (bytes === null) return null;
  client.work(bytes.length * Cost.byte);
  return digestOf(bytes);
}

export const delexCommand: CommandSpec = {
  name: 'delex',
  arity: -2,
  flags: 'write fast',
  keys: [key(1, 'RW delete variable_flags')],
  findKeys: (args) => firstKey(namesComparison(args, 2) ? 'RW delete' : 'RM delete'),
  syntax: `key [${COMPARISON_SYNTAX}]`,
  summary: 'Removes a key, if its string passes a comparison.',
  run: delex,
};

export const delifeqCommand: CommandSpec = {
  name: 'delifeq',
  arity: 3,
  flags: 'write fast',
  keys: [key(1, 'RM delete')],
  syntax: 'key value',
  summary: 'Removes a key if it holds just this string.',
  run: delifeq,
};

export const digestCommand: CommandSpec = {
  ...FAST_READ,
  name: 'digest',
  arity: 2,
  syntax: 'key',
  summary: 'Gives a short hash of a string, for SET and DELEX to compare.',
  run: digest,
};
