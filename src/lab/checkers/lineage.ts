/**
 * The family tree of all datasets in a run. Each write that a master takes is one step; a branch
 * is a run of steps, and forks where two servers went on from the same data in different ways.
 */
export class Branch {
  /** The depth of its last step. */
  tip: number;
  /** Which steps a client was told had succeeded, one bit each. */
  private acknowledged = new Uint8Array(8);

  constructor(
    readonly parent: Branch | undefined,
    /** The depth at which it leaves its parent. */
    readonly base: number,
  ) {
    this.tip = base;
  }

  acknowledge(depth: number): void {
    const step = depth - this.base - 1;
    if (step >> 3 >= this.acknowledged.length) {
      const grown = new Uint8Array((step >> 2) + 8);
      grown.set(this.acknowledged);
      this.acknowledged = grown;
    }
    this.acknowledged[step >> 3] |= 1 << (step & 7);
  }

  /** How many acknowledged steps lie deeper than that. */
  acknowledgedBeyond(depth: number): number {
    let count = 0;
    for (let step = depth - this.base; step < this.tip - this.base; step++) {
      count += (this.acknowledged[step >> 3] >> (step & 7)) & 1;
    }
    return count;
  }
}

/** One dataset: everything from the root down to here. The empty dataset has no branch. */
export interface Position {
  readonly branch: Branch | undefined;
  readonly depth: number;
}

export const EMPTY: Position = { branch: undefined, depth: 0 };

export class Lineage {
  readonly branches: Branch[] = [];

  /** A master takes a write. */
  extend({ branch, depth }: Position): Position {
    if (branch?.tip !== depth) this.branches.push((branch = new Branch(branch, depth)));
    return { branch, depth: ++branch.tip };
  }

  /** How deep each branch is part of any of these datasets. */
  reachOf(positions: Iterable<Position>): Map<Branch, number> {
    const reach = new Map<Branch, number>();
    for (let { branch, depth } of positions) {
      for (; branch; depth = branch.base, branch = branch.parent) {
        reach.set(branch, Math.max(depth, reach.get(branch) ?? 0));
      }
    }
    return reach;
  }
}

/** A replica or a replay applies the next write on the way to `guide`. */
export function stepTowards(position: Position, guide: Position): Position {
  const depth = position.depth + 1;
  if (depth > guide.depth) return position;
  let { branch } = guide;
  while (branch && branch.base >= depth) branch = branch.parent;
  return { branch, depth };
}
