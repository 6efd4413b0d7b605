import { type Bytes, detached } from './bytes.ts';
import { MILLISECOND, SECOND } from './time.ts';

/** Linux writes out dirty pages that nobody synced once they are this old. */
const WRITEBACK_AGE_NS = 30 * SECOND;
/** 500 MB a second, a modest SSD. */
const WRITE_NS_PER_BYTE = 2;
export const DEFAULT_SYNC_NS = MILLISECOND;
const PAGE_BYTES = 4096;

export function transferNs(sizeBytes: number): number {
  return sizeBytes * WRITE_NS_PER_BYTE;
}

interface Flush {
  startNs: number;
  doneNs: number;
  sizeBytes: number;
}

/** Content, and how much of it has reached the platter by when. */
export class DiskFile {
  private durableBytes: number;
  private dirtySinceNs = Infinity;
  private flushes: Flush[] = [];
  /** Small appends gather here and join the content flat: left in pieces they take four times the memory. */
  private tail: Bytes = '';

  /** What it starts with is durable. A function stands for text that is made only when it is read. */
  constructor(private content: Bytes | (() => Bytes) = '') {
    this.durableBytes = typeof content === 'string' ? content.length : Infinity;
  }

  get data(): Bytes {
    return typeof this.content === 'string' ? this.content + this.tail : this.content();
  }

  append(data: Bytes, nowNs: number): void {
    this.settle(nowNs);
    if (typeof this.content !== 'string') this.content = this.content();
    // If no string can hold the file, this throws and leaves it as it was.
    const { length } = this.data + data;
    this.durableBytes = Math.min(this.durableBytes, length - data.length);
    this.tail += data;
    if (this.tail.length >= PAGE_BYTES) [this.content, this.tail] = [this.content + detached(this.tail), ''];
    this.dirtySinceNs = Math.min(this.dirtySinceNs, nowNs);
  }

  truncate(sizeBytes: number): void {
    [this.content, this.tail] = [this.data.slice(0, sizeBytes), ''];
    this.durableBytes = Math.min(this.durableBytes, sizeBytes);
    for (const flush of this.flushes) flush.sizeBytes = Math.min(flush.sizeBytes, sizeBytes);
  }

  /** Returns when the flush will be done. Flushes of one file queue behind each other. */
  flush(askedNs: number, latencyNs: number): number {
    if (typeof this.content !== 'string') return askedNs + latencyNs;
    const ahead = this.flushes.at(-1) ?? { doneNs: askedNs, sizeBytes: this.durableBytes };
    const startNs = Math.max(askedNs, ahead.doneNs);
    const doneNs = startNs + latencyNs + transferNs(this.data.length - ahead.sizeBytes);
    this.flushes.push({ startNs, doneNs, sizeBytes: this.data.length });
    this.dirtySinceNs = Infinity;
    return doneNs;
  }

  settle(nowNs: number): void {
    while (this.flushes.length > 0 && this.flushes[0].doneNs <= nowNs) {
      this.durableBytes = Math.max(this.durableBytes, (this.flushes.shift() as Flush).sizeBytes);
    }
    if (nowNs - this.dirtySinceNs >= WRITEBACK_AGE_NS) this.markDurable();
  }

  markDurable(): void {
    this.durableBytes = this.data.length;
    this.dirtySinceNs = Infinity;
    this.flushes = [];
  }

  /** What a power cut at that moment would leave. Changes nothing. */
  durableBytesAt(nowNs: number): number {
    if (nowNs - this.dirtySinceNs >= WRITEBACK_AGE_NS) return this.data.length;
    let sizeBytes = this.durableBytes;
    for (const flush of this.flushes) sizeBytes = Math.max(sizeBytes, reachedBy(flush, sizeBytes, nowNs));
    return Math.min(this.data.length, sizeBytes);
  }
}

/** A flush writes whole pages in order, so a cut in the middle of one can leave half a record. */
function reachedBy({ startNs, doneNs, sizeBytes }: Flush, fromBytes: number, nowNs: number): number {
  if (nowNs >= doneNs) return sizeBytes;
  if (nowNs <= startNs) return fromBytes;
  const reachedBytes = fromBytes + ((sizeBytes - fromBytes) * (nowNs - startNs)) / (doneNs - startNs);
  return Math.floor(reachedBytes / PAGE_BYTES) * PAGE_BYTES;
}

export type Directory = Map<string, DiskFile>;

/** A machine's disk: one directory per program. */
export class Disk {
  syncNs = DEFAULT_SYNC_NS;
  private readonly directories = new Map<string, Directory>();

  directory(name: string): Directory {
    let directory = this.directories.get(name);
    if (!directory) this.directories.set(name, (directory = new Map<string, DiskFile>()));
    return directory;
  }

  /** Puts a file in place, already durable, as an operator does before starting a program. */
  install(directory: string, name: string, data: Bytes | (() => Bytes)): void {
    this.directory(directory).set(name, new DiskFile(data));
  }

  losePower(nowNs: number): void {
    for (const directory of this.directories.values()) {
      for (const file of directory.values()) {
        file.truncate(file.durableBytesAt(nowNs));
        file.markDurable();
      }
    }
  }
}
