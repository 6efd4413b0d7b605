import type { Feature } from '../../server/feature.ts';
import { arrayType } from '../../value-types/array.ts';
import type { CommandSpec } from '../command.ts';
import { commandGroup } from '../group.ts';
import { key } from '../key-specs.ts';
import { FAST_READ, READ, SHRINK } from '../spec-parts.ts';
import { arop } from './aggregates.ts';
import { argrep } from './grep.ts';
import { arcount, arget, argetrange, arinfo, arlastitems, arlen, armget, arnext, arscan } from './reading.ts';
import { ardel, ardelrange, arinsert, armset, arring, arseek, arset } from './writing.ts';

const GROW = { flags: 'write denyoom fast', keys: [key(1, 'RW update')] };

const COMMANDS: CommandSpec[] = [
  {
    ...GROW,
    name: 'arset',
    arity: -4,
    syntax: 'key index value [value ...]',
    summary: 'Stores values at an index and the indexes after it.',
    run: arset,
  },
  {
    ...GROW,
    name: 'armset',
    arity: -4,
    syntax: 'key index value [index value ...]',
    summary: 'Stores values at the indexes that are given with them.',
    run: armset,
  },
  {
    ...GROW,
    name: 'arinsert',
    arity: -3,
    syntax: 'key value [value ...]',
    summary: 'Stores values at the cursor, and moves the cursor past them.',
    run: arinsert,
  },
  {
    ...GROW,
    flags: 'write denyoom',
    name: 'arring',
    arity: -4,
    syntax: 'key size value [value ...]',
    summary: 'Stores values at the cursor, which goes round to 0 at that size.',
    run: arring,
  },
  {
    ...GROW,
    flags: 'write fast',
    name: 'arseek',
    arity: 3,
    syntax: 'key index',
    summary: 'Moves the cursor, where ARINSERT and ARRING write next.',
    run: arseek,
  },
  {
    ...SHRINK,
    flags: 'write fast',
    name: 'ardel',
    arity: -3,
    syntax: 'key index [index ...]',
    summary: 'Empties those indexes. Nothing else moves.',
    run: ardel,
  },
  {
    ...SHRINK,
    name: 'ardelrange',
    arity: -4,
    syntax: 'key start end [start end ...]',
    summary: 'Empties all indexes in those ranges.',
    run: ardelrange,
  },
  {
    ...FAST_READ,
    name: 'arget',
    arity: 3,
    syntax: 'key index',
    summary: 'Gives the value at an index.',
    run: arget,
  },
  {
    ...FAST_READ,
    name: 'armget',
    arity: -3,
    syntax: 'key index [index ...]',
    summary: 'Gives the values at several indexes.',
    run: armget,
  },
  {
    ...FAST_READ,
    name: 'arcount',
    arity: 2,
    syntax: 'key',
    summary: 'Counts the indexes that hold a value.',
    run: arcount,
  },
  {
    ...FAST_READ,
    name: 'arlen',
    arity: 2,
    syntax: 'key',
    summary: 'Gives one more than the highest index that holds a value.',
    run: arlen,
  },
  {
    ...FAST_READ,
    name: 'arnext',
    arity: 2,
    syntax: 'key',
    summary: 'Tells where the cursor is.',
    run: arnext,
  },
  {
    ...READ,
    name: 'argetrange',
    arity: 4,
    syntax: 'key start end',
    summary: 'Gives a range of values, with a null for each empty index.',
    run: argetrange,
  },
  {
    ...READ,
    name: 'arscan',
    arity: -4,
    syntax: 'key start end [LIMIT limit]',
    summary: 'Lists the values in a range with their indexes, skipping empty ones.',
    run: arscan,
  },
  {
    ...READ,
    name: 'arlastitems',
    arity: -3,
    syntax: 'key count [REV]',
    summary: 'Gives the values just before the cursor, which are the newest.',
    run: arlastitems,
  },
  {
    ...READ,
    name: 'argrep',
    arity: -6,
    syntax:
      'key start end <EXACT string | MATCH string | GLOB pattern | RE pattern> [<EXACT string | MATCH string | GLOB pattern | RE pattern> ...] [AND | OR] [LIMIT limit] [WITHVALUES] [NOCASE]',
    summary: 'Finds the indexes in a range whose values match.',
    run: argrep,
  },
  {
    ...READ,
    name: 'arop',
    arity: -5,
    syntax: 'key start end <SUM | MIN | MAX | AND | OR | XOR | MATCH value | USED>',
    summary: 'Works out one figure from the values in a range.',
    run: arop,
  },
  {
    ...READ,
    name: 'arinfo',
    arity: -2,
    syntax: 'key [FULL]',
    summary: 'Describes an array and how it lies in memory.',
    run: arinfo,
  },
];

export const arrays: Feature = {
  valueTypes: [arrayType],
  commands: [commandGroup('array', 'array', COMMANDS)],
};
