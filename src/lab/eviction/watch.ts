import { type Bytes, detached } from '../../sim/bytes.ts';
import { LineUp } from '../../sim/line-up.ts';
import type { Scheduler } from '../../sim/scheduler.ts';
import { Signal } from '../../sim/signal.ts';
import { nsToMs } from '../../sim/time.ts';
import { Eviction } from '../../redis/eviction/eviction.ts';
import { type Choice, eligible } from '../../redis/eviction/victims.ts';
import type { Client } from '../../redis/server/client.ts';
import type { Server } from '../../redis/server/server.ts';
import { Track } from '../history/track.ts';
import type { RedisNode } from '../world/redis-node.ts';
import { capacityOf, type Census, censusOf } from './census.ts';
import { ChoiceDescriber, type ChoiceSeen } from './describer.ts';
import type { ScanReads } from './scans.ts';
import { type Hits, Scoreboard } from './scoreboard.ts';

export interface Evicted extends ChoiceSeen {
  atMs: number;
  generation: number;
}

export interface Observation {
  atMs: number;
  /** Undefined while the server is down. */
  census: Census | undefined;
  isFrozen: boolean;
  /** Goes up at each start, flush and change of settings. Evictions from before no longer describe the server. */
  generation: number;
  /** Of this generation. */
  lastEvictionMs: number | undefined;
  /** Keys that have not been used since the policy changed to or from LFU. Redis misreads their usage bits. */
  misreadCount: number;
  hits: Hits;
}

const EVICTIONS_KEPT = 4000;
const OBSERVATIONS_KEPT = 2000;
/** How far down the least recently used to look for a key that has an expiry. */
const DEEPEST_SEARCH = 2000;
const SETTINGS = ['maxmemory', 'maxmemory-policy', 'maxmemory-samples'] as const;
/** Redis does not count these as a use of their key. */
const ONLY_LOOKS = /^(exists|type|p?ttl|p?expiretime|watch|(object|memory)\|.*)$/;

/** Database 0 of one server under `maxmemory`, through its restarts. It touches no key. */
export class EvictionWatch {
  readonly evictions = new Track<Evicted>(EVICTIONS_KEPT);
  readonly observations = new Track<Observation>(OBSERVATIONS_KEPT, (each) => this.turningPoints.has(each));
  readonly added = new Signal();
  private readonly turningPoints = new WeakSet<Observation>();
  private readonly byLastUse = new LineUp<Bytes>();
  private readonly scoreboard = new Scoreboard();
  private misread = new Set<Bytes>();
  private generation = 0;
  private node: RedisNode | undefined;
  private server: Server | undefined;

  constructor(
    private readonly scheduler: Scheduler,
    private readonly scans: ScanReads,
  ) {}

  attach(node: RedisNode, server: Server): void {
    if (server === this.server) return;
    this.node = node;
    this.server = server;
    const { hooks, config } = server;
    const keys = (): readonly Bytes[] => server.databases[0].keyspace.entries.keys;
    const startAfresh = (): void => {
      this.byLastUse.clear();
      this.misread.clear();
      this.scoreboard.empty();
      for (const key of keys()) this.byLastUse.makeNewest(key);
      this.beginGeneration();
    };
    startAfresh();
    hooks.flushed.on((db) => (db?.index ?? 0) === 0 && startAfresh());
    hooks.keyAdded.on((db, { key }) => db.index === 0 && this.byLastUse.makeNewest(key));
    hooks.keyRemoved.on((db, { key }) => {
      if (db.index !== 0) return;
      this.byLastUse.delete(key);
      this.misread.delete(key);
    });
    hooks.commandCalled.on((client, command, args) => {
      if (client.db.index !== 0 || ONLY_LOOKS.test(command.fullName)) return;
      for (const { index } of command.keysIn(args) ?? [])
        this.noteUse(server, client, args[index], command.fullName === 'get');
    });
    let { countsFrequency } = server.usage;
    config.onChange('maxmemory-policy', () => {
      if (countsFrequency === server.usage.countsFrequency) return;
      ({ countsFrequency } = server.usage);
      // Changing back makes those that were misread right again.
      this.misread = new Set(keys().filter((key) => !this.misread.has(key)));
    });
    for (const name of SETTINGS) config.onChange(name, () => this.beginGeneration());
    const describer = new ChoiceDescriber(server);
    server.part(Eviction).chosen.on((choice) => {
      const seen = describer.describe(choice, this.leastRecentKey(server, choice));
      this.evictions.add({ ...seen, atMs: nsToMs(this.scheduler.nowNs), generation: this.generation });
      this.added.emit();
    });
  }

  observe(): void {
    const { node, server, generation } = this;
    const isRunning = server && node?.isUp && node.server === server;
    const [before, lastEviction] = [this.observations.last, this.evictions.last];
    const observation = {
      atMs: nsToMs(this.scheduler.nowNs),
      census: isRunning ? censusOf(server) : undefined,
      isFrozen: Boolean(isRunning && node.process?.isPaused),
      generation,
      lastEvictionMs: lastEviction?.generation === generation ? lastEviction.atMs : undefined,
      misreadCount: this.misread.size,
      hits: { ...this.scoreboard.hits },
    };
    if (generation !== before?.generation || !observation.census !== !before.census)
      this.turningPoints.add(observation);
    this.observations.add(observation);
  }

  private beginGeneration(): void {
    this.generation++;
    this.observe();
  }

  private noteUse(server: Server, { link }: Client, key: Bytes, isLookUp: boolean): void {
    const entry = server.databases[0].keyspace.entries.get(key);
    if (entry) this.byLastUse.makeNewest(entry.key);
    this.misread.delete(key);
    if (isLookUp)
      this.scoreboard.note(
        entry?.key ?? detached(key),
        entry !== undefined,
        this.scans.take(link?.socket, key),
        capacityOf(server),
      );
  }

  private leastRecentKey(server: Server, { policy }: Choice): Bytes | undefined {
    const allowed = eligible(server.databases[0], policy);
    return this.byLastUse.oldest((key) => allowed.has(key), DEEPEST_SEARCH);
  }
}
