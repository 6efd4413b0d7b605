/**
 * Checks an invariant of our own code, never a user's input. A failure stops the run and is shown
 * as a fault in the lab. On a hot path, pass a constant message: it is built on every call.
 */
export function assert(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(`Broken invariant: ${message}`);
}
