import { blockingPop, multiPop, type Poppable } from '../../blocking/popping.ts';
import { Pairs, type Reply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import type { SortedSet } from '../../store/sorted-set.ts';
import { countArgument } from '../arguments.ts';
import type { CommandSpec, Handler } from '../command.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { key, keyCount, keyRange } from '../key-specs.ts';
import { SHRINK } from '../spec-parts.ts';
import type { EntryOf } from '../typed-keys.ts';
import { asSortedSet, chargeSearches, scoredMembers } from './access.ts';

type Extreme = 'MIN' | 'MAX';

const SORTED_SET_POPS: Poppable<SortedSet, Extreme> = {
  type: 'zset',
  check: asSortedSet,
  endArgument(arg) {
    const word = arg.toUpperCase();
    if (word !== 'MIN' && word !== 'MAX') throw SYNTAX_ERROR;
    return word;
  },
  plainCommand: (extreme) => `ZPOP${extreme}`,
  popOne: (client, entry, extreme) => popScored(client, entry, extreme, 1),
  popMany(client, entry, extreme, count) {
    const items = popScored(client, entry, extreme, count);
    const pairs: Reply[] = [];
    for (let at = 0; at < items.length; at += 2) pairs.push([items[at], items[at + 1]]);
    return pairs;
  },
};

function popScored(client: Client, entry: EntryOf<SortedSet>, extreme: Extreme, count: number): Reply[] {
  const set = entry.value;
  const isHighest = extreme === 'MAX';
  const start = isHighest ? set.length - count : 0;
  const items = scoredMembers(set, { start, end: start + count }, isHighest);
  chargeSearches(client, set, count);
  set.deleteRange(start, start + count);
  client.db.changed(entry, 'zset', isHighest ? 'zpopmax' : 'zpopmin', count);
  return items;
}

function pop(extreme: Extreme): Handler {
  return (client, args) => {
    if (args.length > 3) throw SYNTAX_ERROR;
    const hasCount = args.length === 3;
    const count = hasCount ? countArgument(args[2]) : 1;
    const entry = asSortedSet(client.db.write(args[1]));
    if (!entry || count === 0) return [];
    const items = popScored(client, entry, extreme, Math.min(count, entry.value.length));
    return hasCount ? new Pairs(items) : items;
  };
}

const TAKES = 'RW access delete';
const POP = { ...SHRINK, arity: -2, flags: 'write fast', keys: [key(1, TAKES)], syntax: 'key [count]' };
const BLOCKING_POP = {
  ...SHRINK,
  arity: -3,
  flags: 'write blocking fast',
  keys: [keyRange(1, -2, TAKES)],
  syntax: 'key [key ...] timeout',
};
const MULTI_POP_SYNTAX = 'numkeys key [key ...] <MIN | MAX> [COUNT count]';

export const popCommands: CommandSpec[] = [
  { ...POP, name: 'zpopmin', summary: 'Takes the lowest members.', run: pop('MIN') },
  { ...POP, name: 'zpopmax', summary: 'Takes the highest members.', run: pop('MAX') },
  {
    ...BLOCKING_POP,
    name: 'bzpopmin',
    summary: 'Takes the lowest member of the first set that has one, or waits for one.',
    run: blockingPop(SORTED_SET_POPS, 'MIN'),
  },
  {
    ...BLOCKING_POP,
    name: 'bzpopmax',
    summary: 'Takes the highest member of the first set that has one, or waits for one.',
    run: blockingPop(SORTED_SET_POPS, 'MAX'),
  },
  {
    ...SHRINK,
    name: 'zmpop',
    arity: -4,
    keys: [keyCount(1, TAKES)],
    syntax: MULTI_POP_SYNTAX,
    summary: 'Takes members from the first set that has any.',
    run: multiPop(SORTED_SET_POPS, false),
  },
  {
    ...SHRINK,
    name: 'bzmpop',
    arity: -5,
    flags: 'write blocking',
    keys: [keyCount(2, TAKES)],
    syntax: `timeout ${MULTI_POP_SYNTAX}`,
    summary: 'Takes members from the first set that has any, or waits for some.',
    run: multiPop(SORTED_SET_POPS, true),
  },
];
