import type { Bytes } from './bytes.ts';
import { MILLISECOND, SECOND } from './time.ts';

/** Linux writes out dirty pages that nobody synced once they are this old. */
const WRITEBACK_AGE_NS = 30 * SECOND;
/** 500 MB a second, a modest SSD. */
const WRITE_NS_PER_BYTE = 2;
export const DEFAULT_SYNC_NS = MILLISECOND;

interface Flush {
  doneNs: number;
  sizeBytes: number;
}

/** Content, and how much of it has reached the platter by when. */
export class DiskFile {
  private durableBytes: number;
  private dirtySinceNs = Infinity;
  private flushes: Flush[] = [];

  /** What it starts with is durable. A function stands for text that is made only when it is read. */
  constructor(private content: Bytes | (() => Bytes) = '') {
    this.durableBytes = typeof content === 'string' ? content.length : Infinity;
  }

  get data(): Bytes {
    return typeof this.content === 'string' ? this.content : this.content();
  }

  append(data: Bytes, nowNs: number): void {
    this.settle(nowNs);
    const old = this.data;
    this.durableBytes = Math.min(this.durableBytes, old.length);
    this.content = old + data;
    this.dirtySinceNs = Math.min(this.dirtySinceNs, nowNs);
  }

  truncate(sizeBytes: number): void {
    this.content = this.data.slice(0, sizeBytes);
    this.durableBytes = Math.min(this.durableBytes, sizeBytes);
    for (const flush of this.flushes) flush.sizeBytes = Math.min(flush.sizeBytes, sizeBytes);
  }

  /** Returns when the flush will be done. Flushes of one file queue behind each other. */
  flush(startNs: number, latencyNs: number): number {
    if (typeof this.content !== 'string') return startNs + latencyNs;
    const ahead = this.flushes.at(-1) ?? { doneNs: startNs, sizeBytes: this.durableBytes };
    const transferNs = (this.data.length - ahead.sizeBytes) * WRITE_NS_PER_BYTE;
    const doneNs = Math.max(startNs, ahead.doneNs) + latencyNs + transferNs;
    this.flushes.push({ doneNs, sizeBytes: this.data.length });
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
    const done = this.flushes.findLast((flush) => flush.doneNs <= nowNs);
    return Math.min(this.data.length, Math.max(this.durableBytes, done?.sizeBytes ?? 0));
  }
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
