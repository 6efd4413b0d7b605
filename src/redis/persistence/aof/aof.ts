import { Signal } from '../../../sim/signal.ts';
import type { Server } from '../../server/server.ts';
import { type Capture, captureOf, captureSnapshot, writeInForeground } from '../capture.ts';
import { type Child, fileSink } from '../child.ts';
import { Fork } from '../fork.ts';
import { Appender } from './appender.ts';
import { datasetAsCommands } from './dataset-commands.ts';
import { AofDirectory } from './directory.ts';

/** The append-only file: turning it on and off, and rewriting it. */
export class Aof {
  /** While `starting`, the first rewrite is not done, and a restart would find none of it. */
  state: 'off' | 'starting' | 'on' = 'off';
  /** Replication says here where its stream stands. */
  replicationOffset: () => number = () => 0;
  /** What WAITAOF goes by. It is -1 unless the AOF is on. */
  fsyncedOffset = -1;
  readonly fsynced = new Signal();
  readonly directory: AofDirectory;
  readonly appender: Appender;
  isRewriteScheduled = false;
  rewriteCount = 0;
  lastRewriteSeconds = -1;
  /** The size after the last rewrite, which growth is measured against. */
  baseSizeBytes = 0;
  private readonly fork: Fork;
  private listeners: (() => void)[] = [];

  constructor(private readonly server: Server) {
    this.fork = server.part(Fork);
    this.directory = new AofDirectory(server);
    this.appender = new Appender(server, () => this.replicationOffset());
    server.config.onChange('appendonly', (isWanted) => (isWanted ? this.startIfEnabled() : this.stop()));
    server.hooks.cron.on(() => server.hasChild || this.rewriteIfDue());
    server.hooks.statsReset.on(() => (this.rewriteCount = this.appender.delayedSyncCount = 0));
    server.memory.track('aofBuffer', () => this.appender.buffer.length);
  }

  get isOn(): boolean {
    return this.state !== 'off';
  }

  get child(): Child | undefined {
    return this.fork.child?.kind === 'aof' ? this.fork.child : undefined;
  }

  get sizeBytes(): number {
    return this.directory.files.reduce((total, file) => total + this.directory.sizeOf(file), 0);
  }

  /** Once the data is loaded at start-up: goes on with the files that are there, or makes them. */
  openAtStart(): void {
    const { server, directory } = this;
    if (directory.files.length === 0) {
      const name = directory.addBase(server.config.values['aof-use-rdb-preamble']);
      writeInForeground(server, directory.pathOf(name), this.capture());
      server.log(`Creating AOF base file ${name} on server start`);
    }
    const last = directory.manifest.increments.at(-1);
    const name = last?.name ?? directory.addIncrement();
    this.appender.open(directory.pathOf(name));
    if (!last) directory.writeManifest();
    server.log(`${last ? 'Opening' : 'Creating'} AOF incr file ${name} on server start`);
    this.baseSizeBytes = directory.sizeOf(directory.manifest.base);
    this.enter('on');
  }

  /** On a running server, whose data first has to be rewritten as a base. */
  startIfEnabled(): void {
    const { server } = this;
    if (this.isOn || !server.config.values.appendonly) return;
    this.enter('starting');
    const isOtherChild = server.hasChild && !this.child;
    if (isOtherChild || server.currentClient?.mustNotWait || server.isLoading) {
      const reason =
        isOtherChild || server.isLoading
          ? 'but there is already another background operation'
          : 'during a transaction';
      server.log(`AOF was enabled ${reason}. An AOF background was scheduled to start when possible.`);
      this.killRewrite();
      this.isRewriteScheduled = true;
      return;
    }
    if (this.child) {
      server.log(
        'AOF was enabled but there is already an AOF rewriting in background. Stopping background AOF and starting a rewrite now.',
      );
      this.killRewrite();
    }
    this.rewrite();
  }

  stop(): void {
    if (!this.isOn) return;
    this.appender.close();
    this.killRewrite();
    for (const stopListening of this.listeners.splice(0)) stopListening();
    this.state = 'off';
    this.fsyncedOffset = -1;
    this.isRewriteScheduled = false;
  }

  /** Returns false when leaving now would lose the dataset. */
  closeForExit(isForced: boolean): boolean {
    const { server } = this;
    if (this.child && this.state === 'starting') {
      server.warn(isForced ? 'Writing initial AOF. Exit anyway.' : "Writing initial AOF, can't exit.");
      if (!isForced) return false;
    }
    if (this.child) server.warn('There is a child rewriting the AOF. Killing it!');
    this.killRewrite();
    if (this.isOn) server.log('Calling fsync() on the AOF file.');
    this.stop();
    return true;
  }

  /** A child writes a new base, while what happens meanwhile goes to a new incremental file. */
  rewrite(): void {
    const { server, fork } = this;
    if (this.isOn) this.openIncrement();
    const pid = fork.nextPid;
    const isRdb = server.config.values['aof-use-rdb-preamble'];
    const name = `temp-rewriteaof-bg-${pid}.aof`;
    const sink = fileSink(server.host.files, `temp-rewriteaof-${pid}.aof`, name, () =>
      server.log(`Successfully created the temporary AOF base file ${name}`),
    );
    const { startedMs } = fork.start('aof', this.capture(), sink, () => {
      this.installBase(name, isRdb);
      this.lastRewriteSeconds = Math.floor(server.nowMs / 1000) - Math.floor(startedMs / 1000);
    });
    this.rewriteCount++;
    this.isRewriteScheduled = false;
    server.log(`Background append only file rewriting started by pid ${pid}`);
  }

  private enter(state: 'starting' | 'on'): void {
    const { server, appender } = this;
    this.state = state;
    if (this.listeners.length > 0) return;
    this.listeners = [
      server.hooks.propagated.on((command, dbIndex, audience) => {
        if (audience !== 'replicas') appender.add(command, dbIndex);
      }),
      server.hooks.beforeReplies.on(() => this.flush()),
    ];
  }

  private flush(): void {
    this.appender.flush();
    const offset = this.appender.durableOffset();
    if (this.state !== 'on' || offset === this.fsyncedOffset) return;
    this.fsyncedOffset = offset;
    this.fsynced.emit();
  }

  private capture(): Capture {
    const { server } = this;
    return server.config.values['aof-use-rdb-preamble']
      ? captureSnapshot(server, { isAofBase: true })
      : captureOf(server, datasetAsCommands(server));
  }

  private openIncrement(): void {
    const { directory, server } = this;
    const name = this.state === 'on' ? directory.addIncrement() : directory.temporaryIncrement;
    server.host.files.remove(directory.pathOf(name));
    this.appender.open(directory.pathOf(name));
    if (this.state === 'on') directory.writeManifest();
    server.log(`Creating AOF incr file ${name} on background rewrite`);
  }

  private installBase(temporaryName: string, isRdb: boolean): void {
    const { server, directory } = this;
    const { files } = server.host;
    server.log('Background AOF rewrite terminated with success');
    const name = directory.addBase(isRdb);
    files.rename(temporaryName, directory.pathOf(name));
    server.log(`Successfully renamed the temporary AOF base file ${temporaryName} into ${name}`);
    if (this.state === 'starting') {
      const increment = directory.addIncrement();
      this.appender.path = directory.pathOf(increment);
      files.rename(directory.pathOf(directory.temporaryIncrement), this.appender.path);
      server.log(
        `Successfully renamed the temporary AOF incr file ${directory.temporaryIncrement} into ${increment}`,
      );
      this.enter('on');
    }
    directory.retireIncrements(this.isOn);
    directory.writeManifest();
    directory.removeHistory();
    this.baseSizeBytes = this.sizeBytes;
    server.log('Background AOF rewrite finished successfully');
  }

  private killRewrite(): void {
    const { child, server } = this;
    if (!child) return;
    server.log(`Killing running AOF rewrite child: ${child.pid}`);
    this.fork.abandon();
    server.host.files.remove(`temp-rewriteaof-bg-${child.pid}.aof`);
  }

  private rewriteIfDue(): void {
    if (this.isRewriteScheduled) return this.rewrite();
    if (this.state !== 'on') return;
    const { server, sizeBytes } = this;
    const { 'auto-aof-rewrite-percentage': percentage, 'auto-aof-rewrite-min-size': leastBytes } =
      server.config.values;
    const growth = Math.floor((sizeBytes * 100) / (this.baseSizeBytes || 1)) - 100;
    if (percentage === 0 || sizeBytes <= leastBytes || growth < percentage) return;
    server.log(`Starting automatic rewriting of AOF on ${growth}% growth`);
    this.rewrite();
  }
}
