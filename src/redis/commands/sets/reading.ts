import type { Bytes } from '../../../sim/bytes.ts';
import { type Reply, SetReply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import type { MemberSet } from '../../store/member-set.ts';
import type { CommandSpec } from '../command.ts';
import { key } from '../key-specs.ts';
import { sampleCollection } from '../sampling.ts';
import { type Elements, scanCollection } from '../scanning.ts';
import { typeCheck } from '../typed-keys.ts';

export const asSet = typeCheck<MemberSet>('set');

export function readSet({ db }: Client, name: Bytes): MemberSet | undefined {
  return asSet(db.read(name))?.value;
}

/** The time to reach one member: a hash table's lie scattered in memory. */
export function memberCost(set: MemberSet): number {
  return set.encoding === 'hashtable' ? Cost.lookup : Cost.element;
}

function elementsOf(set: MemberSet | undefined): Elements | undefined {
  return set && { names: set.members, isCompact: set.encoding !== 'hashtable' };
}

function members(client: Client, args: Bytes[]): Reply {
  const set = readSet(client, args[1]);
  if (set) client.work(set.length * memberCost(set));
  return new SetReply(set?.members.slice() ?? []);
}

function hasEach(client: Client, args: Bytes[]): Reply {
  const set = readSet(client, args[1]);
  return args.slice(2).map((member) => (set?.has(member) ? 1 : 0));
}

export const readingCommands: CommandSpec[] = [
  {
    name: 'scard',
    arity: 2,
    flags: 'readonly fast',
    keys: [key(1, 'RO')],
    syntax: 'key',
    summary: 'Counts the members of a set.',
    run: (client, args) => readSet(client, args[1])?.length ?? 0,
  },
  {
    name: 'sismember',
    arity: 3,
    flags: 'readonly fast',
    keys: [key(1, 'RO')],
    syntax: 'key member',
    summary: 'Tells whether a set has a member.',
    run: (client, args) => (readSet(client, args[1])?.has(args[2]) ? 1 : 0),
  },
  {
    name: 'smismember',
    arity: -3,
    flags: 'readonly fast',
    keys: [key(1, 'RO access')],
    syntax: 'key member [member ...]',
    summary: 'Tells which of several members a set has.',
    run: hasEach,
  },
  {
    name: 'smembers',
    arity: 2,
    flags: 'readonly',
    keys: [key(1, 'RO access')],
    tips: 'nondeterministic_output_order',
    syntax: 'key',
    summary: 'Lists every member.',
    run: members,
  },
  {
    name: 'srandmember',
    arity: -2,
    flags: 'readonly',
    keys: [key(1, 'RO access')],
    tips: 'nondeterministic_output',
    syntax: 'key [count]',
    summary: 'Picks members by chance. A negative count allows repeats.',
    run: (client, args) =>
      sampleCollection(client, args, undefined, () => elementsOf(readSet(client, args[1]))),
  },
  {
    name: 'sscan',
    arity: -3,
    flags: 'readonly',
    keys: [key(1, 'RO access')],
    tips: 'nondeterministic_output',
    syntax: 'key cursor [MATCH pattern] [COUNT count]',
    summary: 'Lists the members a few at a time.',
    run: (client, args) => scanCollection(client, args, () => elementsOf(readSet(client, args[1]))),
  },
];
