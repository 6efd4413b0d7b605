/** The work cannot go on until more of its input has arrived. */
export const NEEDS_INPUT = Symbol('needs input');

/** Long work on the main thread. At each `yield` it lets waiting clients have their answers. */
export type Steps<Result> = Generator<typeof NEEDS_INPUT | undefined, Result, void>;
