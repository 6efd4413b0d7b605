import type { Bytes } from '../../../sim/bytes.ts';
import { type Reply, SetReply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { MemberSet } from '../../store/member-set.ts';
import { countArgument } from '../arguments.ts';
import type { CommandSpec } from '../command.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { key } from '../key-specs.ts';
import { picker } from '../sampling.ts';
import type { EntryOf } from '../typed-keys.ts';
import { asSet, memberCost } from './reading.ts';

const MEMBERS_PER_REPLICATED_REMOVAL = 1024;
/** When SPOP takes this many times what it leaves, Redis builds the rest anew, in a small encoding. */
const REBUILD_RATIO = 5;

function newSet({ db, server }: Client, name: Bytes, member: Bytes, count: number): EntryOf<MemberSet> {
  return db.add(name, MemberSet.suiting(member, count, server.config.values)) as EntryOf<MemberSet>;
}

function add(client: Client, args: Bytes[]): Reply {
  const { db } = client;
  const limits = client.server.config.values;
  const entry = asSet(db.write(args[1])) ?? newSet(client, args[1], args[2], args.length - 2);
  entry.value.expect(args.length - 2, limits);
  let count = 0;
  for (let index = 2; index < args.length; index++) if (entry.value.add(args[index], limits)) count++;
  if (count > 0) db.changed(entry, 'set', 'sadd', count);
  else db.keyspace.weigh(entry);
  return count;
}

function remove({ db }: Client, args: Bytes[]): Reply {
  const entry = asSet(db.write(args[1]));
  if (!entry) return 0;
  let count = 0;
  for (let index = 2; index < args.length; index++) if (entry.value.delete(args[index])) count++;
  if (count > 0) db.changed(entry, 'set', 'srem', count);
  return count;
}

function move(client: Client, [, from, to, member]: Bytes[]): Reply {
  const { db } = client;
  const source = asSet(db.write(from));
  const occupant = db.write(to);
  if (!source) return 0;
  const found = asSet(occupant);
  if (source === found) return Number(source.value.has(member));
  if (!source.value.delete(member)) return 0;
  db.changed(source, 'set', 'srem');
  const target = found ?? newSet(client, to, member, 1);
  if (target.value.add(member, client.server.config.values)) db.changed(target, 'set', 'sadd');
  return 1;
}

function pop(client: Client, args: Bytes[]): Reply {
  if (args.length > 3) throw SYNTAX_ERROR;
  const count = args.length === 3 ? countArgument(args[2]) : undefined;
  const entry = asSet(client.db.write(args[1]));
  if (count === undefined) return entry ? popSome(client, entry, 1)[0] : null;
  if (!entry || count === 0) return new SetReply([]);
  client.work(Math.min(count, entry.value.length) * memberCost(entry.value));
  return new SetReply(count < entry.value.length ? popSome(client, entry, count) : popAll(client, entry));
}

function popSome(client: Client, entry: EntryOf<MemberSet>, count: number): Bytes[] {
  const set = entry.value;
  const random = picker(client);
  const popped: Bytes[] = [];
  while (popped.length < count) popped.push(set.takeAt(random.below(set.length)));
  if (set.encoding === 'hashtable' && set.length * REBUILD_RATIO <= count)
    entry.value = MemberSet.of(set.members, 'listpack', client.server.config.values);
  client.db.changed(entry, 'set', 'spop', count);
  // A replica would draw other members, so it is told which went.
  const removals: Bytes[][] = [];
  for (let start = 0; start < count; start += MEMBERS_PER_REPLICATED_REMOVAL)
    removals.push(['SREM', entry.key, ...popped.slice(start, start + MEMBERS_PER_REPLICATED_REMOVAL)]);
  client.replicateAs(...removals);
  return popped;
}

function popAll(client: Client, entry: EntryOf<MemberSet>): readonly Bytes[] {
  const { db, server } = client;
  db.notify('set', 'spop', entry.key);
  db.delete(entry);
  server.changeCount += entry.value.length - 1;
  client.replicateAs([server.config.values['lazyfree-lazy-server-del'] ? 'UNLINK' : 'DEL', entry.key]);
  return entry.value.members;
}

export const writingCommands: CommandSpec[] = [
  {
    name: 'sadd',
    arity: -3,
    flags: 'write denyoom fast',
    keys: [key(1, 'RW insert')],
    syntax: 'key member [member ...]',
    summary: 'Puts members in a set.',
    run: add,
  },
  {
    name: 'srem',
    arity: -3,
    flags: 'write fast',
    keys: [key(1, 'RW delete')],
    syntax: 'key member [member ...]',
    summary: 'Takes members out of a set.',
    run: remove,
  },
  {
    name: 'smove',
    arity: 4,
    flags: 'write fast',
    keys: [key(1, 'RW access delete'), key(2, 'RW insert')],
    syntax: 'source destination member',
    summary: 'Takes a member from one set to another.',
    run: move,
  },
  {
    name: 'spop',
    arity: -2,
    flags: 'write fast',
    keys: [key(1, 'RW access delete')],
    tips: 'nondeterministic_output',
    syntax: 'key [count]',
    summary: 'Takes out members picked by chance.',
    run: pop,
  },
];
