import type { Bytes } from './bytes.ts';
import { type Directory, type Disk, DiskFile, transferNs } from './disk.ts';
import type { Files, Host } from './host.ts';
import { Queue } from './queue.ts';
import type { Scheduler } from './scheduler.ts';

/**
 * One process's access to its directory.
 *
 * A busy process runs ahead of the world's clock, so it may be killed before the moment at which it
 * has already changed a file. Such changes are kept ready to be taken back.
 */
export class ProcessFiles implements Files {
  private directory: Directory;
  private ahead = new Queue<{ atNs: number; undo: () => void }>();

  constructor(
    private readonly disk: Disk,
    private readonly scheduler: Scheduler,
    private readonly owner: Pick<Host, 'name' | 'nowNs' | 'stall'>,
  ) {
    this.directory = disk.directory(owner.name);
  }

  /** Once the process has ended, code still unwinding in it must not reach the disk. */
  detach(endedNs: number): void {
    for (const { atNs, undo } of this.ahead.toArray().reverse()) if (atNs > endedNs) undo();
    // They hold replaced files, and a peer's socket can keep this process in memory for long.
    this.ahead = new Queue();
    this.directory = new Map();
  }

  read(name: string): Bytes | undefined {
    return this.directory.get(name)?.data;
  }

  sizeOf(name: string): number | undefined {
    return this.read(name)?.length;
  }

  list(): string[] {
    return [...this.directory.keys()].sort();
  }

  write(name: string, data: Bytes): void {
    this.remove(name);
    this.append(name, data);
  }

  append(name: string, data: Bytes): void {
    let file = this.directory.get(name);
    if (!file) this.link(name, (file = new DiskFile()));
    const { length } = file.data;
    this.mayUndo(() => file.truncate(length));
    file.append(data, this.scheduler.nowNs);
  }

  truncate(name: string, sizeBytes: number): void {
    this.directory.get(name)?.truncate(sizeBytes);
  }

  rename(from: string, to: string): void {
    const file = this.directory.get(from);
    if (!file) return;
    this.remove(from);
    this.link(to, file);
  }

  remove(name: string): void {
    this.link(name, undefined);
  }

  sync(name: string): number {
    const startNs = this.owner.nowNs();
    return (this.directory.get(name)?.flush(startNs, this.disk.syncNs) ?? startNs) - startNs;
  }

  replace(name: string, data: Bytes): void {
    this.owner.stall(this.disk.syncNs + transferNs(data.length));
    this.link(name, new DiskFile(data));
  }

  replaceLazily(name: string, render: () => Bytes): void {
    this.link(name, new DiskFile(render));
  }

  private link(name: string, file: DiskFile | undefined): void {
    const { directory } = this;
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
