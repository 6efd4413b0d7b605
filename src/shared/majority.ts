/** The fewest that are more than half. */
export function majorityOf(count: number): number {
  return Math.floor(count / 2) + 1;
}
