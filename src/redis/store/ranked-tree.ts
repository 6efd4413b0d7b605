const WIDEST = 64;
const NARROWEST = WIDEST / 4;

/** A leaf holds entries. A branch holds children, and in the same two arrays the first entry of each. */
class TreeNode<T> {
  constructor(
    readonly weights: number[],
    readonly items: T[],
    readonly children: TreeNode<T>[] | undefined,
    /** Entries in the whole subtree. */
    public size: number,
  ) {}
}

export type Visitor<T> = (item: T, weight: number) => void;

/**
 * Entries in order of a numeric weight, then of their items: a B+ tree whose nodes know their sizes,
 * so that rank and position cost O(log n) as well. Weights lie unboxed and side by side, so a search
 * follows an item's pointer only to break a tie.
 */
export class RankedTree<T> {
  private root = new TreeNode<T>([], [], undefined, 0);

  constructor(private readonly isBefore: (a: T, b: T) => boolean) {}

  get size(): number {
    return this.root.size;
  }

  /** For an entry known to be absent. */
  insert(weight: number, item: T): void {
    this.insertInto(this.root, weight, item);
    const { root } = this;
    if (root.items.length <= WIDEST) return;
    this.root = new TreeNode([root.weights[0]], [root.items[0]], [root], root.size);
    split(this.root, 0);
  }

  /** For an entry known to be present. */
  remove(weight: number, item: T): void {
    this.removeFrom(this.root, weight, item);
    this.lowerRoot();
  }

  /** Cuts a leaf's worth at a time. The range must lie within the tree. */
  removeRange(rank: number, count: number): void {
    while (count > 0) {
      count -= cut(this.root, rank, count);
      this.lowerRoot();
    }
  }

  /** How many entries are at or before this one. */
  countUpTo(weight: number, item: T): number {
    let count = 0;
    let node = this.root;
    for (; node.children;) {
      const slot = this.childFor(node, weight, item);
      count += sizeOfFirst(node.children, slot);
      node = node.children[slot];
    }
    return count + this.slotAfter(node, weight, item);
  }

  /** How many entries pass a test that holds for some first part of the order, and for no others. */
  countLeading(passes: (item: T, weight: number) => boolean): number {
    let count = 0;
    for (let node = this.root; ;) {
      const { items, weights, children } = node;
      let low = 0;
      for (let high = items.length; low < high;) {
        const middle = (low + high) >> 1;
        if (passes(items[middle], weights[middle])) low = middle + 1;
        else high = middle;
      }
      if (!children || low === 0) return count + low;
      count += sizeOfFirst(children, low - 1);
      node = children[low - 1];
    }
  }

  /** The last item at or before this one. */
  floor(weight: number, item: T): T | undefined {
    let node = this.root;
    while (node.children) node = node.children[this.childFor(node, weight, item)];
    const slot = this.slotAfter(node, weight, item);
    return slot === 0 ? undefined : node.items[slot - 1];
  }

  get first(): T | undefined {
    return this.root.items.at(0);
  }

  get last(): T | undefined {
    let node = this.root;
    while (node.children) node = node.children[node.children.length - 1];
    return node.items.at(-1);
  }

  /** Visits the ranks from `start` up to, and without, `end`. The visitor must not edit the tree. */
  walk(start: number, end: number, isReverse: boolean, visit: Visitor<T>): void {
    if (start < end) walk(this.root, start, end, isReverse, visit);
  }

  private slotAfter({ weights, items }: TreeNode<T>, weight: number, item: T): number {
    let low = 0;
    for (let high = weights.length; low < high;) {
      const middle = (low + high) >> 1;
      const other = weights[middle];
      if (weight < other || (weight === other && this.isBefore(item, items[middle]))) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  private childFor(branch: TreeNode<T>, weight: number, item: T): number {
    return Math.max(0, this.slotAfter(branch, weight, item) - 1);
  }

  private insertInto(node: TreeNode<T>, weight: number, item: T): void {
    node.size++;
    if (!node.children) return insertEntry(node, this.slotAfter(node, weight, item), weight, item);
    const slot = this.childFor(node, weight, item);
    this.insertInto(node.children[slot], weight, item);
    if (slot === 0) relabel(node, slot);
    if (node.children[slot].items.length > WIDEST) split(node, slot);
  }

  private removeFrom(node: TreeNode<T>, weight: number, item: T): void {
    const slot = this.childFor(node, weight, item);
    node.size--;
    if (!node.children) return removeEntries(node, slot, 1);
    this.removeFrom(node.children[slot], weight, item);
    mend(node, slot);
  }

  private lowerRoot(): void {
    if (this.root.children?.length === 1) this.root = this.root.children[0];
  }
}

function sizeOfFirst<T>(children: readonly TreeNode<T>[], count: number): number {
  let size = 0;
  for (let slot = 0; slot < count; slot++) size += children[slot].size;
  return size;
}

function insertEntry<T>({ weights, items }: TreeNode<T>, slot: number, weight: number, item: T): void {
  weights.push(weight);
  for (let at = items.push(item) - 1; at > slot; at--) {
    weights[at] = weights[at - 1];
    items[at] = items[at - 1];
  }
  weights[slot] = weight;
  items[slot] = item;
}

function removeEntries<T>({ weights, items }: TreeNode<T>, slot: number, count: number): void {
  for (let at = slot + count; at < items.length; at++) {
    weights[at - count] = weights[at];
    items[at - count] = items[at];
  }
  for (let left = count; left > 0; left--) {
    weights.pop();
    items.pop();
  }
}

function childrenOf<T>(branch: TreeNode<T>): TreeNode<T>[] {
  return branch.children as TreeNode<T>[];
}

function relabel<T>(branch: TreeNode<T>, slot: number): void {
  const child = childrenOf(branch)[slot];
  branch.weights[slot] = child.weights[0];
  branch.items[slot] = child.items[0];
}

function split<T>(branch: TreeNode<T>, slot: number): void {
  const left = childrenOf(branch)[slot];
  const half = left.items.length >> 1;
  const moved = left.children?.splice(half);
  const size = moved ? sizeOfFirst(moved, moved.length) : left.items.length - half;
  const right = new TreeNode(left.weights.splice(half), left.items.splice(half), moved, size);
  left.size -= size;
  childrenOf(branch).splice(slot + 1, 0, right);
  insertEntry(branch, slot + 1, right.weights[0], right.items[0]);
}

/** After a child has lost entries: one that is too narrow joins a neighbour. */
function mend<T>(branch: TreeNode<T>, slot: number): void {
  const children = childrenOf(branch);
  if (children[slot].items.length >= NARROWEST) return relabel(branch, slot);
  const leftSlot = Math.max(0, slot - 1);
  const left = children[leftSlot];
  const [right] = children.splice(leftSlot + 1, 1);
  removeEntries(branch, leftSlot + 1, 1);
  left.weights.push(...right.weights);
  left.items.push(...right.items);
  left.children?.push(...childrenOf(right));
  left.size += right.size;
  relabel(branch, leftSlot);
  if (left.items.length > WIDEST) split(branch, leftSlot);
}

/** Removes up to `count` entries from the one leaf that holds the rank, and returns how many. */
function cut<T>(node: TreeNode<T>, rank: number, count: number): number {
  const { children } = node;
  if (children) {
    let slot = 0;
    while (rank >= children[slot].size) rank -= children[slot++].size;
    count = cut(children[slot], rank, count);
    mend(node, slot);
  } else {
    count = Math.min(count, node.size - rank);
    removeEntries(node, rank, count);
  }
  node.size -= count;
  return count;
}

/** The range counts from the node's own first entry, and may reach past it on either side. */
function walk<T>(node: TreeNode<T>, start: number, end: number, isReverse: boolean, visit: Visitor<T>): void {
  const { children, items, weights } = node;
  if (!children) {
    const low = Math.max(0, start);
    const high = Math.min(items.length, end);
    if (isReverse) for (let at = high - 1; at >= low; at--) visit(items[at], weights[at]);
    else for (let at = low; at < high; at++) visit(items[at], weights[at]);
  } else if (isReverse) {
    for (let slot = children.length - 1, edge = node.size; slot >= 0 && edge > start; slot--) {
      edge -= children[slot].size;
      if (edge < end) walk(children[slot], start - edge, end - edge, true, visit);
    }
  } else {
    for (let slot = 0, edge = 0; slot < children.length && edge < end; edge += children[slot++].size) {
      if (edge + children[slot].size > start) walk(children[slot], start - edge, end - edge, false, visit);
    }
  }
}
