import { MILLISECOND } from '../../../sim/time.ts';
import type { LuaState } from './state.ts';

/** What Lua's work costs a server, in nanoseconds. */
export const LuaCost = {
  /** Setting a script up and taking its result. */
  run: 1000,
  instruction: 5,
  libraryCall: 40,
  /** With its share of the garbage collector. */
  allocation: 50,
  /** Built, copied, scanned or compiled. */
  byte: 1,
  /** Converted, encoded or decoded. */
  value: 120,
  /** One comparison of a sort, or one element moved. */
  step: 20,
  matchStep: 10,
  logLine: 10_000,
} as const;

/**
 * Work that cannot be paused holds the real thread. A script may do this much of it at a stretch,
 * and more for each byte that it holds, so that one pass over large data is never refused.
 */
export const LONGEST_STRETCH_NS = 100 * MILLISECOND;
const STRETCH_PER_BYTE_NS = 8;

/** Counts the work of one slice of a script. No real clock is involved, so runs repeat. */
export class Meter {
  /** The slice has gone on for too long, and the script must end. */
  isOverrun = false;
  private spentNs = 0;
  private owedNs = 0;
  private sliceNs = Infinity;

  constructor(private readonly state: LuaState) {}

  get isSliceOver(): boolean {
    return this.spentNs >= this.sliceNs;
  }

  startSlice(sliceNs: number): void {
    this.spentNs = 0;
    this.isOverrun = false;
    this.sliceNs = sliceNs;
  }

  add(costNs: number): void {
    this.owedNs += costNs;
    this.addPaid(costNs);
  }

  /** Work that the server has charged for already. */
  addPaid(costNs: number): void {
    this.spentNs += costNs;
    if (this.spentNs < this.sliceNs) return;
    this.state.threads.pauseSoon();
    this.isOverrun ||= this.spentNs > this.limitNs;
  }

  /** For work that is about to be done. Returns false if it must not be. */
  mayAdd(costNs: number): boolean {
    this.add(costNs < LONGEST_STRETCH_NS ? costNs : Math.min(costNs, this.limitNs + 1));
    return !this.isOverrun;
  }

  /** Returns the cost of the work since the last call. */
  collect(): number {
    const { owedNs } = this;
    this.owedNs = 0;
    return owedNs;
  }

  private get limitNs(): number {
    return LONGEST_STRETCH_NS + this.state.usedBytes * STRETCH_PER_BYTE_NS;
  }
}
