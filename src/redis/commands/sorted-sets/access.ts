import type { Bytes } from '../../../sim/bytes.ts';
import { Double, Pairs, type Reply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import type { SortedSet } from '../../store/sorted-set.ts';
import { storeResult } from '../destination.ts';
import type { Span } from '../span.ts';
import { typeCheck } from '../typed-keys.ts';

export const asSortedSet = typeCheck<SortedSet>('zset');

/** Finding a member's place takes a step for each halving of the set. */
export function chargeSearches(client: Client, set: SortedSet, count = 1): void {
  client.work(count * (32 - Math.clz32(set.length)) * Cost.element);
}

/** Members and scores in turn. */
export function scoredMembers(set: SortedSet, { start, end }: Span, isReverse: boolean): Reply[] {
  const items: Reply[] = [];
  set.forEach((member, score) => items.push(member, new Double(score)), start, end, isReverse);
  return items;
}

export function listMembers(set: SortedSet, span: Span, isReverse: boolean, withScores: boolean): Reply {
  if (withScores) return new Pairs(scoredMembers(set, span, isReverse));
  return set.members(span.start, span.end, isReverse);
}

/** `storeResult`, with the cost of having put each member in its place. */
export function storeSorted(client: Client, key: Bytes, set: SortedSet, event: string, changes = 1): number {
  chargeSearches(client, set, set.length);
  return storeResult(client, key, set, event, changes);
}
