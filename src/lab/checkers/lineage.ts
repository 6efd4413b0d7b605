/**
 * The family tree of all datasets in a run. Each write that a master takes is one step; a branch
 * is a run of steps, and forks where two servers went on from the same data in different ways.
 */

const PAGE_STEPS = 4096;
/** Further back than this many pages, only each page's count is kept. */
const DETAILED_PAGES = 256;

interface Page {
  count: number;
  bits: Uint8Array | undefined;
}

export class Branch {
  /** The depth of its last step. */
  tip: number;
  /** Which steps a client was told had succeeded. */
  private readonly pages: Page[] = [];

  constructor(
    readonly parent: Branch | undefined,
    /** The depth at which it leaves its parent. */
    readonly base: number,
  ) {
    this.tip = base;
  }

  /** `by` is -1 to take an acknowledgement back. */
  acknowledge(depth: number, by: 1 | -1 = 1): void {
    const { pages } = this;
    const step = depth - this.base - 1;
    const index = Math.floor(step / PAGE_STEPS);
    while (pages.length <= index) {
      pages.push({ count: 0, bits: new Uint8Array(PAGE_STEPS / 8) });
      if (pages.length > DETAILED_PAGES) pages[pages.length - DETAILED_PAGES - 1].bits = undefined;
    }
    const page = pages[index];
    page.count += by;
    if (page.bits) page.bits[(step % PAGE_STEPS) >> 3] ^= 1 << (step & 7);
  }

  /** How many acknowledged steps lie deeper than that. */
  acknowledgedBeyond(depth: number): number {
    const index = Math.floor((depth - this.base) / PAGE_STEPS);
    if (depth >= this.tip || index >= this.pages.length) return 0;
    const first = (depth - this.base) % PAGE_STEPS;
    const end = Math.min(PAGE_STEPS, this.tip - this.base - index * PAGE_STEPS);
    const { bits, count } = this.pages[index];
    let sum = bits ? 0 : Math.round(count * (1 - first / PAGE_STEPS));
    for (let step = first; bits && step < end; step++) sum += (bits[step >> 3] >> (step & 7)) & 1;
    for (let later = index + 1; later < this.pages.length; later++) sum += this.pages[later].count;
    return sum;
  }
}

/** One dataset: everything from the root down to here. The empty dataset has no branch. */
export interface Position {
  readonly branch: Branch | undefined;
  readonly depth: number;
}

export const EMPTY: Position = { branch: undefined, depth: 0 };

/** A master takes a write. */
export function extend({ branch, depth }: Position): Position {
  if (branch?.tip !== depth) branch = new Branch(branch, depth);
  return { branch, depth: ++branch.tip };
}

function branchAt({ branch }: Position, depth: number): Branch | undefined {
  while (branch && branch.base >= depth) branch = branch.parent;
  return branch;
}

/** A replica or a replay applies the next write on the way to `guide`. */
export function stepTowards(position: Position, guide: Position): Position {
  const depth = position.depth + 1;
  return depth > guide.depth ? position : { branch: branchAt(guide, depth), depth };
}

export function includes(dataset: Position, step: Position): boolean {
  return dataset.depth >= step.depth && branchAt(dataset, step.depth) === step.branch;
}

/** How deep each branch is part of any of these datasets. */
export function reachOf(datasets: Iterable<Position>): Map<Branch, number> {
  const reach = new Map<Branch, number>();
  for (let { branch, depth } of datasets) {
    for (; branch && depth > (reach.get(branch) ?? 0); depth = branch.base, branch = branch.parent)
      reach.set(branch, depth);
  }
  return reach;
}
