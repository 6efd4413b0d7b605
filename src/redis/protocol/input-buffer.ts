import type { Bytes } from '../../sim/bytes.ts';

/** Bytes received and not yet parsed. */
export class InputBuffer {
  protected buffer: Bytes = '';
  protected position = 0;
  /** Parsing is pointless before this many bytes wait, which keeps a huge value linear. */
  neededBytes = 1;
  private droppedBytes = 0;

  get waitingBytes(): number {
    return this.buffer.length - this.position;
  }

  /** With those of the latest read that are parsed already. */
  get heldBytes(): number {
    return this.buffer.length;
  }

  /** Bytes parsed since the connection opened. */
  get consumedBytes(): number {
    return this.droppedBytes + this.position;
  }

  feed(bytes: Bytes): void {
    this.buffer = this.position === this.buffer.length ? bytes : this.buffer.slice(this.position) + bytes;
    this.droppedBytes += this.position;
    this.position = 0;
  }

  /** Hands over what is not parsed yet, when the connection changes protocol. */
  takeRest(): Bytes {
    const rest = this.buffer.slice(this.position);
    this.position = this.buffer.length;
    return rest;
  }
}
