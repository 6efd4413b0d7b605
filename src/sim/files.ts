import type { Bytes } from './bytes.ts';
import { type Directory, type Disk, DiskFile } from './disk.ts';
import type { Files, Host } from './host.ts';
import type { Scheduler } from './scheduler.ts';

/** One process's access to its directory. */
export class ProcessFiles implements Files {
  private directory: Directory;

  constructor(
    private readonly disk: Disk,
    private readonly scheduler: Scheduler,
    private readonly owner: Pick<Host, 'name' | 'nowNs' | 'stall'>,
  ) {
    this.directory = disk.directory(owner.name);
  }

  /** Once the process has ended, code still unwinding in it must not reach the disk. */
  detach(): void {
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
    if (!file) this.directory.set(name, (file = new DiskFile()));
    file.append(data, this.scheduler.nowNs);
  }

  truncate(name: string, sizeBytes: number): void {
    this.directory.get(name)?.truncate(sizeBytes);
  }

  rename(from: string, to: string): void {
    const file = this.directory.get(from);
    if (!file) return;
    this.remove(from);
    this.directory.set(to, file);
  }

  remove(name: string): void {
    this.directory.delete(name);
  }

  sync(name: string): number {
    const startNs = this.owner.nowNs();
    return (this.directory.get(name)?.flush(startNs, this.disk.syncNs) ?? startNs) - startNs;
  }

  replace(name: string, data: Bytes): void {
    this.write(name, data);
    this.owner.stall(this.sync(name));
    this.directory.get(name)?.markDurable();
  }

  replaceLazily(name: string, render: () => Bytes): void {
    this.directory.set(name, new DiskFile(render));
  }
}
