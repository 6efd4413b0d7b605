import { tryWriting } from '../../../sim/file-error.ts';
import { secondsSince } from '../../server/seconds.ts';
import type { Server } from '../../server/server.ts';
import { type Capture, captureOf, captureSnapshot } from '../capture.ts';
import { type Child, fileSink } from '../child.ts';
import { type FileFailure, type FileStep, removeIfPossible } from '../files.ts';
import { Fork } from '../fork.ts';
import type { Aof } from './aof.ts';
import { datasetAsCommands } from './dataset-commands.ts';

const FAILURES_BEFORE_WAITING = 3;
const LONGEST_WAIT_MINUTES = 60;
const BASE_FAILURES: Record<FileStep, string> = {
  open: 'Opening the temp file for AOF rewrite in rewriteAppendOnlyFile()',
  write: 'Write error writing append only file on disk',
  rename: 'Error moving temp append only file on the final destination',
};

const temporaryBaseOf = (pid: number): string => `temp-rewriteaof-bg-${pid}.aof`;

export function logBaseFailure(server: Server, { step, error }: FileFailure): void {
  server.warn(`${BASE_FAILURES[step]}: ${error.message}`);
}

export function captureBase(server: Server): Capture {
  return server.config.values['aof-use-rdb-preamble']
    ? captureSnapshot(server, { isAofBase: true })
    : captureOf(server, datasetAsCommands(server));
}

/** In a rewrite a child writes a new base, while what happens meanwhile goes to a new incremental file. */
export class Rewrites {
  isScheduled = false;
  count = 0;
  status: 'ok' | 'err' = 'ok';
  /** How many rewrites in a row have failed. */
  failureCount = 0;
  lastDurationSeconds = -1;
  /** The size after the last one, which growth is measured against. */
  baseSizeBytes = 0;
  private backOff: { minutes: number; untilSeconds: number; isOver: boolean } | undefined;
  private readonly fork: Fork;

  constructor(
    private readonly server: Server,
    private readonly aof: Aof,
  ) {
    this.fork = server.part(Fork);
    server.hooks.cron.on(() => server.hasChild || this.startIfDue());
  }

  get child(): Child | undefined {
    return this.fork.child?.kind === 'aof' ? this.fork.child : undefined;
  }

  /** Returns false, having logged why, if its folder or its incremental file cannot be made. */
  start(): boolean {
    const { server, fork, aof } = this;
    if (!aof.directory.makeFolder() || (aof.isOn && !this.openIncrement())) {
      this.status = 'err';
      return false;
    }
    const pid = fork.nextPid;
    const isRdb = server.config.values['aof-use-rdb-preamble'];
    const name = temporaryBaseOf(pid);
    const sink = fileSink(server.host.files, {
      temporaryName: `temp-rewriteaof-${pid}.aof`,
      name,
      onCommit: () => server.log(`Successfully created the temporary AOF base file ${name}`),
      onFailure: (failure) => logBaseFailure(server, failure),
    });
    const { startedMs } = fork.start('aof', captureBase(server), sink, (outcome) => {
      if (outcome === 'failed') server.warn('Background AOF rewrite terminated with error');
      if (outcome === 'killed') server.warn('Background AOF rewrite terminated by signal 9');
      if (outcome !== 'success' || !this.installBase(name, isRdb)) this.onFailed(name);
      this.lastDurationSeconds = secondsSince(server, startedMs);
    });
    this.count++;
    this.isScheduled = false;
    server.log(`Background append only file rewriting started by pid ${pid}`);
    return true;
  }

  kill(): void {
    const { child, server } = this;
    if (!child) return;
    server.log(`Killing running AOF rewrite child: ${child.pid}`);
    this.fork.abandon();
    removeIfPossible(server.host.files, temporaryBaseOf(child.pid));
  }

  private openIncrement(): boolean {
    const { directory, appender, state } = this.aof;
    let name = directory.temporaryIncrement;
    const create = (): boolean => directory.open(name, { isEmptied: true });
    const createListed = (): boolean => {
      name = directory.addIncrement();
      return create();
    };
    appender.write();
    if (!(state === 'on' ? directory.changeManifest(createListed) : create())) return false;
    appender.open(directory.pathOf(name));
    this.server.log(`Creating AOF incr file ${name} on background rewrite`);
    return true;
  }

  private installBase(temporaryName: string, isRdb: boolean): boolean {
    const { server, aof } = this;
    const { directory } = aof;
    const moved: string[] = [];
    const move = (kind: 'base' | 'incr', from: string, name: string): boolean => {
      const to = directory.pathOf(name);
      const error = tryWriting(() => server.host.files.rename(from, to));
      if (error) {
        server.warn(
          `Error trying to rename the temporary AOF ${kind} file ${from} into ${to}: ${error.message}`,
        );
        return false;
      }
      moved.push(to);
      server.log(
        `Successfully renamed the temporary AOF ${kind} file ${from.split('/').at(-1)} into ${name}`,
      );
      return true;
    };
    const isFirst = aof.state === 'starting';
    server.log('Background AOF rewrite terminated with success');
    const isInstalled = directory.changeManifest(() => {
      if (!move('base', temporaryName, directory.addBase(isRdb))) return false;
      if (isFirst && !move('incr', directory.pathOf(directory.temporaryIncrement), directory.addIncrement()))
        return false;
      directory.retireIncrements(aof.isOn);
      return true;
    });
    if (!isInstalled) {
      for (const path of moved) removeIfPossible(server.host.files, path);
      return false;
    }
    if (isFirst) {
      aof.appender.path = moved.at(-1);
      aof.state = 'on';
    }
    directory.removeHistory();
    this.baseSizeBytes = aof.sizeBytes;
    this.status = 'ok';
    this.failureCount = 0;
    server.log('Background AOF rewrite finished successfully');
    return true;
  }

  private onFailed(temporaryName: string): void {
    const { files } = this.server.host;
    const { appender, directory, state } = this.aof;
    this.status = 'err';
    this.failureCount++;
    removeIfPossible(files, temporaryName);
    if (state !== 'starting') return;
    // The AOF cannot come on without a base. The next attempt's base will hold the writes made so far.
    appender.close();
    removeIfPossible(files, directory.pathOf(directory.temporaryIncrement));
    this.isScheduled = true;
  }

  /** Every attempt leaves one more incremental file, so after a few failures each waits twice as long. */
  private mustWait(): boolean {
    const { server, backOff } = this;
    const nowSeconds = Math.floor(server.nowMs / 1000);
    if (this.failureCount < FAILURES_BEFORE_WAITING) {
      this.backOff = undefined;
      return false;
    }
    if (backOff && !backOff.isOver) {
      backOff.isOver = nowSeconds >= backOff.untilSeconds;
      return !backOff.isOver;
    }
    const minutes = Math.min(LONGEST_WAIT_MINUTES, backOff ? backOff.minutes * 2 : 1);
    this.backOff = { minutes, untilSeconds: nowSeconds + minutes * 60, isOver: false };
    server.warn(
      `Background AOF rewrite has repeatedly failed and triggered the limit, will retry in ${minutes} minutes`,
    );
    return true;
  }

  private startIfDue(): void {
    if (this.isScheduled && !this.mustWait()) this.start();
    else if (this.aof.state === 'on') this.startIfGrown();
  }

  private startIfGrown(): void {
    const { server } = this;
    const { sizeBytes } = this.aof;
    const { 'auto-aof-rewrite-percentage': percentage, 'auto-aof-rewrite-min-size': leastBytes } =
      server.config.values;
    const growth = Math.floor((sizeBytes * 100) / (this.baseSizeBytes || 1)) - 100;
    if (percentage === 0 || sizeBytes <= leastBytes || growth < percentage || this.mustWait()) return;
    server.log(`Starting automatic rewriting of AOF on ${growth}% growth`);
    this.start();
  }
}
