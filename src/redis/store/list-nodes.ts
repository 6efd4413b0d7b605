import type { Bytes } from '../../sim/bytes.ts';
import type { ConfigValues } from '../config/directives.ts';
import { allocated, EMPTY_LISTPACK_BYTES, listpackEntryBytes } from './allocation.ts';
import { Deque, type End } from './deque.ts';

export type ListLimits = Readonly<Pick<ConfigValues, 'list-max-listpack-size'>>;

/** A run of neighbouring elements that Redis would keep in one listpack. */
export interface ListNode {
  count: number;
  bytes: number;
}

/** Under a limit by count, a node still may not outgrow this. */
const SAFE_NODE_BYTES = 8192;
/** What Redis allows for an element's framing when it asks whether the element fits. */
const FRAMING_BYTES = 8;

/**
 * How Redis would divide a list among listpacks. The elements live elsewhere; the division decides
 * only what the list weighs and when its encoding changes.
 */
export class ListNodes extends Deque<ListNode> {
  allocatedBytes = 0;

  constructor(readonly limits: ListLimits) {
    super();
  }

  /** A positive setting limits the count; -1 to -5 limit the size, from 4 to 64 kB. */
  isOverLimit(count: number, bytes: number): boolean {
    const setting = this.limits['list-max-listpack-size'];
    if (setting < 0) return bytes > 2048 << Math.min(-setting, 5);
    return count > Math.max(1, setting) || bytes > SAFE_NODE_BYTES;
  }

  /** Whether the whole list is far enough below the limit to be a plain listpack again. */
  get isSmall(): boolean {
    if (this.length !== 1) return false;
    const { count, bytes } = this.at(0);
    return !this.isOverLimit(count * 2, this.limits['list-max-listpack-size'] < 0 ? bytes * 2 : 0);
  }

  hasRoom(position: number, element: Bytes): boolean {
    if (position < 0 || position >= this.length) return false;
    const { count, bytes } = this.at(position);
    return !this.isOverLimit(count + 1, bytes + element.length + FRAMING_BYTES);
  }

  open(position: number): ListNode {
    const node = { count: 0, bytes: EMPTY_LISTPACK_BYTES };
    this.insert(position, node);
    return node;
  }

  /** An empty node weighs nothing, and the caller takes it out. */
  adjust(node: ListNode, count: number, bytes: number): void {
    if (node.count > 0) this.allocatedBytes -= allocated(node.bytes);
    node.count += count;
    node.bytes += bytes;
    if (node.count > 0) this.allocatedBytes += allocated(node.bytes);
  }

  /** The node that holds an index, and the index of its first element. Searches from the nearer end. */
  locate(index: number, total: number): { position: number; start: number } {
    const end: End = index < total / 2 ? 'left' : 'right';
    const distance = end === 'left' ? index : total - 1 - index;
    let steps = 0;
    let passed = 0;
    while (passed + this.from(end, steps).count <= distance) passed += this.from(end, steps++).count;
    if (end === 'left') return { position: steps, start: passed };
    return { position: this.length - 1 - steps, start: total - passed - this.from(end, steps).count };
  }

  /** Moves these elements, which stand at that end of the node, to a new node beside it. */
  split(position: number, end: End, elements: readonly Bytes[]): ListNode {
    const bytes = elements.reduce((sum, element) => sum + listpackEntryBytes(element), 0);
    this.adjust(this.at(position), -elements.length, -bytes);
    const node = this.open(end === 'left' ? position : position + 1);
    this.adjust(node, elements.length, bytes);
    return node;
  }

  /** After a split, joins the neighbours on each side, and then the node to them, where they fit. */
  joinAround(position: number): void {
    this.joinWithNext(position + 1);
    if (this.joinWithNext(position - 2)) position--;
    if (this.joinWithNext(position - 1)) position--;
    this.joinWithNext(position);
  }

  private joinWithNext(position: number): boolean {
    if (position < 0 || position + 1 >= this.length) return false;
    const node = this.at(position);
    const next = this.at(position + 1);
    const { count } = next;
    const bytes = next.bytes - EMPTY_LISTPACK_BYTES;
    if (this.isOverLimit(node.count + count, node.bytes + bytes)) return false;
    this.adjust(node, count, bytes);
    this.adjust(next, -count, -bytes);
    this.removeAt(position + 1);
    return true;
  }
}
