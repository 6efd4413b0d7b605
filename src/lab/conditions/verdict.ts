import type { Bounds } from '../scenario/condition-schema.ts';

/**
 * A condition is met, is not met, or is in doubt. One in doubt is not met, and nor is its opposite,
 * so `not` cannot turn what nobody saw into a pass.
 */
export interface Verdict {
  isMet: boolean;
  /** What there was, in English, to follow "but found". */
  found: string;
  /** `unseen`: the run holds no answer. `senseless`: it asks about something that the run does not have. */
  doubt?: 'unseen' | 'senseless';
  /** Nothing later in its window could change it. */
  isSettled?: boolean;
  /** For a condition on the log, the node that wrote the latest line with its last text. */
  who?: string;
}

/** Both ends are included. `toMs` is Infinity for a window that stays open. */
export interface Span {
  fromMs: number;
  toMs: number;
}

export function isInSpan(ms: number, { fromMs, toMs }: Span): boolean {
  return ms >= fromMs && ms <= toMs;
}

export function unseen(found: string): Verdict {
  return { isMet: false, found, doubt: 'unseen' };
}

/** With no bounds, it must be more than nothing. */
export function isWithin(value: number, { is, atLeast, atMost }: Bounds): boolean {
  if ((is ?? atLeast ?? atMost) === undefined) return value > 0;
  return value === (is ?? value) && value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
}

/** For an amount that can only grow as the window goes on. */
export function onGrowing(value: number, bounds: Bounds, found: string): Verdict {
  const isMet = isWithin(value, bounds);
  const most = bounds.is ?? bounds.atMost;
  return { isMet, found, isSettled: most === undefined ? isMet : value > most };
}
