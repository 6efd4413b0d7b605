import { secondsSince } from '../../server/seconds.ts';
import type { Server } from '../../server/server.ts';
import { type Capture, captureOf, captureSnapshot } from '../capture.ts';
import { type Child, fileSink } from '../child.ts';
import { Fork } from '../fork.ts';
import type { Aof } from './aof.ts';
import { datasetAsCommands } from './dataset-commands.ts';

export function captureBase(server: Server): Capture {
  return server.config.values['aof-use-rdb-preamble']
    ? captureSnapshot(server, { isAofBase: true })
    : captureOf(server, datasetAsCommands(server));
}

/** In a rewrite a child writes a new base, while what happens meanwhile goes to a new incremental file. */
export class Rewrites {
  isScheduled = false;
  count = 0;
  lastDurationSeconds = -1;
  /** The size after the last one, which growth is measured against. */
  baseSizeBytes = 0;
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

  start(): void {
    const { server, fork } = this;
    if (this.aof.isOn) this.openIncrement();
    const pid = fork.nextPid;
    const isRdb = server.config.values['aof-use-rdb-preamble'];
    const name = `temp-rewriteaof-bg-${pid}.aof`;
    const sink = fileSink(server.host.files, `temp-rewriteaof-${pid}.aof`, name, () =>
      server.log(`Successfully created the temporary AOF base file ${name}`),
    );
    const { startedMs } = fork.start('aof', captureBase(server), sink, () => {
      this.installBase(name, isRdb);
      this.lastDurationSeconds = secondsSince(server, startedMs);
    });
    this.count++;
    this.isScheduled = false;
    server.log(`Background append only file rewriting started by pid ${pid}`);
  }

  kill(): void {
    const { child, server } = this;
    if (!child) return;
    server.log(`Killing running AOF rewrite child: ${child.pid}`);
    this.fork.abandon();
    server.host.files.remove(`temp-rewriteaof-bg-${child.pid}.aof`);
  }

  private openIncrement(): void {
    const { server } = this;
    const { directory } = this.aof;
    const name = this.aof.state === 'on' ? directory.addIncrement() : directory.temporaryIncrement;
    server.host.files.remove(directory.pathOf(name));
    this.aof.appender.open(directory.pathOf(name));
    if (this.aof.state === 'on') directory.writeManifest();
    server.log(`Creating AOF incr file ${name} on background rewrite`);
  }

  private installBase(temporaryName: string, isRdb: boolean): void {
    const { server } = this;
    const { directory } = this.aof;
    const { files } = server.host;
    server.log('Background AOF rewrite terminated with success');
    const name = directory.addBase(isRdb);
    files.rename(temporaryName, directory.pathOf(name));
    server.log(`Successfully renamed the temporary AOF base file ${temporaryName} into ${name}`);
    if (this.aof.state === 'starting') {
      const increment = directory.addIncrement();
      this.aof.appender.path = directory.pathOf(increment);
      files.rename(directory.pathOf(directory.temporaryIncrement), this.aof.appender.path);
      server.log(
        `Successfully renamed the temporary AOF incr file ${directory.temporaryIncrement} into ${increment}`,
      );
      this.aof.state = 'on';
    }
    directory.retireIncrements(this.aof.isOn);
    directory.writeManifest();
    directory.removeHistory();
    this.baseSizeBytes = this.aof.sizeBytes;
    server.log('Background AOF rewrite finished successfully');
  }

  private startIfDue(): void {
    if (this.isScheduled) return this.start();
    if (this.aof.state !== 'on') return;
    const { server } = this;
    const { sizeBytes } = this.aof;
    const { 'auto-aof-rewrite-percentage': percentage, 'auto-aof-rewrite-min-size': leastBytes } =
      server.config.values;
    const growth = Math.floor((sizeBytes * 100) / (this.baseSizeBytes || 1)) - 100;
    if (percentage === 0 || sizeBytes <= leastBytes || growth < percentage) return;
    server.log(`Starting automatic rewriting of AOF on ${growth}% growth`);
    this.start();
  }
}
