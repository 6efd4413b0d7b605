import { type Bytes, detached } from '../../sim/bytes.ts';
import type { Scheduler } from '../../sim/scheduler.ts';
import { nsToMs } from '../../sim/time.ts';
import { Eviction } from '../../redis/eviction/eviction.ts';
import type { Client } from '../../redis/server/client.ts';
import type { Server } from '../../redis/server/server.ts';
import { Track } from '../history/track.ts';
import type { RedisNode } from '../world/redis-node.ts';
import { capacityOf, type Census, censusOf } from './census.ts';
import { type ChoiceSeen, type MeasuredKey, type PoolEntry, PoolReader } from './pool.ts';
import type { ScanReads } from './scans.ts';
import { type Hits, Scoreboard } from './scoreboard.ts';
import { labelOf, Shelf, type ShelfSnapshot } from './shelf.ts';

/** All that is drawn of a running server at one instant. */
export interface Contents {
  census: Census;
  shelf: ShelfSnapshot;
  /** The candidates that it remembers, best victim first. */
  pool: PoolEntry[];
  /** The last since it was started, flushed or set up anew. */
  lastEvicted: MeasuredKey | undefined;
  /** Keys that have not been used since the policy changed to or from LFU. Redis misreads their usage bits. */
  misreadCount: number;
}

export interface Observation {
  atMs: number;
  /** Undefined while the server is down. */
  contents: Contents | undefined;
  isFrozen: boolean;
  /** Goes up at each start, flush and change of settings. What happened before no longer describes the server. */
  generation: number;
  hits: Hits;
}

/** Told of a server's every command and eviction, so it must be quick to ignore them. */
export interface WatchListener {
  /** After the command has run. */
  onCommand(watch: EvictionWatch, args: readonly Bytes[]): void;
  /** Just before the victim goes. */
  onEvicting(watch: EvictionWatch, victim: MeasuredKey, describe: () => ChoiceSeen): void;
}

const OBSERVATIONS_KEPT = 600;
const SCORES_KEPT = 2000;
const SETTINGS = ['maxmemory', 'maxmemory-policy', 'maxmemory-samples'] as const;
/** Redis does not count these as a use of their key. */
const ONLY_LOOKS = /^(exists|type|p?ttl|p?expiretime|watch|(object|memory)\|.*)$/;
/** A scan's miss is filled within milliseconds, or never. */
const MOST_UNFILLED = 1000;

/** Database 0 of one server under `maxmemory`, through its restarts. It touches no key. */
export class EvictionWatch {
  readonly observations = new Track<Observation>(OBSERVATIONS_KEPT, (each) => this.turningPoints.has(each));
  readonly scores = new Track<{ atMs: number; hits: Hits }>(SCORES_KEPT);
  readonly shelf = new Shelf();
  /** In the whole run. */
  evictedCount = 0;
  private readonly turningPoints = new WeakSet<Observation>();
  private readonly scoreboard = new Scoreboard();
  private readonly missedByScan = new Set<Bytes>();
  private misread = new Set<Bytes>();
  private generation = 0;
  private lastEvicted: Contents['lastEvicted'];
  private attached: { node: RedisNode; server: Server; pool: PoolReader } | undefined;

  constructor(
    readonly name: string,
    private readonly scheduler: Scheduler,
    private readonly scans: ScanReads,
    private readonly listener: WatchListener,
  ) {}

  private get nowMs(): number {
    return nsToMs(this.scheduler.nowNs);
  }

  /** While the server evicts: the command that is about to run, with its key. A timer's evictions have none. */
  get waitingCommand(): string | undefined {
    const { server } = this.attached ?? {};
    const [name, key = ''] = server?.currentClient?.args ?? [];
    return name && labelOf(/^\S{1,24}$/.test(key) ? `${name} ${key}` : name);
  }

  attach(node: RedisNode, server: Server): void {
    if (server === this.attached?.server) return;
    const pool = new PoolReader(server);
    this.attached = { node, server, pool };
    const { hooks, config } = server;
    const keys = (): readonly Bytes[] => server.databases[0].keyspace.entries.keys;
    const startAfresh = (): void => {
      this.shelf.clear();
      this.misread.clear();
      this.scoreboard.empty();
      for (const key of keys()) this.shelf.add(key, false);
      this.beginGeneration();
    };
    startAfresh();
    hooks.flushed.on((db) => (db?.index ?? 0) === 0 && startAfresh());
    hooks.keyspaceExchanged.on((db) => db.index === 0 && startAfresh());
    hooks.keyAdded.on((db, { key }) => db.index === 0 && this.shelf.add(key, this.missedByScan.delete(key)));
    hooks.keyRemoved.on((db, { key }) => {
      if (db.index !== 0) return;
      this.shelf.remove(key);
      this.misread.delete(key);
    });
    hooks.commandCalled.on((client, command, args) => {
      if (client.db.index === 0 && !ONLY_LOOKS.test(command.fullName))
        for (const { index } of command.keysIn(args) ?? [])
          this.noteUse(server, client, args[index], command.fullName === 'get');
      this.listener.onCommand(this, args);
    });
    let { countsFrequency } = server.usage;
    config.onChange('maxmemory-policy', () => {
      if (countsFrequency === server.usage.countsFrequency) return;
      ({ countsFrequency } = server.usage);
      // Changing back makes those that were misread right again.
      this.misread = new Set(keys().filter((key) => !this.misread.has(key)));
    });
    for (const name of SETTINGS) config.onChange(name, () => this.beginGeneration());
    server.part(Eviction).chosen.on((choice) => {
      const victim = pool.victimOf(choice);
      this.listener.onEvicting(this, victim, () => pool.describe(choice));
      pool.follow(choice);
      this.lastEvicted = victim;
      this.evictedCount++;
    });
  }

  /** The server as it is now, without an entry in the journal. */
  look(): Observation {
    const { nowMs: atMs, generation, lastEvicted } = this;
    const hits = { ...this.scoreboard.hits };
    const { node, server, pool } = this.attached ?? {};
    if (!pool || !server || !node?.isUp || node.server !== server)
      return { atMs, contents: undefined, isFrozen: false, generation, hits };
    const census = censusOf(server);
    const shelf = this.shelf.snapshot(server, census, atMs);
    const contents = { census, shelf, pool: pool.entries, lastEvicted, misreadCount: this.misread.size };
    return { atMs, contents, isFrozen: Boolean(node.process?.isPaused), generation, hits };
  }

  observe(): Observation {
    const [before, observation] = [this.observations.last, this.look()];
    if (observation.generation !== before?.generation || !observation.contents !== !before.contents)
      this.turningPoints.add(observation);
    this.observations.add(observation);
    this.scores.add({ atMs: observation.atMs, hits: observation.hits });
    return observation;
  }

  private beginGeneration(): void {
    this.generation++;
    this.lastEvicted = undefined;
    this.observe();
  }

  private noteUse(server: Server, { link }: Client, key: Bytes, isLookUp: boolean): void {
    this.misread.delete(key);
    if (!isLookUp) return;
    const entry = server.databases[0].keyspace.entries.get(key);
    const kept = entry?.key ?? detached(key);
    const isScan = this.scans.take(link?.socket, key);
    this.scoreboard.note(kept, entry !== undefined, isScan, capacityOf(server));
    if (entry) return this.shelf.noteRead(key, this.nowMs, isScan);
    if (this.missedByScan.size >= MOST_UNFILLED) this.missedByScan.clear();
    if (isScan) this.missedByScan.add(kept);
    else this.missedByScan.delete(key);
  }
}
