import { type Bytes, detached } from '../../../sim/bytes.ts';
import { Queue } from '../../../sim/queue.ts';
import { allocated } from '../../store/allocation.ts';

const SMALLEST_BLOCK_BYTES = 16 * 1024;
const BLOCK_HEADER_BYTES = 40;
const LIST_NODE_BYTES = 24;

/**
 * The recent part of the replication stream. Like Redis's, it grows and shrinks by whole blocks,
 * so it holds a little more than its setting.
 */
export class Backlog {
  length = 0;
  memoryBytes = 0;
  private readonly fullBlocks = new Queue<Bytes>();
  private openBlock: Bytes = '';
  private roomBytes = 0;

  /** Returns whether that took a new block, which is when old ones may be due to go. */
  append(bytes: Bytes, limitBytes: number): boolean {
    this.length += bytes.length;
    if (bytes.length <= this.roomBytes) {
      this.openBlock += bytes;
      this.roomBytes -= bytes.length;
      return false;
    }
    let rest = bytes;
    while (rest.length > this.roomBytes) {
      const fullBlock = this.openBlock + rest.slice(0, this.roomBytes);
      if (fullBlock !== '') this.fullBlocks.push(detached(fullBlock));
      rest = rest.slice(this.roomBytes);
      this.startBlock(Math.max(SMALLEST_BLOCK_BYTES, Math.min(rest.length, Math.floor(limitBytes / 16))));
    }
    this.openBlock = rest;
    this.roomBytes -= rest.length;
    return true;
  }

  /** Drops the oldest blocks for as long as more than this much remains. */
  trim(keptBytes: number): void {
    const { fullBlocks } = this;
    for (let oldest = fullBlocks.peek(); oldest; oldest = fullBlocks.peek()) {
      if (this.length - oldest.length <= keptBytes) return;
      fullBlocks.shift();
      this.length -= oldest.length;
      this.memoryBytes -= oldest.length + BLOCK_HEADER_BYTES + LIST_NODE_BYTES;
    }
  }

  newest(count: number): Bytes {
    let bytes = this.openBlock;
    for (let index = this.fullBlocks.length - 1; index >= 0 && bytes.length < count; index--) {
      bytes = this.fullBlocks.at(index) + bytes;
    }
    return bytes.slice(Math.max(0, bytes.length - count));
  }

  private startBlock(wantedBytes: number): void {
    const allocatedBytes = allocated(wantedBytes + BLOCK_HEADER_BYTES);
    this.openBlock = '';
    this.roomBytes = allocatedBytes - BLOCK_HEADER_BYTES;
    this.memoryBytes += allocatedBytes + LIST_NODE_BYTES;
  }
}
