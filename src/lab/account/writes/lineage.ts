/**
 * The family tree of all datasets in a run. Each write that a master takes is one step. A branch is a run of
 * steps, and forks where two servers went on from the same data in different ways. Say that m1 takes five
 * writes, its replica r1 has three of them when it is promoted, and r1 then takes two of its own:
 *
 *     1 - 2 - 3 - 4 - 5      m1 is at depth 5 of the first branch
 *              \
 *               4 - 5        r1 is at depth 5 of a branch whose base is 3
 *
 * If r1 is the rightful master, the first branch is kept to depth 3, and its steps 4 and 5 are lost.
 */
import type { Bytes } from '../../../sim/bytes.ts';
import { hashText } from '../../../sim/random.ts';

const PAGE_STEPS = 1024;
/** Further back than this many pages, only each page's count is kept. */
const DETAILED_PAGES = 1024;

interface Page {
  count: number;
  /** For each step that a client was told had succeeded, the hash of its key. 0 for any other step. */
  keyHashes: Int32Array | undefined;
}

/** Never 0, and small enough that V8 needs no allocation for it. */
export function keyHashOf(key: Bytes): number {
  return hashText(key, 1) >> 1 || 1;
}

export class Branch {
  /** The depth of its last step. */
  tip: number;
  private readonly pages: Page[] = [];

  constructor(
    readonly parent: Branch | undefined,
    /** The depth at which it leaves its parent. */
    readonly base: number,
  ) {
    this.tip = base;
  }

  acknowledge(depth: number, keyHash: number): void {
    const { pages } = this;
    const step = depth - this.base - 1;
    const index = Math.floor(step / PAGE_STEPS);
    while (pages.length <= index) {
      pages.push({ count: 0, keyHashes: new Int32Array(PAGE_STEPS) });
      if (pages.length > DETAILED_PAGES) pages[pages.length - DETAILED_PAGES - 1].keyHashes = undefined;
    }
    const page = pages[index];
    page.count++;
    if (page.keyHashes) page.keyHashes[step % PAGE_STEPS] = keyHash;
  }

  forEachAcknowledged(visit: (depth: number, keyHash: number) => void): void {
    this.pages.forEach(({ keyHashes }, index) =>
      keyHashes?.forEach(
        (keyHash, step) => keyHash && visit(this.base + index * PAGE_STEPS + step + 1, keyHash),
      ),
    );
  }

  /** How many acknowledged steps lie deeper than that. */
  acknowledgedBeyond(depth: number): number {
    const index = Math.floor((depth - this.base) / PAGE_STEPS);
    if (depth >= this.tip || index >= this.pages.length) return 0;
    const first = (depth - this.base) % PAGE_STEPS;
    const end = Math.min(PAGE_STEPS, this.tip - this.base - index * PAGE_STEPS);
    const { keyHashes, count } = this.pages[index];
    let sum = keyHashes ? 0 : Math.round(count * (1 - first / PAGE_STEPS));
    for (let step = first; keyHashes && step < end; step++) sum += Number(keyHashes[step] !== 0);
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

/** The data just after one write. */
export interface Step extends Position {
  readonly branch: Branch;
}

/** A master takes a write. */
export function extend({ branch, depth }: Position): Step {
  if (branch?.tip !== depth) branch = new Branch(branch, depth);
  return { branch, depth: ++branch.tip };
}

function branchAt({ branch }: Position, depth: number): Branch | undefined {
  while (branch && branch.base >= depth) branch = branch.parent;
  return branch;
}

/** A replica or a replay applies the next writes on the way to `guide`. */
export function stepsTowards(position: Position, guide: Position, count = 1): Position {
  const depth = Math.min(position.depth + count, guide.depth);
  return depth > position.depth ? { branch: branchAt(guide, depth), depth } : position;
}

/** The history that two datasets share. */
export function commonPart(one: Position, other: Position): Position {
  let depth = Math.min(one.depth, other.depth);
  for (;;) {
    const [branch, otherBranch] = [branchAt(one, depth), branchAt(other, depth)];
    if (branch === otherBranch) return { branch, depth };
    depth = Math.max(branch?.base ?? 0, otherBranch?.base ?? 0);
  }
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
