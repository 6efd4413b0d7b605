/** Sorts names as people do, with m2 before m10. */
export function inNaturalOrder(one: string, other: string): number {
  return one.localeCompare(other, 'en', { numeric: true });
}
