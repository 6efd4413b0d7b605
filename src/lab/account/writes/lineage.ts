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
 *
 * A replica that cannot run one of its master's commands goes on to the next. Its data then has a hole at that step.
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

  isAcknowledged(depth: number): boolean {
    const step = depth - this.base - 1;
    return Boolean(this.pages[Math.floor(step / PAGE_STEPS)]?.keyHashes?.[step % PAGE_STEPS]);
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

/** A place in the tree. The root has no branch. */
export interface Point {
  readonly branch: Branch | undefined;
  readonly depth: number;
}

/** One dataset: everything from the root down to here. */
export interface Position extends Point {
  /** The depths of the steps that it lacks. Later positions share the set, so any beyond `depth` are not its own. */
  readonly holes: Set<number> | undefined;
}

export const EMPTY: Position = { branch: undefined, depth: 0, holes: undefined };

/** The data just after one write. */
export interface Step extends Position {
  readonly branch: Branch;
}

/** A master takes a write. */
export function extend({ branch, depth, holes }: Position): Step {
  if (branch?.tip !== depth) branch = new Branch(branch, depth);
  return { branch, depth: ++branch.tip, holes };
}

export function branchAt({ branch }: Point, depth: number): Branch | undefined {
  while (branch && branch.base >= depth) branch = branch.parent;
  return branch;
}

/** A replica or a replay applies the next writes on the way to `guide`. */
export function stepsTowards(position: Position, guide: Position, count = 1): Position {
  const depth = Math.min(position.depth + count, guide.depth);
  return depth > position.depth ? { branch: branchAt(guide, depth), depth, holes: position.holes } : position;
}

/** The same for an AOF, which holds only the writes that `guide` has. */
export function replayTowards(position: Position, guide: Position, count = 1): Position {
  const { holes } = guide;
  if (!holes) return stepsTowards(position, guide, count);
  let { depth } = position;
  for (let left = count; left > 0; left--) while (holes.has(++depth));
  return { ...stepsTowards(position, guide, depth - position.depth), holes };
}

export function holesOf({ holes, depth }: Position): number[] {
  return holes ? [...holes].filter((hole) => hole <= depth) : [];
}

/** For data that will go on from there in its own way. */
export function withOwnHoles(position: Position): Position {
  if (!position.holes) return position;
  const holes = holesOf(position);
  return { ...position, holes: holes.length > 0 ? new Set(holes) : undefined };
}

/** The history that two datasets share, as far as the first has it. */
export function commonPart(one: Position, other: Position): Position {
  let depth = Math.min(one.depth, other.depth);
  for (;;) {
    const [branch, otherBranch] = [branchAt(one, depth), branchAt(other, depth)];
    if (branch === otherBranch) return { branch, depth, holes: one.holes };
    depth = Math.max(branch?.base ?? 0, otherBranch?.base ?? 0);
  }
}

export function includes(dataset: Position, step: Point): boolean {
  return hasPassed(dataset, step) && !dataset.holes?.has(step.depth);
}

/** Whether that step lies between the root and the dataset, even if the dataset has a hole there. */
export function hasPassed(dataset: Point, step: Point): boolean {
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
