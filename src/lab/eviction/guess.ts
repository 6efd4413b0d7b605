import { goesSooner } from './measures.ts';
import type { ToldEviction } from './stories.ts';
import type { Contents } from './watch.ts';

/** The key that the user expects to go next, and when they said so. */
export interface Guess {
  key: string;
  atMs: number;
}

/** `unlucky` is a guess that was a better victim than the real one, but was never looked at. */
export type Verdict =
  'right' | 'absent' | 'exempt' | 'chance' | 'outranked' | 'tied' | 'unlucky' | 'unsampled';

export function verdictOn(key: string, { before, choice, further }: ToldEviction): Verdict {
  const { shelf, census } = before.contents as Contents;
  const { victim, pool, sample, source } = choice;
  if (key === victim.key || further.keys.includes(key)) return 'right';
  const place = shelf.keys.indexOf(key);
  if (place < 0) return 'absent';
  if (shelf.states[place] === 'exempt') return 'exempt';
  if (source === 'chance') return 'chance';
  const [own, chosen] = [pool.find((each) => each.key === key), pool.find((each) => each.isVictim)];
  if (own && own.amount === chosen?.amount) return 'tied';
  if (own || sample.includes(key)) return 'outranked';
  return goesSooner(census.measure, shelf.amounts[place], victim.amount) ? 'unlucky' : 'unsampled';
}
