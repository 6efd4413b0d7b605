import type { Bytes } from '../../sim/bytes.ts';
import type { Timer } from '../../sim/host.ts';
import { SECOND } from '../../sim/time.ts';
import { Aof } from '../persistence/aof/aof.ts';
import { Fork } from '../persistence/fork.ts';
import { type Load, Loading } from '../persistence/loading.ts';
import { secondsSince } from '../server/seconds.ts';
import type { Server } from '../server/server.ts';
import { History } from './history.ts';
import { Replicas } from './replicas.ts';
import { keepsNoFiles } from './sync-files.ts';
import { hasTimedOut } from './timeout.ts';

/** The link that the snapshot comes by. */
export interface Source {
  lastHeardMs(): number;
  /** Tells the master that the replica is busy and not dead. */
  keepAlive(): void;
  onFailed(): void;
}

/**
 * Puts a master's snapshot in place of the replica's data. By default it goes to disk first, and
 * the old data serves until all of it has come. Under `repl-diskless-load` the load starts with the
 * first byte, and only `swapdb` keeps the old data for the case that the link breaks.
 */
export class Installation {
  readonly isDiskless: boolean;
  private readonly swaps: boolean;
  private readonly tempName: string;
  private readonly pieces: Bytes[] = [];
  private load: Load | undefined;
  /** The cron does not run during a load. */
  private readonly watchdog: Timer;
  private keptAliveMs = 0;

  constructor(
    private readonly server: Server,
    private readonly masterId: string | undefined,
    private readonly source: Source,
  ) {
    const { host } = server;
    const mode = server.config.values['repl-diskless-load'];
    this.swaps = mode === 'swapdb';
    this.isDiskless = this.swaps || (mode === 'on-empty-db' && server.databases.every((db) => db.size === 0));
    this.tempName = `temp-${Math.floor(host.wallMs() / 1000)}.${host.pid}.rdb`;
    this.watchdog = host.timer(() => this.watch());
    if (!this.isDiskless) host.files.write(this.tempName, '');
  }

  open(): void {
    if (!this.isDiskless) return;
    this.beginLoad();
    this.watch();
  }

  add(bytes: Bytes): void {
    this.server.stats.countInput(bytes.length, true);
    if (this.isDiskless) this.pieces.push(bytes);
    else this.server.host.files.append(this.tempName, bytes);
  }

  /** All of it has come. The callback gets the database that the stream has selected. */
  finish(onLoaded: (dbIndex: number) => void): void {
    this.watchdog.stop();
    const load = this.load ?? this.beginLoad();
    load.readSnapshot(this.isDiskless ? this.pieces.join('') : this.keepFile(), {
      onProgress: () => this.keepAlive(),
      onDone: (result) => {
        this.load = undefined;
        if (!result) return this.fail();
        if (this.swaps) this.noteSwap();
        this.removeFileIfUnwanted();
        onLoaded(result.replication?.dbIndex ?? 0);
      },
    });
  }

  fail(): void {
    const { server } = this;
    const place = this.isDiskless ? 'socket' : 'disk';
    server.warn(`Failed trying to load the MASTER synchronization DB from ${place}, check server logs.`);
    this.source.onFailed();
    if (this.swaps) server.log('MASTER <-> REPLICA sync: Discarding temporary DB in background');
    this.removeFileIfUnwanted();
  }

  cancel(): void {
    this.watchdog.stop();
    this.load?.cancel();
    this.load = undefined;
    this.server.host.files.remove(this.tempName);
  }

  private beginLoad(): Load {
    const { server, swaps } = this;
    server.part(Aof).stop();
    this.killSnapshotChild();
    // Old data of the same history is merely stale, so it may be read meanwhile.
    const servesReads = swaps && server.part(History).id === this.masterId;
    this.load = server.part(Loading).begin({ swaps, servesReads });
    if (!swaps) {
      this.breakWithPast();
      server.log('MASTER <-> REPLICA sync: Flushing old data');
      this.load.flush(server.config.values['replica-lazy-flush']);
    }
    server.log('MASTER <-> REPLICA sync: Loading DB in memory');
    return this.load;
  }

  private killSnapshotChild(): void {
    const { child } = this.server.part(Fork);
    if (child?.kind !== 'rdb') return;
    if (!this.isDiskless) {
      this.server.log(
        'Replica is about to load the RDB file received from the master, but there is a pending RDB child ' +
          `running. Killing process ${child.pid} and removing its temp file to avoid any race`,
      );
    }
    child.kill();
  }

  /** Nothing that stood for the old data holds any more. */
  private breakWithPast(): void {
    const history = this.server.part(History);
    history.forgetMaster();
    this.server.part(Replicas).disconnectAll();
    history.dropBacklog();
  }

  private noteSwap(): void {
    this.breakWithPast();
    this.server.log('MASTER <-> REPLICA sync: Swapping active DB with loaded DB');
    this.server.log('MASTER <-> REPLICA sync: Discarding old DB in background');
  }

  private keepFile(): Bytes {
    const { host, config } = this.server;
    host.stall(host.files.sync(this.tempName));
    host.files.rename(this.tempName, config.values.dbfilename);
    return host.files.read(config.values.dbfilename) ?? '';
  }

  private removeFileIfUnwanted(): void {
    const { server } = this;
    if (this.isDiskless || !keepsNoFiles(server)) return;
    server.log('Removing the RDB file obtained from the master. This replica has persistence disabled');
    server.host.files.remove(server.config.values.dbfilename);
  }

  private keepAlive(): void {
    if (secondsSince(this.server, this.keptAliveMs) === 0) return;
    this.keptAliveMs = this.server.host.wallMs();
    this.source.keepAlive();
  }

  private watch(): void {
    if (hasTimedOut(this.server, this.source.lastHeardMs())) this.fail();
    else this.watchdog.start(SECOND);
  }
}
