import type { Bytes } from '../../sim/bytes.ts';

/** Bytes received and not yet parsed. */
export class InputBuffer {
  protected buffer: Bytes = '';
  protected position = 0;
  /** Parsing is pointless before this many bytes wait, which keeps a huge value linear. */
  neededBytes = 1;

  get waitingBytes(): number {
    return this.buffer.length - this.position;
  }

  /** With those of the latest read that are parsed already. */
  get heldBytes(): number {
    return this.buffer.length;
  }

  feed(bytes: Bytes): void {
    this.buffer = this.position === this.buffer.length ? bytes : this.buffer.slice(this.position) + bytes;
    this.position = 0;
  }
}
