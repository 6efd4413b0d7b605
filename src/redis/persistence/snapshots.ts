import type { Server } from '../server/server.ts';
import { type Capture, captureSnapshot, writeInForeground } from './capture.ts';
import { type Child, fileSink, type Sink } from './child.ts';
import { Fork } from './fork.ts';
import type { ReplicationInfo } from './rdb/format.ts';
import type { Contents } from './rdb/write-snapshot.ts';

export interface SnapshotRequest {
  readonly contents?: Contents;
  /** On the cron tick that finds the child gone. */
  onDone?(isOk: boolean): void;
}

/** Saving RDB files: on request, by the save rules, and for replicas. */
export class Snapshots {
  /** Replication says here where its stream stands. */
  replicationInfo: () => ReplicationInfo | undefined = () => undefined;
  /** BGSAVE SCHEDULE is waiting for the other child to go. */
  isScheduled = false;
  lastSaveSeconds: number;
  lastDurationSeconds = -1;
  saveCount = 0;
  private savedChangeCount = 0;
  private readonly fork: Fork;

  constructor(private readonly server: Server) {
    this.fork = server.part(Fork);
    this.lastSaveSeconds = this.nowSeconds;
    server.hooks.cron.on(() => server.hasChild || this.saveIfDue());
    server.hooks.wiped.on(() => this.saveAfterFlush());
    server.hooks.statsReset.on(() => (this.saveCount = 0));
  }

  get unsavedChanges(): number {
    return this.server.changeCount - this.savedChangeCount;
  }

  get child(): Child | undefined {
    return this.fork.child?.kind === 'rdb' ? this.fork.child : undefined;
  }

  private get nowSeconds(): number {
    return Math.floor(this.server.host.wallMs() / 1000);
  }

  /** On the main thread. */
  save(): void {
    const { server } = this;
    writeInForeground(server, server.config.values.dbfilename, this.capture());
    server.log('DB saved on disk');
    this.forgetChanges();
    this.lastSaveSeconds = this.nowSeconds;
  }

  forgetChanges(): void {
    this.savedChangeCount = this.server.changeCount;
  }

  saveInBackground(request: SnapshotRequest = {}): Child {
    const { server } = this;
    const { changeCount } = server;
    const sink = fileSink(
      server.host.files,
      `temp-${this.fork.nextPid}.rdb`,
      server.config.values.dbfilename,
      () => server.log('DB saved on disk'),
    );
    const child = this.start(sink, request, (isOk) => {
      if (!isOk) return server.warn('Background saving terminated by signal 10');
      server.log('Background saving terminated with success');
      this.savedChangeCount = Math.max(this.savedChangeCount, changeCount);
      this.lastSaveSeconds = this.nowSeconds;
    });
    this.saveCount++;
    server.log(`Background saving started by pid ${child.pid}`);
    return child;
  }

  /** For a diskless sync. */
  stream(sink: Sink, request: SnapshotRequest = {}): Child {
    const { server } = this;
    const child = this.start(sink, request, (isOk) => {
      if (isOk) server.log('Background RDB transfer terminated with success');
      else server.warn('Background transfer terminated by signal 10');
    });
    server.log(`Background RDB transfer started by pid ${child.pid}`);
    return child;
  }

  private capture(contents?: Contents): Capture {
    return captureSnapshot(this.server, { contents, replication: this.replicationInfo() });
  }

  private start(sink: Sink, request: SnapshotRequest, report: (isOk: boolean) => void): Child {
    const startSeconds = this.nowSeconds;
    return this.fork.start('rdb', this.capture(request.contents), sink, (isOk) => {
      report(isOk);
      this.lastDurationSeconds = this.nowSeconds - startSeconds;
      request.onDone?.(isOk);
    });
  }

  /** After FLUSHALL, so that a restart does not bring the keys back. */
  private saveAfterFlush(): void {
    this.child?.kill();
    if (this.server.config.values.save.length > 0) this.save();
  }

  private saveIfDue(): void {
    const { server, unsavedChanges } = this;
    const elapsedSeconds = Math.floor(server.nowMs / 1000) - this.lastSaveSeconds;
    for (const { changes, seconds } of server.config.values.save) {
      if (unsavedChanges < changes || elapsedSeconds <= seconds) continue;
      server.log(`${changes} changes in ${seconds} seconds. Saving...`);
      this.saveInBackground();
      return;
    }
    if (!this.isScheduled) return;
    this.isScheduled = false;
    this.saveInBackground();
  }
}
