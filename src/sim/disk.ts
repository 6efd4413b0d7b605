import { assert } from './assert.ts';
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
  /** Small appends gather here and are then copied into one string. Left in pieces, they take four times the memory. */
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
      this.durableBytes = Math.max(this.durableBytes, this.flushes[0].sizeBytes);
      this.flushes.shift();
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

/** One program's files. A volume knows no machine or name, so it can outlast both. */
export class Volume {
  readonly files: Directory = new Map();
  isReadOnly = false;
  /** Files that lie elsewhere, and so can be written to even when the volume cannot. */
  readonly writableNames = new Set<string>();
  /** Files that come from a read-only mount of their own, as a container's config often does. */
  readonly readOnlyNames = new Set<string>();
  /** Files that are mounted by themselves. They can be written to, but no other file can be renamed over them. */
  readonly mountedNames = new Set<string>();

  get usedBytes(): number {
    let sizeBytes = 0;
    for (const file of this.files.values()) sizeBytes += file.data.length;
    return sizeBytes;
  }

  /** Puts a file in place, already durable, as an operator does before starting a program. */
  install(name: string, data: Bytes | (() => Bytes)): void {
    this.files.set(name, new DiskFile(data));
  }
}

/** A machine's disk. The volumes on it share its speed, its space and its power. */
export class Disk {
  syncNs = DEFAULT_SYNC_NS;
  capacityBytes = Infinity;
  /** Something else, such as a runaway log, takes all the free space, and any that is given back. */
  isFilled = false;
  /** A write has not fitted since room was last made or a file was completed. Cleaning up after it frees some space. */
  hasRefused = false;
  /** By the name of the program that works in each. */
  private readonly volumes = new Map<string, Volume>();

  get isFull(): boolean {
    return this.hasRefused || this.freeBytes === 0;
  }

  get freeBytes(): number {
    if (this.isFilled) return 0;
    if (this.capacityBytes === Infinity) return Infinity;
    let freeBytes = this.capacityBytes;
    for (const volume of this.volumes.values()) freeBytes -= volume.usedBytes;
    return Math.max(0, freeBytes);
  }

  /** Deletes what has filled it. If its own size is the limit, it is enlarged for good. */
  makeRoom(): void {
    if (!this.isFilled && this.isFull) this.capacityBytes = Infinity;
    this.isFilled = this.hasRefused = false;
  }

  mount(program: string, volume: Volume): void {
    assert(!this.volumes.has(program), `${program} has one volume on a disk`);
    this.volumes.set(program, volume);
  }

  unmount(program: string): void {
    this.volumes.delete(program);
  }

  /** An empty one is mounted for a program that has none. */
  volumeOf(program: string): Volume {
    let volume = this.volumes.get(program);
    if (!volume) this.mount(program, (volume = new Volume()));
    return volume;
  }

  install(program: string, name: string, data: Bytes | (() => Bytes)): void {
    this.volumeOf(program).install(name, data);
  }

  losePower(nowNs: number): void {
    for (const volume of this.volumes.values()) {
      for (const file of volume.files.values()) {
        file.truncate(file.durableBytesAt(nowNs));
        file.markDurable();
      }
    }
  }
}
