import type { Condition } from '../scenario/condition-schema.ts';
import type { Span } from './verdict.ts';

export type Leaf = Exclude<Condition, { any: unknown } | { all: unknown } | { not: unknown }>;

export const WHOLE_RUN: Span = { fromMs: 0, toMs: Infinity };

/** A condition's own window, within that of whatever holds it. */
export function windowOf({ after = 0, before = Infinity }: Condition, outer: Span): Span {
  return { fromMs: Math.max(outer.fromMs, after), toMs: Math.min(outer.toMs, before) };
}

/** The conditions inside `any`, `all` and `not`, each with the window that it looks at. */
export function leavesOf(condition: Condition, outer: Span): { leaf: Leaf; window: Span }[] {
  const window = windowOf(condition, outer);
  if ('not' in condition) return leavesOf(condition.not, window);
  if ('any' in condition) return condition.any.flatMap((each) => leavesOf(each, window));
  if ('all' in condition) return condition.all.flatMap((each) => leavesOf(each, window));
  return [{ leaf: condition, window }];
}
