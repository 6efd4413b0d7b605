import type { Bytes } from './bytes.ts';
import { Disk, DiskFile, transferNs, Volume } from './disk.ts';
import { FileError } from './file-error.ts';
import type { Files, Host } from './host.ts';
import { Queue } from './queue.ts';
import type { Scheduler } from './scheduler.ts';

/**
 * One process's access to its volume.
 *
 * A busy process runs ahead of the world's clock, so it may be killed before the moment at which it
 * has already changed a file. Such changes are kept ready to be taken back.
 */
export class ProcessFiles implements Files {
  private volume: Volume;
  private ahead = new Queue<{ atNs: number; undo: () => void }>();

  constructor(
    private disk: Disk,
    private readonly scheduler: Scheduler,
    private readonly owner: Pick<Host, 'name' | 'nowNs' | 'stall'>,
  ) {
    this.volume = disk.volumeOf(owner.name);
  }

  /** Once the process has ended, code still unwinding in it must not reach the disk. */
  detach(endedNs: number): void {
    for (const { atNs, undo } of this.ahead.toArray().reverse()) if (atNs > endedNs) undo();
    // The undo steps hold old files, and a peer's socket can keep this process in memory for long.
    this.ahead = new Queue();
    this.disk = new Disk();
    this.volume = new Volume();
  }

  read(name: string): Bytes | undefined {
    return this.volume.files.get(name)?.data;
  }

  sizeOf(name: string): number | undefined {
    return this.read(name)?.length;
  }

  list(): string[] {
    return [...this.volume.files.keys()].sort();
  }

  write(name: string, data: Bytes): void {
    this.remove(name);
    this.append(name, data);
  }

  append(name: string, data: Bytes): void {
    this.requireWritable(name);
    const file = this.volume.files.get(name) ?? new DiskFile();
    if (!this.volume.files.has(name)) this.link(name, file);
    const { length } = file.data;
    this.mayUndo(() => file.truncate(length));
    const { freeBytes } = this.disk;
    const fits = data.length <= freeBytes;
    file.append(fits ? data : data.slice(0, freeBytes), this.scheduler.nowNs);
    if (!fits) this.refuse(name, freeBytes);
  }

  truncate(name: string, sizeBytes: number): void {
    this.requireWritable(name);
    this.volume.files.get(name)?.truncate(sizeBytes);
  }

  rename(from: string, to: string): void {
    const file = this.volume.files.get(from);
    if (!file) return;
    this.remove(from);
    this.link(to, file);
    this.disk.hasRefused = false;
  }

  remove(name: string): void {
    if (!this.volume.files.has(name)) return;
    this.requireWritable(name);
    this.link(name, undefined);
  }

  sync(name: string): number {
    const startNs = this.owner.nowNs();
    return (this.volume.files.get(name)?.flush(startNs, this.disk.syncNs) ?? startNs) - startNs;
  }

  syncFolder(): void {
    this.owner.stall(this.disk.syncNs);
  }

  replace(name: string, data: Bytes): void {
    this.requireRoomForCopy(name, () => data);
    this.owner.stall(this.disk.syncNs + transferNs(data.length));
    this.link(name, new DiskFile(data));
  }

  replaceLazily(name: string, render: () => Bytes): void {
    this.requireRoomForCopy(name, render);
    this.link(name, new DiskFile(render));
  }

  private requireWritable(name: string): void {
    const { isReadOnly, readOnlyNames, writableNames } = this.volume;
    if ((isReadOnly && !writableNames.has(name)) || readOnlyNames.has(name))
      throw new FileError('EROFS', name);
  }

  /** The new content is written beside the old, so both must fit. */
  private requireRoomForCopy(name: string, render: () => Bytes): void {
    this.requireWritable(name);
    if (this.volume.mountedNames.has(name)) throw new FileError('EBUSY', name);
    const { freeBytes } = this.disk;
    if (freeBytes !== Infinity && render().length > freeBytes) this.refuse(name, 0);
  }

  private refuse(name: string, writtenBytes: number): never {
    this.disk.hasRefused = true;
    throw new FileError('ENOSPC', name, writtenBytes);
  }

  private link(name: string, file: DiskFile | undefined): void {
    const directory = this.volume.files;
    const put = (target: DiskFile | undefined): unknown =>
      target ? directory.set(name, target) : directory.delete(name);
    const old = directory.get(name);
    put(file);
    this.mayUndo(() => put(old));
  }

  private mayUndo(undo: () => void): void {
    const { ahead } = this;
    const worldNs = this.scheduler.nowNs;
    const atNs = this.owner.nowNs();
    while ((ahead.peek()?.atNs ?? Infinity) <= worldNs) ahead.shift();
    if (atNs > worldNs) ahead.push({ atNs, undo });
  }
}
