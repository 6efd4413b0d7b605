import type { Bytes } from '../../../sim/bytes.ts';
import { formatDouble, formatSignificant } from '../../protocol/doubles.ts';
import { Double, NULL_ARRAY, type Reply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import type { SortedSet } from '../../store/sorted-set.ts';
import type { Handler } from '../command.ts';
import { SYNTAX_ERROR, wrongArity } from '../errors.ts';
import { sampleCollection } from '../sampling.ts';
import { type Elements, scanCollection } from '../scanning.ts';
import { asSortedSet, chargeSearches } from './access.ts';

function scoreReply(set: SortedSet | undefined, member: Bytes): Reply {
  const score = set?.scoreOf(member);
  return score === undefined ? null : new Double(score);
}

export function zcard({ db }: Client, args: Bytes[]): Reply {
  return asSortedSet(db.read(args[1]))?.value.length ?? 0;
}

export function zscore({ db }: Client, args: Bytes[]): Reply {
  return scoreReply(asSortedSet(db.read(args[1]))?.value, args[2]);
}

export function zmscore({ db }: Client, args: Bytes[]): Reply {
  const set = asSortedSet(db.read(args[1]))?.value;
  return args.slice(2).map((member) => scoreReply(set, member));
}

export function rank(isReverse: boolean): Handler {
  return (client, args) => {
    if (args.length > 4) throw wrongArity(isReverse ? 'zrevrank' : 'zrank');
    const withScore = args.length === 4;
    if (withScore && args[3].toUpperCase() !== 'WITHSCORE') throw SYNTAX_ERROR;
    const set = asSortedSet(client.db.read(args[1]))?.value;
    const score = set?.scoreOf(args[2]);
    if (!set || score === undefined) return withScore ? NULL_ARRAY : null;
    chargeSearches(client, set);
    const fromLowest = set.rankOf(args[2], score);
    const place = isReverse ? set.length - 1 - fromLowest : fromLowest;
    return withScore ? [place, new Double(score)] : place;
  };
}

export function zrem(client: Client, args: Bytes[]): Reply {
  const entry = asSortedSet(client.db.write(args[1]));
  if (!entry) return 0;
  let count = 0;
  chargeSearches(client, entry.value, args.length - 2);
  for (let index = 2; index < args.length; index++) if (entry.value.delete(args[index])) count++;
  if (count > 0) client.db.changed(entry, 'zset', 'zrem', count);
  return count;
}

/** A listpack is listed in order, which only a reply of several members can show. */
function elementsAt(
  { db }: Client,
  args: Bytes[],
  show: (score: number, isCompact: boolean) => Reply,
): Elements | undefined {
  const set = asSortedSet(db.read(args[1]))?.value;
  if (!set) return undefined;
  const isCompact = set.encoding === 'listpack';
  if (!isCompact || args.length === 2)
    return {
      names: set.scores.keys,
      isCompact,
      valueAt: (index) => show(set.scores.values[index], isCompact),
    };
  const names = set.members();
  return { names, isCompact, valueAt: (index) => show(set.scoreOf(names[index]) as number, isCompact) };
}

export function zscan(client: Client, args: Bytes[]): Reply {
  // Alone among replies, a scan of the large encoding prints all 17 digits.
  const show = (score: number, isCompact: boolean): Bytes =>
    isCompact ? formatDouble(score) : formatSignificant(score, 17);
  return scanCollection(client, args, () => elementsAt(client, args, show));
}

export function zrandmember(client: Client, args: Bytes[]): Reply | undefined {
  const lookUp = (): Elements | undefined => elementsAt(client, args, (score) => new Double(score));
  return sampleCollection(client, args, 'WITHSCORES', lookUp);
}
