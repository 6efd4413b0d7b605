import type { Bytes } from '../../../sim/bytes.ts';
import { INT64_MAX } from '../../protocol/numbers.ts';
import { OK, type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import type { End } from '../../store/deque.ts';
import type { List } from '../../store/list.ts';
import { countArgument, int64Argument, integerArgument, rangedArgument } from '../arguments.ts';
import { NO_SUCH_KEY, SYNTAX_ERROR } from '../errors.ts';
import { spanOfIndexes } from '../span.ts';
import type { EntryOf } from '../typed-keys.ts';
import { asList, reportShrunk } from './ends.ts';

const INDEX_OUT_OF_RANGE = new ReplyError('ERR index out of range');
const ZERO_RANK = new ReplyError(
  "ERR RANK can't be zero: use 1 to start from the first match, 2 from the second ... " +
    'or use negative to start from the end of the list',
);

/** Redis hops from node to node from the nearer end, then steps through one node. */
function chargeSeek(client: Client, list: List, index: number): void {
  const distance = Math.min(index, list.length - index);
  const nodeLength = list.length / list.allocationCount;
  client.work((distance / nodeLength + Math.min(distance, nodeLength / 4)) * Cost.element);
}

function indexIn(client: Client, list: List, given: number): number | undefined {
  const index = given < 0 ? list.length + given : given;
  if (index < 0 || index >= list.length) return undefined;
  chargeSeek(client, list, index);
  return index;
}

/** Distances from the end of the first `wanted` matches, among the first `reach` elements. */
function findMatches(
  client: Client,
  list: List,
  end: End,
  element: Bytes,
  wanted: number,
  reach: number,
): number[] {
  const distances: number[] = [];
  let passed = 0;
  while (distances.length < wanted && passed < reach) {
    const distance = list.search(end, element, passed, reach);
    if (distance >= 0) distances.push(distance);
    passed = distance >= 0 ? distance + 1 : reach;
  }
  client.work(passed * Cost.element);
  return distances;
}

/** The encoding changes for the element even if the command then finds no place for it. */
function expect({ db }: Client, entry: EntryOf<List>, args: Bytes[], elementAt: number): void {
  entry.value.expect(args, elementAt);
  db.keyspace.weigh(entry);
}

export function llen({ db }: Client, args: Bytes[]): Reply {
  return asList(db.read(args[1]))?.value.length ?? 0;
}

export function lindex(client: Client, args: Bytes[]): Reply {
  const list: List | undefined = asList(client.db.read(args[1]))?.value;
  if (!list) return null;
  const index = indexIn(client, list, integerArgument(args[2]));
  return index === undefined ? null : list.at(index);
}

export function lrange(client: Client, args: Bytes[]): Reply {
  const first = integerArgument(args[2]);
  const last = integerArgument(args[3]);
  const list = asList(client.db.read(args[1]))?.value;
  if (!list) return [];
  const { start, end } = spanOfIndexes(first, last, list.length);
  chargeSeek(client, list, start);
  return list.slice(start, end);
}

export function lset(client: Client, args: Bytes[]): Reply {
  const entry = asList(client.db.write(args[1]));
  if (!entry) throw NO_SUCH_KEY;
  const list = entry.value;
  const given = int64Argument(args[2]);
  // Redis 7.2.5 keeps only the low 32 bits of this index.
  const index = indexIn(
    client,
    list,
    typeof given === 'number' ? given | 0 : Number(BigInt.asIntN(32, given)),
  );
  expect(client, entry, args, 3);
  if (index === undefined) throw INDEX_OUT_OF_RANGE;
  list.set(index, args[3]);
  reportShrunk(client, entry, 'lset', 1);
  return OK;
}

export function linsert(client: Client, args: Bytes[]): Reply {
  const where = args[2].toUpperCase();
  if (where !== 'BEFORE' && where !== 'AFTER') throw SYNTAX_ERROR;
  const entry = asList(client.db.write(args[1]));
  if (!entry) return 0;
  const list = entry.value;
  expect(client, entry, args, 4);
  const index = findMatches(client, list, 'left', args[3], 1, list.length).at(0);
  if (index === undefined) return -1;
  list.insertBeside(index, where === 'BEFORE' ? 'left' : 'right', args[4]);
  client.db.changed(entry, 'list', 'linsert');
  return list.length;
}

export function ltrim(client: Client, args: Bytes[]): Reply {
  const first = integerArgument(args[2]);
  const last = integerArgument(args[3]);
  const entry = asList(client.db.write(args[1]));
  if (!entry) return OK;
  const list = entry.value;
  const { length } = list;
  const { start, end } = spanOfIndexes(first, last, length);
  while (list.length > end) list.pop('right');
  while (list.length > end - start) list.pop('left');
  client.work((length - list.length) * Cost.element);
  reportShrunk(client, entry, 'ltrim', length - list.length);
  return OK;
}

export function lrem(client: Client, args: Bytes[]): Reply {
  const count = integerArgument(args[2]);
  const entry = asList(client.db.write(args[1]));
  if (!entry) return 0;
  const list = entry.value;
  const end = count < 0 ? 'right' : 'left';
  const distances = findMatches(client, list, end, args[3], Math.abs(count) || Infinity, list.length);
  if (distances.length === 0) return 0;
  list.removeWithin(end, distances[distances.length - 1] + 1, args[3]);
  reportShrunk(client, entry, 'lrem', distances.length);
  return distances.length;
}

function readPositionOptions(args: readonly Bytes[]): { rank: number; count?: number; reach: number } {
  let rank = 1;
  let count: number | undefined;
  let reach = 0;
  for (let index = 3; index < args.length; index += 2) {
    const option = index + 1 < args.length ? args[index].toUpperCase() : '';
    if (option === 'RANK') rank = rangedArgument(args[index + 1], -INT64_MAX, INT64_MAX);
    else if (option === 'COUNT') count = countArgument(args[index + 1], "COUNT can't be negative");
    else if (option === 'MAXLEN') reach = countArgument(args[index + 1], "MAXLEN can't be negative");
    else throw SYNTAX_ERROR;
    if (rank === 0) throw ZERO_RANK;
  }
  return { rank, count, reach: reach || Infinity };
}

export function lpos(client: Client, args: Bytes[]): Reply {
  const { rank, count, reach } = readPositionOptions(args);
  const list = asList(client.db.read(args[1]))?.value;
  if (!list) return count === undefined ? null : [];
  const skipped = Math.abs(rank) - 1;
  const wanted = skipped + ((count ?? 1) || Infinity);
  const indexes = findMatches(
    client,
    list,
    rank < 0 ? 'right' : 'left',
    args[2],
    wanted,
    Math.min(reach, list.length),
  )
    .slice(skipped)
    .map((distance) => (rank < 0 ? list.length - 1 - distance : distance));
  return count === undefined ? (indexes.at(0) ?? null) : indexes;
}
