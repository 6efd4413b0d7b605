/** Turns one list into another: from index `from`, `removeCount` items give way to `added`. */
export interface Splice<T> {
  from: number;
  removeCount: number;
  added: T[];
}

/** Leaves out the items at the start and at the end that are the very same objects. Undefined if that is all of them. */
export function spliceBetween<T>(before: readonly T[], after: readonly T[]): Splice<T> | undefined {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let tail = 0;
  while (from + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const splice = {
    from,
    removeCount: before.length - from - tail,
    added: after.slice(from, after.length - tail),
  };
  return splice.removeCount > 0 || splice.added.length > 0 ? splice : undefined;
}

export function applySplice<T>(items: readonly T[], { from, removeCount, added }: Splice<T>): T[] {
  return items.slice(0, from).concat(added, items.slice(from + removeCount));
}
