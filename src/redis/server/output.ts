import { type Bytes, detached } from '../../sim/bytes.ts';
import type { Socket } from '../../sim/host.ts';
import { Queue } from '../../sim/queue.ts';

const WRITE_BYTES = 64 * 1024;
const SHARED_BYTES = 256 * 1024;

/** Replies that the kernel has not taken yet. */
export class OutputBuffer {
  sizeBytes = 0;
  /** A replica's stream waits here while its snapshot is sent. */
  isHeld = false;
  private readonly older = new Queue<Bytes>();
  private oldestOffset = 0;
  private newest: Bytes = '';

  add(bytes: Bytes): void {
    // Joined to anything, it would be copied once for each replica or subscriber that gets it.
    if (bytes.length > SHARED_BYTES && this.newest !== '') this.closeNewest();
    this.sizeBytes += bytes.length;
    this.newest += bytes;
    if (this.newest.length > WRITE_BYTES) this.closeNewest();
  }

  /** Writes as much as there is room for, and returns how much that was. */
  writeTo(socket: Socket): number {
    if (this.isHeld || socket.roomBytes <= 0) return 0;
    const before = this.sizeBytes;
    if (this.older.length === 0) {
      if (before > 0) socket.send(this.newest);
      this.newest = '';
      this.sizeBytes = 0;
      return before;
    }
    if (this.newest !== '') this.closeNewest();
    while (this.older.length > 0 && socket.roomBytes > 0) {
      const oldest = this.older.peek() as Bytes;
      const piece = oldest.slice(this.oldestOffset, (this.oldestOffset += WRITE_BYTES));
      if (this.oldestOffset >= oldest.length) {
        this.older.shift();
        this.oldestOffset = 0;
      }
      this.sizeBytes -= piece.length;
      socket.send(piece);
    }
    return before - this.sizeBytes;
  }

  /** What is waiting, for a replica that joins another's full sync. */
  contents(): Bytes {
    return (this.older.toArray().join('') + this.newest).slice(this.oldestOffset);
  }

  /** Many small writes are copied flat: left in pieces they take five times the memory. */
  private closeNewest(): void {
    this.older.push(this.newest.length < 2 * WRITE_BYTES ? detached(this.newest) : this.newest);
    this.newest = '';
  }
}
