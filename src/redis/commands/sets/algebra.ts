import type { Bytes } from '../../../sim/bytes.ts';
import { INT64_MAX, parseInt64 } from '../../protocol/numbers.ts';
import { type Reply, ReplyError, SetReply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { MemberSet } from '../../store/member-set.ts';
import { countArgument, rangedArgument } from '../arguments.ts';
import type { CommandSpec } from '../command.ts';
import { storeResult } from '../destination.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { key, keyCount, keyRange } from '../key-specs.ts';
import { memberCost, readSet } from './reading.ts';

type Operation = (client: Client, names: Bytes[]) => MemberSet;

const NOTHING = new MemberSet();

function readSets(client: Client, names: Bytes[]): MemberSet[] {
  return names.map((name) => readSet(client, name) ?? NOTHING);
}

function commonMembers(client: Client, names: Bytes[], limit = Infinity): Bytes[] {
  const [smallest, ...others] = readSets(client, names).sort((a, b) => a.length - b.length);
  const { members } = smallest;
  const common: Bytes[] = [];
  let index = 0;
  for (; index < members.length && common.length < limit; index++) {
    const member = members[index];
    if (others.every((other) => other.has(member))) common.push(member);
  }
  client.work(index * names.length * memberCost(smallest));
  return common;
}

function intersection(client: Client, names: Bytes[]): MemberSet {
  const limits = client.server.config.values;
  const members = commonMembers(client, names);
  const isIntset =
    members.length <= limits['set-max-intset-entries'] &&
    members.every((member) => parseInt64(member) !== undefined);
  return MemberSet.of(members, isIntset ? 'intset' : 'listpack', limits);
}

function union(client: Client, names: Bytes[]): MemberSet {
  const result = new MemberSet();
  for (const set of readSets(client, names)) {
    for (const member of set.members) result.add(member, client.server.config.values);
    client.work(set.length * (memberCost(set) + memberCost(result)));
  }
  return result;
}

/** Asks the other sets about each member, or strikes their members out, whichever is less work. */
function difference(client: Client, names: Bytes[]): MemberSet {
  const limits = client.server.config.values;
  const [first, ...rest] = readSets(client, names);
  const others = rest.filter((set) => set !== NOTHING);
  const questionCount = first.length * (others.length + 1);
  const memberCount = others.reduce((total, set) => total + set.length, first.length);
  const asks = Math.floor(questionCount / 2) <= memberCount;
  client.work((asks ? questionCount : memberCount) * memberCost(first));
  const isKept = (member: Bytes): boolean => !others.some((other) => other.has(member));
  const result = MemberSet.of(asks ? first.members.filter(isKept) : first.members, 'intset', limits);
  if (!asks) for (const other of others) for (const member of other.members) result.delete(member);
  return result;
}

function countCommon(client: Client, args: Bytes[]): Reply {
  const end = 2 + rangedArgument(args[1], 1, INT64_MAX, 'numkeys should be greater than 0');
  if (end > args.length) throw new ReplyError("ERR Number of keys can't be greater than number of args");
  let limit = 0;
  for (let index = end; index < args.length; index += 2) {
    if (args[index].toUpperCase() !== 'LIMIT' || index + 1 === args.length) throw SYNTAX_ERROR;
    limit = countArgument(args[index + 1], "LIMIT can't be negative");
  }
  return commonMembers(client, args.slice(2, end), limit || Infinity).length;
}

function listing(
  name: string,
  what: string,
  list: (client: Client, names: Bytes[]) => readonly Bytes[],
): CommandSpec {
  return {
    name,
    arity: -2,
    flags: 'readonly',
    keys: [keyRange(1, -1, 'RO access')],
    tips: 'nondeterministic_output_order',
    syntax: 'key [key ...]',
    summary: `Lists the members ${what}.`,
    run: (client, args) => new SetReply(list(client, args.slice(1))),
  };
}

function storing(
  name: string,
  what: string,
  operation: Operation,
  destinationFlags = 'OW update',
): CommandSpec {
  return {
    name,
    arity: -3,
    flags: 'write denyoom',
    keys: [key(1, destinationFlags), keyRange(2, -1, 'RO access')],
    syntax: 'destination key [key ...]',
    summary: `Makes a set of the members ${what}.`,
    run: (client, args) => storeResult(client, args[1], operation(client, args.slice(2)), name),
  };
}

export const algebraCommands: CommandSpec[] = [
  listing('sinter', 'that all the sets have', commonMembers),
  listing('sunion', 'that any of the sets has', (client, names) => union(client, names).members),
  listing('sdiff', 'that only the first set has', (client, names) => difference(client, names).members),
  storing('sinterstore', 'that all the sets have', intersection, 'RW update'),
  storing('sunionstore', 'that any of the sets has', union),
  storing('sdiffstore', 'that only the first set has', difference),
  {
    name: 'sintercard',
    arity: -3,
    flags: 'readonly',
    keys: [keyCount(1, 'RO access')],
    syntax: 'numkeys key [key ...] [LIMIT limit]',
    summary: 'Counts the members that all the sets have.',
    run: countCommon,
  },
];
