/** Virtual time is a whole number of nanoseconds, exact in a double for 104 days. */
export const MICROSECOND = 1_000;
export const MILLISECOND = 1_000_000;
export const SECOND = 1_000_000_000;

export function msToNs(ms: number): number {
  return Math.round(ms * MILLISECOND);
}

export function nsToMs(ns: number): number {
  return ns / MILLISECOND;
}

/** The nearest time that the clock can show, as it counts whole nanoseconds. */
export function onTheClock(ms: number): number {
  return nsToMs(msToNs(ms));
}
