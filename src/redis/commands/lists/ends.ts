import type { Bytes } from '../../../sim/bytes.ts';
import { BlockedClients } from '../../blocking/blocked-clients.ts';
import type { Poppable } from '../../blocking/popping.ts';
import { secondsTimeoutArgument } from '../../blocking/timeouts.ts';
import { NULL_ARRAY, type Reply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import type { End } from '../../store/deque.ts';
import { List } from '../../store/list.ts';
import { countArgument } from '../arguments.ts';
import type { Handler } from '../command.ts';
import { SYNTAX_ERROR, wrongArity } from '../errors.ts';
import { type EntryOf, typeCheck } from '../typed-keys.ts';

export const asList = typeCheck<List>('list');

const PUSH_EVENTS = { left: 'lpush', right: 'rpush' };
const POP_EVENTS = { left: 'lpop', right: 'rpop' };

export const LIST_POPS: Poppable<List, End> = {
  type: 'list',
  check: asList,
  endArgument,
  plainCommand: (end) => (end === 'left' ? 'LPOP' : 'RPOP'),
  popOne: (client, entry, end) => popMany(client, entry, end, 1),
  popMany,
};

function endArgument(arg: Bytes): End {
  const word = arg.toUpperCase();
  if (word !== 'LEFT' && word !== 'RIGHT') throw SYNTAX_ERROR;
  return word === 'LEFT' ? 'left' : 'right';
}

function create({ db, server }: Client, key: Bytes): EntryOf<List> {
  return db.add(key, new List(server.config.values)) as EntryOf<List>;
}

function pushAll(client: Client, entry: EntryOf<List>, end: End, elements: Bytes[], from: number): number {
  const list = entry.value;
  list.expect(elements, from);
  for (let index = from; index < elements.length; index++) list.push(end, elements[index]);
  client.db.changed(entry, 'list', PUSH_EVENTS[end], elements.length - from);
  return list.length;
}

export function push(end: End): Handler {
  return (client, args) => {
    const entry = asList(client.db.write(args[1])) ?? create(client, args[1]);
    return pushAll(client, entry, end, args, 2);
  };
}

export function pushIfPresent(end: End): Handler {
  return (client, args) => {
    const entry = asList(client.db.write(args[1]));
    return entry ? pushAll(client, entry, end, args, 2) : 0;
  };
}

/** For any edit that may have left the list small enough to be a listpack again. */
export function reportShrunk({ db }: Client, entry: EntryOf<List>, event: string, count: number): void {
  entry.value.settle();
  db.changed(entry, 'list', event, count);
}

function popMany(client: Client, entry: EntryOf<List>, end: End, count: number): Bytes[] {
  const popped: Bytes[] = [];
  while (popped.length < count) popped.push(entry.value.pop(end));
  if (count > 0) reportShrunk(client, entry, POP_EVENTS[end], count);
  return popped;
}

export function pop(end: End): Handler {
  return (client, args) => {
    if (args.length > 3) throw wrongArity(POP_EVENTS[end]);
    const count = args.length === 3 ? countArgument(args[2]) : undefined;
    const entry = asList(client.db.write(args[1]));
    if (!entry) return count === undefined ? null : NULL_ARRAY;
    if (count !== undefined) return popMany(client, entry, end, Math.min(count, entry.value.length));
    const element = entry.value.pop(end);
    reportShrunk(client, entry, POP_EVENTS[end], 1);
    return element;
  };
}

function move(client: Client, args: Bytes[], from: End, to: End): Bytes | null {
  const source = asList(client.db.write(args[1]));
  if (!source) return null;
  const target = asList(client.db.write(args[2])) ?? create(client, args[2]);
  const element = source.value.pop(from);
  target.value.expect([element]);
  target.value.push(to, element);
  client.db.changed(target, 'list', PUSH_EVENTS[to], 0);
  reportShrunk(client, source, POP_EVENTS[from], 1);
  return element;
}

/** Replicas get the plain command, which is the same arguments without the timeout. */
function moveOrWait(client: Client, args: Bytes[], from: End, to: End, plain: Bytes): Reply | undefined {
  const timeoutMs = secondsTimeoutArgument(client, args[args.length - 1]);
  const element = move(client, args, from, to);
  if (element !== null) client.replicateAs([plain, ...args.slice(1, -1)]);
  if (element !== null || client.mustNotWait) return element;
  return client.server.part(BlockedClients).block(client, { type: 'list', keys: [args[1]], timeoutMs });
}

export function lmove(client: Client, args: Bytes[]): Reply {
  return move(client, args, endArgument(args[3]), endArgument(args[4]));
}

export function rpoplpush(client: Client, args: Bytes[]): Reply {
  return move(client, args, 'right', 'left');
}

export function blmove(client: Client, args: Bytes[]): Reply | undefined {
  return moveOrWait(client, args, endArgument(args[3]), endArgument(args[4]), 'LMOVE');
}

export function brpoplpush(client: Client, args: Bytes[]): Reply | undefined {
  return moveOrWait(client, args, 'right', 'left', 'RPOPLPUSH');
}
