import { blockingPop, multiPop } from '../../blocking/popping.ts';
import type { Feature } from '../../server/feature.ts';
import { listType } from '../../value-types/list.ts';
import type { CommandSpec } from '../command.ts';
import { commandGroup } from '../group.ts';
import { key, keyCount, keyRange } from '../key-specs.ts';
import { READ } from '../spec-parts.ts';
import { blmove, brpoplpush, LIST_POPS, lmove, pop, push, pushIfPresent, rpoplpush } from './ends.ts';
import { lindex, linsert, llen, lpos, lrange, lrem, lset, ltrim } from './positions.ts';

const TAKES = 'RW access delete';
const GROW = { flags: 'write denyoom', keys: [key(1, 'RW insert')] };
const SHRINK = { arity: 4, flags: 'write', keys: [key(1, 'RW delete')] };
const PUSH = { ...GROW, arity: -3, flags: 'write denyoom fast', syntax: 'key element [element ...]' };
const POP = {
  arity: -2,
  flags: 'write fast',
  keys: [key(1, TAKES)],
  syntax: 'key [count]',
};
const MOVE = { ...GROW, keys: [key(1, TAKES), key(2, 'RW insert')] };
const BLOCKING_MOVE = { ...MOVE, flags: 'write denyoom blocking' };
const BLOCKING_POP = {
  arity: -3,
  flags: 'write blocking',
  keys: [keyRange(1, -2, TAKES)],
  syntax: 'key [key ...] timeout',
};
const MOVE_SYNTAX = 'source destination <LEFT | RIGHT> <LEFT | RIGHT>';
const MULTI_POP_SYNTAX = 'numkeys key [key ...] <LEFT | RIGHT> [COUNT count]';

const commands: CommandSpec[] = [
  { ...PUSH, name: 'lpush', summary: 'Adds elements at the head.', run: push('left') },
  { ...PUSH, name: 'rpush', summary: 'Adds elements at the tail.', run: push('right') },
  { ...PUSH, name: 'lpushx', summary: 'Adds at the head of a list that exists.', run: pushIfPresent('left') },
  {
    ...PUSH,
    name: 'rpushx',
    summary: 'Adds at the tail of a list that exists.',
    run: pushIfPresent('right'),
  },
  { ...POP, name: 'lpop', summary: 'Takes elements from the head.', run: pop('left') },
  { ...POP, name: 'rpop', summary: 'Takes elements from the tail.', run: pop('right') },
  {
    ...BLOCKING_POP,
    name: 'blpop',
    summary: 'Takes the head of the first list that has one, or waits for one.',
    run: blockingPop(LIST_POPS, 'left'),
  },
  {
    ...BLOCKING_POP,
    name: 'brpop',
    summary: 'Takes the tail of the first list that has one, or waits for one.',
    run: blockingPop(LIST_POPS, 'right'),
  },
  {
    ...SHRINK,
    name: 'lmpop',
    arity: -4,
    keys: [keyCount(1, TAKES)],
    syntax: MULTI_POP_SYNTAX,
    summary: 'Takes elements from the first list that has any.',
    run: multiPop(LIST_POPS, false),
  },
  {
    ...BLOCKING_POP,
    name: 'blmpop',
    arity: -5,
    keys: [keyCount(2, TAKES)],
    syntax: `timeout ${MULTI_POP_SYNTAX}`,
    summary: 'Takes elements from the first list that has any, or waits for some.',
    run: multiPop(LIST_POPS, true),
  },
  {
    ...MOVE,
    name: 'lmove',
    arity: 5,
    syntax: MOVE_SYNTAX,
    summary: 'Moves an element from an end of one list to an end of another.',
    run: lmove,
  },
  {
    ...BLOCKING_MOVE,
    name: 'blmove',
    arity: 6,
    syntax: `${MOVE_SYNTAX} timeout`,
    summary: 'Moves an element between lists, or waits for one to move.',
    run: blmove,
  },
  {
    ...MOVE,
    name: 'rpoplpush',
    arity: 3,
    syntax: 'source destination',
    summary: 'Moves the tail of one list to the head of another.',
    run: rpoplpush,
  },
  {
    ...BLOCKING_MOVE,
    name: 'brpoplpush',
    arity: 4,
    syntax: 'source destination timeout',
    summary: 'Moves the tail of one list to the head of another, or waits for one.',
    run: brpoplpush,
  },
  {
    ...READ,
    name: 'llen',
    arity: 2,
    flags: 'readonly fast',
    keys: [key(1, 'RO')],
    syntax: 'key',
    summary: 'Counts the elements.',
    run: llen,
  },
  { ...READ, name: 'lindex', arity: 3, syntax: 'key index', summary: 'Reads one element.', run: lindex },
  {
    ...READ,
    name: 'lrange',
    arity: 4,
    syntax: 'key start stop',
    summary: 'Reads the elements between two indexes.',
    run: lrange,
  },
  {
    ...READ,
    name: 'lpos',
    arity: -3,
    syntax: 'key element [RANK rank] [COUNT num-matches] [MAXLEN len]',
    summary: 'Finds where an element stands.',
    run: lpos,
  },
  {
    ...GROW,
    name: 'lset',
    arity: 4,
    keys: [key(1, 'RW update')],
    syntax: 'key index element',
    summary: 'Replaces the element at an index.',
    run: lset,
  },
  {
    ...GROW,
    name: 'linsert',
    arity: 5,
    syntax: 'key <BEFORE | AFTER> pivot element',
    summary: 'Adds an element beside another.',
    run: linsert,
  },
  {
    ...SHRINK,
    name: 'ltrim',
    syntax: 'key start stop',
    summary: 'Keeps only the elements between two indexes.',
    run: ltrim,
  },
  { ...SHRINK, name: 'lrem', syntax: 'key count element', summary: 'Removes elements by value.', run: lrem },
];

export const lists: Feature = {
  valueTypes: [listType],
  commands: [commandGroup('list', 'list', commands)],
};
