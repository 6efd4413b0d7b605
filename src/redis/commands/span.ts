/** Positions from `start` up to, and without, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Two indexes as LRANGE takes them: both included, negative from the end, and free to overshoot. */
export function spanOfIndexes(first: number, last: number, length: number): Span {
  const start = Math.min(length, first < 0 ? Math.max(0, length + first) : first);
  const end = Math.min(length, (last < 0 ? length + last : last) + 1);
  return { start, end: Math.max(start, end) };
}
