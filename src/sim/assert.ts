/**
 * Checks an invariant of our own code, never a user's input. A failure stops the run and is shown
 * as a fault in the lab.
 */
export function assert(condition: unknown, message: string): asserts condition {
  if (!condition) broken(message);
}

/** For code that runs at every event, where even a call to `assert` shows in the speed: `if (wrong) broken(…)`. */
export function broken(invariant: string): never {
  throw new Error(`Broken invariant: ${invariant}`);
}
