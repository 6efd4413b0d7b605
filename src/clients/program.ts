import type { Host } from '../sim/host.ts';
import { msToNs } from '../sim/time.ts';

/** Something a program waits for: it is handed the function that lets the program go on. */
type Wait = (resume: (value: unknown) => void) => void;

/** A blocking program, written top to bottom. It yields whenever it has to wait. */
export type Program<Result = void> = Generator<Wait, Result, unknown>;

/** Ends the program with status 1, after printing the message if there is one. */
export class Failure extends Error {}

export function* waitFor<T>(begin: (resume: (value: T) => void) => void): Program<T> {
  return (yield begin) as T;
}

export function sleep(host: Host, ms: number): Program {
  return waitFor<void>((resume) => host.timer(resume).start(msToNs(ms)));
}

export function drive<T>(program: Program<T>, onDone: (result: T) => void): void {
  const resume = (value: unknown): void => {
    const step = program.next(value);
    if (step.done) onDone(step.value);
    else step.value(resume);
  };
  resume(undefined);
}
