import { Signal } from '../../sim/signal.ts';

/** Each takes up to a kilobyte of real memory. */
export const MOST_WAITING = 500_000;

/** The requests that all clients of a run still wait on. Callers never slow down, so only this bounds them. */
export class Backlog {
  readonly overflowed = new Signal();
  private count = 0;

  change(by: number): void {
    if ((this.count += by) > MOST_WAITING) this.overflowed.emit();
  }
}
