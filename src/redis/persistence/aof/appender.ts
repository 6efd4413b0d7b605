import type { Bytes } from '../../../sim/bytes.ts';
import { Queue } from '../../../sim/queue.ts';
import { encodeCommand } from '../../protocol/encode.ts';
import { ANY_DATABASE } from '../../server/propagation.ts';
import type { Server } from '../../server/server.ts';
import { PersistenceCost } from '../cost.ts';

const LONGEST_POSTPONEMENT_SECONDS = 2;

export function timestampLine(server: Server): Bytes {
  return `#TS:${Math.floor(server.nowMs / 1000)}\r\n`;
}

/**
 * Takes commands to the open incremental file: into a buffer as they run, to the kernel before their
 * replies leave, and to the disk as `appendfsync` says.
 */
export class Appender {
  /** Commands that the kernel has not been given. A crash of the process loses these. */
  buffer: Bytes = '';
  path: Bytes | undefined;
  delayedSyncCount = 0;
  private dbIndex = ANY_DATABASE;
  private stampedSeconds = 0;
  private hasUnsynced = false;
  private lastSyncSeconds: number;
  private postponedSinceSeconds: number | undefined;
  /** Those on the background thread, with the replication offset that each will have made safe. */
  private readonly syncs = new Queue<{ doneNs: number; offset: number }>();
  private syncsDoneNs = -Infinity;
  private syncedOffset = 0;

  constructor(
    private readonly server: Server,
    private readonly currentOffset: () => number,
  ) {
    this.lastSyncSeconds = this.nowSeconds;
  }

  get isSyncing(): boolean {
    return this.syncsDoneNs > this.server.host.nowNs();
  }

  /** Cron keeps this clock going when no commands come. */
  private get nowSeconds(): number {
    return Math.floor(this.server.nowMs / 1000);
  }

  /** The replication offset up to which writes would survive a power cut. */
  durableOffset(): number {
    const { syncs } = this;
    while ((syncs.peek()?.doneNs ?? Infinity) <= this.server.host.nowNs()) {
      this.syncedOffset = syncs.shift()?.offset ?? 0;
    }
    // The offset also grows by what the AOF never sees, such as the master's pings.
    if (syncs.length === 0 && !this.hasUnsynced && this.buffer === '')
      this.syncedOffset = this.currentOffset();
    return this.syncedOffset;
  }

  add(command: Bytes, dbIndex: number): void {
    if (this.path === undefined) return;
    if (this.server.config.values['aof-timestamp-enabled'] && this.stampedSeconds < this.nowSeconds) {
      this.stampedSeconds = this.nowSeconds;
      this.buffer += timestampLine(this.server);
    }
    if (dbIndex !== ANY_DATABASE && dbIndex !== this.dbIndex) {
      this.dbIndex = dbIndex;
      this.buffer += encodeCommand(['SELECT', String(dbIndex)]);
    }
    this.buffer += command;
  }

  /** Goes on in another file, leaving the old one to be synced in the background. */
  open(path: Bytes): void {
    if (this.path !== undefined) {
      this.write();
      this.syncInBackground();
    }
    this.path = path;
    this.dbIndex = ANY_DATABASE;
    this.stampedSeconds = 0;
    this.server.host.files.append(path, '');
  }

  /** Returns when all is on the disk. */
  close(): void {
    this.write();
    if (this.path !== undefined) this.syncNow();
    this.path = undefined;
  }

  /** Runs before replies leave. */
  flush(): void {
    if (this.buffer === '' && !this.hasUnsynced) return;
    const { server } = this;
    const { appendfsync: policy, 'no-appendfsync-on-rewrite': sparesChild } = server.config.values;
    if (policy === 'everysec' && this.buffer !== '' && this.isSyncing && this.canPostpone()) return;
    this.write();
    if (sparesChild && server.hasChild) return;
    if (policy === 'always') server.hooks.latencySampled.emit('aof-fsync-always', this.syncNow());
    else if (policy === 'everysec' && this.nowSeconds > this.lastSyncSeconds && !this.isSyncing) {
      this.syncInBackground();
    }
  }

  /** The kernel makes a write wait for a sync of the same file. That is how a slow disk stops Redis. */
  write(): void {
    const { buffer, path } = this;
    if (buffer === '' || path === undefined) return;
    const { host, hooks, hasChild } = this.server;
    const startNs = host.nowNs();
    const event = this.isSyncing
      ? 'aof-write-pending-fsync'
      : hasChild
        ? 'aof-write-active-child'
        : 'aof-write-alone';
    if (this.isSyncing) host.stall(this.syncsDoneNs - startNs);
    host.work(PersistenceCost.fileWrite + buffer.length * PersistenceCost.fileByte);
    host.files.append(path, buffer);
    hooks.latencySampled.emit(event, host.nowNs() - startNs);
    hooks.latencySampled.emit('aof-write', host.nowNs() - startNs);
    this.buffer = '';
    this.hasUnsynced = true;
    this.postponedSinceSeconds = undefined;
  }

  private canPostpone(): boolean {
    this.postponedSinceSeconds ??= this.nowSeconds;
    if (this.nowSeconds - this.postponedSinceSeconds < LONGEST_POSTPONEMENT_SECONDS) return true;
    this.delayedSyncCount++;
    this.server.log(
      'Asynchronous AOF fsync is taking too long (disk is busy?). Writing the AOF buffer without waiting ' +
        'for fsync to complete, this may slow down Redis.',
    );
    return false;
  }

  /** Returns how long it took. */
  private syncNow(): number {
    this.syncInBackground();
    const { host } = this.server;
    const durationNs = this.syncsDoneNs - host.nowNs();
    host.stall(durationNs);
    return durationNs;
  }

  private syncInBackground(): void {
    const { host } = this.server;
    this.syncsDoneNs = Math.max(this.syncsDoneNs, host.nowNs() + host.files.sync(this.path ?? ''));
    this.syncs.push({ doneNs: this.syncsDoneNs, offset: this.currentOffset() });
    this.lastSyncSeconds = this.nowSeconds;
    this.hasUnsynced = false;
  }
}
