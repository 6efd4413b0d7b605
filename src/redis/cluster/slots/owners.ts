import { NOBODY } from '../nodes/record.ts';

/** A node number for every slot, kept as runs: a table of all 16,384 would be most of what a node weighs. */
export class SlotOwners {
  /** Each run lasts until the next begins. */
  private readonly firsts = [0];
  private readonly numbers = [NOBODY];

  of(slot: number): number {
    return this.numbers[this.runOf(slot)];
  }

  /** Those of a range, in order. */
  within(first: number, last: number): number[] {
    return this.numbers.slice(this.runOf(first), this.runOf(last) + 1);
  }

  set(first: number, last: number, number: number): void {
    const { firsts, numbers } = this;
    const start = first === 0 ? 0 : this.runOf(first - 1) + 1;
    const end = this.runOf(last + 1);
    const following = numbers[end];
    firsts.splice(start, end + 1 - start, first, last + 1);
    numbers.splice(start, end + 1 - start, number, following);
    if (following === number) this.joinToPrevious(start + 1);
    if (start > 0 && numbers[start - 1] === number) this.joinToPrevious(start);
  }

  private joinToPrevious(run: number): void {
    this.firsts.splice(run, 1);
    this.numbers.splice(run, 1);
  }

  private runOf(slot: number): number {
    const { firsts } = this;
    let low = 0;
    for (let high = firsts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (firsts[middle] <= slot) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
