import { MILLISECOND } from '../../../sim/time.ts';

/** What Lua's work costs a server, in nanoseconds. */
export const LuaCost = {
  /** Setting a script up and taking its result. */
  run: 1000,
  instruction: 4,
  libraryCall: 20,
  /** With its share of the garbage collector. */
  allocation: 50,
  /** Built, copied, scanned or compiled. */
  byte: 1,
  /** Converted, encoded or decoded. */
  value: 60,
  /** One comparison of a sort, or one element moved. */
  step: 20,
  logLine: 10_000,
} as const;

/** Work that cannot be paused holds the real thread, so a script may do only this much at a stretch. */
export const LONGEST_STRETCH_NS = 100 * MILLISECOND;

/** Counts the work of one slice of a script. No real clock is involved, so runs repeat. */
export class Meter {
  private spentNs = 0;
  private owedNs = 0;
  private sliceNs = Infinity;

  /** `onSliceOver` is called whenever work is added past the end of the slice. */
  constructor(private readonly onSliceOver: () => void) {}

  get isSliceOver(): boolean {
    return this.spentNs >= this.sliceNs;
  }

  get isOverrun(): boolean {
    return this.spentNs > LONGEST_STRETCH_NS;
  }

  startSlice(sliceNs: number): void {
    this.spentNs = 0;
    this.sliceNs = sliceNs;
  }

  add(costNs: number): void {
    this.owedNs += costNs;
    this.addPaid(costNs);
  }

  /** Work that the server has charged for already. */
  addPaid(costNs: number): void {
    this.spentNs += costNs;
    if (this.spentNs >= this.sliceNs) this.onSliceOver();
  }

  /** Returns the cost of the work since the last call. */
  collect(): number {
    const { owedNs } = this;
    this.owedNs = 0;
    return owedNs;
  }
}
