import type { Feature } from '../../server/feature.ts';
import { sortedSetType } from '../../value-types/sorted-set.ts';
import type { CommandSpec } from '../command.ts';
import { commandGroup } from '../group.ts';
import { key } from '../key-specs.ts';
import { FAST_READ, GROW, READ, SHRINK } from '../spec-parts.ts';
import { zadd, zincrby } from './adding.ts';
import { algebraCommands } from './algebra.ts';
import { rank, zcard, zmscore, zrandmember, zrem, zscan, zscore } from './members.ts';
import { popCommands } from './pops.ts';
import { rangeCommands } from './ranges.ts';

const ADD = { ...GROW, flags: 'write denyoom fast' };
const RANK = { ...FAST_READ, arity: -3, syntax: 'key member [WITHSCORE]' };
const UNORDERED_READ = { ...READ, tips: 'nondeterministic_output' };

const commands: CommandSpec[] = [
  {
    ...ADD,
    name: 'zadd',
    arity: -4,
    keys: [key(1, 'RW update')],
    syntax: 'key [NX | XX] [GT | LT] [CH] [INCR] score member [score member ...]',
    summary: 'Adds members, or changes their scores.',
    run: zadd,
  },
  {
    ...ADD,
    name: 'zincrby',
    arity: 4,
    keys: [key(1, 'RW access update')],
    syntax: 'key increment member',
    summary: "Adds to a member's score.",
    run: zincrby,
  },
  {
    ...SHRINK,
    name: 'zrem',
    arity: -3,
    flags: 'write fast',
    syntax: 'key member [member ...]',
    summary: 'Removes members.',
    run: zrem,
  },
  {
    ...FAST_READ,
    name: 'zcard',
    arity: 2,
    keys: [key(1, 'RO')],
    syntax: 'key',
    summary: 'Counts the members.',
    run: zcard,
  },
  { ...FAST_READ, name: 'zscore', arity: 3, syntax: 'key member', summary: 'Reads a score.', run: zscore },
  {
    ...FAST_READ,
    name: 'zmscore',
    arity: -3,
    syntax: 'key member [member ...]',
    summary: 'Reads several scores.',
    run: zmscore,
  },
  { ...RANK, name: 'zrank', summary: 'Counts the members below one.', run: rank(false) },
  { ...RANK, name: 'zrevrank', summary: 'Counts the members above one.', run: rank(true) },
  {
    ...UNORDERED_READ,
    name: 'zrandmember',
    arity: -2,
    syntax: 'key [count [WITHSCORES]]',
    summary: 'Picks members at random.',
    run: zrandmember,
  },
  {
    ...UNORDERED_READ,
    name: 'zscan',
    arity: -3,
    syntax: 'key cursor [MATCH pattern] [COUNT count]',
    summary: 'Goes through members and scores, a few at a time.',
    run: zscan,
  },
  ...rangeCommands,
  ...popCommands,
  ...algebraCommands,
];

export const sortedSets: Feature = {
  valueTypes: [sortedSetType],
  commands: [commandGroup('sorted-set', 'sortedset', commands)],
};
