import type { Bytes } from '../../sim/bytes.ts';

/** A snapshot that is loaded while it is still arriving, as under `repl-diskless-load`. */
export class Inflow {
  /** All that has come. */
  content: Bytes = '';
  /** What has come and has not been taken. */
  waiting: Bytes = '';
  /** No more will come, whether or not the snapshot is whole. */
  isOver = false;

  /** The size is 0 if the sender did not give one. */
  constructor(readonly totalBytes: number) {}

  add(bytes: Bytes): void {
    this.content += bytes;
    this.waiting += bytes;
  }

  take(): Bytes {
    const { waiting } = this;
    this.waiting = '';
    return waiting;
  }
}
