import type { Bytes } from '../../src/sim/bytes.ts';
import { areAlike, readTrees, show, type Tree } from './resp-tree.ts';
import { loosenDistances, loosenEffects, loosenReply } from './unspecified.ts';
import { keyOfDistances, wrap } from './wrapping.ts';

/** Commands for an empty server. */
export interface Episode {
  /** In RESP3 the connection hears keyspace events too. */
  protocol: 2 | 3;
  /** With limits so low that collections soon leave their small encodings. */
  isCramped: boolean;
  commands: Bytes[][];
}

/** The raw bytes that one command made a server send to its client, and to a replica. */
export type Outcome = [answered: Bytes, replicated: Bytes];

export interface Difference {
  index: number;
  ours: string;
  theirs: string;
}

/** Cramped, and not. */
const LIMITS: Record<string, [number, number]> = {
  'hash-max-listpack-entries': [5, 100_000],
  'hash-max-listpack-value': [16, 100_000],
  'set-max-intset-entries': [7, 100_000],
  'set-max-listpack-entries': [5, 100_000],
  'set-max-listpack-value': [16, 100_000],
  'zset-max-listpack-entries': [5, 100_000],
  'zset-max-listpack-value': [16, 100_000],
  'list-max-listpack-size': [4, -2],
  'stream-node-max-entries': [3, 100],
  'hll-sparse-max-bytes': [300, 3000],
};

export function setupOf({ protocol, isCramped }: Episode): Bytes[][] {
  const limits = Object.entries(LIMITS).flatMap(([name, values]) => [
    name,
    String(values[isCramped ? 0 : 1]),
  ]);
  return [
    ['RESET'],
    ['FLUSHALL'],
    ['CONFIG', 'SET', ...limits, 'proto-max-bulk-len', '1mb', 'notify-keyspace-events', 'EAnm'],
    // A key then expires only when a command meets it, which is at the same point on both servers.
    ['DEBUG', 'SET-ACTIVE-EXPIRE', '0'],
    ['HELLO', String(protocol)],
    ...(protocol === 3 ? [['PSUBSCRIBE', '*event*']] : []),
  ];
}

/** Reads that show the final data: a digest of all of it, and what the digest leaves out. */
export function closingCommands(keys: readonly Bytes[]): Bytes[][] {
  const inspect = (key: Bytes): Bytes[][] => [
    ['OBJECT', 'ENCODING', key],
    ['PEXPIRETIME', key],
    ['XINFO', 'STREAM', key, 'FULL', 'COUNT', '0'],
  ];
  return [['DEBUG', 'DIGEST'], ...['0', '1'].flatMap((db) => [['SELECT', db], ...keys.flatMap(inspect)])];
}

function loosened([answered, replicated]: Outcome, args: Bytes[], isCramped: boolean): Tree[] {
  const trees = readTrees(answered);
  const replies = trees.filter(({ marker }) => marker !== '>');
  const sent = wrap(args);
  replies.forEach((reply, index) => loosenReply(reply, sent[index] ?? args, isCramped));
  if (keyOfDistances(args) !== undefined) loosenDistances(replies[1]);
  const events = trees.filter(({ marker }) => marker === '>');
  const commands = readTrees(replicated);
  for (const event of events) event.items?.splice(0, 2);
  for (const effects of [events, commands]) loosenEffects(effects, args, isCramped);
  return [...replies, ...events, { marker: 'replicated', text: '', items: commands }];
}

export function firstDifference(
  { commands, isCramped }: Episode,
  ours: Outcome[],
  theirs: Outcome[],
): Difference | undefined {
  for (const [index, args] of commands.entries()) {
    const outcomes = [ours[index], theirs[index]];
    if (outcomes[0][0] === outcomes[1][0] && outcomes[0][1] === outcomes[1][1]) continue;
    const [a, b] = outcomes.map((outcome) => loosened(outcome, args, isCramped));
    if (!areAlike(a, b)) return { index, ours: a.map(show).join(' '), theirs: b.map(show).join(' ') };
  }
  return undefined;
}
