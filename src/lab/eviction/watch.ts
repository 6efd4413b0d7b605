import { type Bytes, detached, toText } from '../../sim/bytes.ts';
import { LineUp } from '../../sim/line-up.ts';
import { Signal } from '../../sim/signal.ts';
import { nsToMs } from '../../sim/time.ts';
import { Eviction } from '../../redis/eviction/eviction.ts';
import {
  type Candidate,
  type Choice,
  eligible,
  type EvictionPolicy,
  HIGHEST_FREQUENCY,
} from '../../redis/eviction/victims.ts';
import type { Server } from '../../redis/server/server.ts';
import { type Entry, NEVER } from '../../redis/store/value.ts';
import { Track } from '../history/track.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { Hits, Scoreboard } from './scoreboard.ts';

/** What a policy judges keys by: seconds idle, the LFU counter, or seconds to live. */
export type Measure = 'idle' | 'frequency' | 'ttl';

export interface SeenKey {
  key: string;
  /** As the engine has it, which in the pool is as of when it was sampled. */
  amount: number;
  /** Undefined if the key has gone since. */
  amountNow: number | undefined;
}

export interface Evicted {
  atMs: number;
  policy: EvictionPolicy;
  measure: Measure;
  sample: SeenKey[];
  /** Best victim last. */
  pool: (SeenKey & { isNew: boolean; isVictim: boolean })[];
  victim: SeenKey;
  /** What exact LRU would take, of the keys that the policy may. */
  leastRecent: SeenKey | undefined;
}

export interface Census {
  atMs: number;
  policy: EvictionPolicy;
  measure: Measure;
  samples: number;
  maxBytes: number;
  keyCount: number;
  /** How many keys the policy may take, and the measure of an even spread of them. */
  eligibleCount: number;
  amounts: Float32Array;
  evictedCount: number;
  isOutOfMemory: boolean;
  hits: Hits;
}

const EVICTIONS_KEPT = 4000;
const CENSUSES_KEPT = 2000;
const MOST_COUNTED = 600;
/** How far down the least recently used to look for a key that has an expiry. */
const DEEPEST_SEARCH = 2000;
const LONGEST_KEY = 40;
const MOST_SAMPLED = 16;

function measureOf(policy: EvictionPolicy): Measure {
  return policy.endsWith('lfu') ? 'frequency' : policy === 'volatile-ttl' ? 'ttl' : 'idle';
}

/** Database 0 of one server under `maxmemory`, through its restarts. It touches no key. */
export class EvictionWatch {
  readonly evictions = new Track<Evicted>(EVICTIONS_KEPT);
  readonly censuses = new Track<Census>(CENSUSES_KEPT);
  readonly added = new Signal();
  private readonly byLastUse = new LineUp<Bytes>();
  private server: Server | undefined;

  constructor(
    private readonly node: RedisNode,
    private readonly scoreboard: Scoreboard,
  ) {}

  attach(server: Server): void {
    if (server === this.server) return;
    this.server = server;
    const { hooks } = server;
    const { byLastUse } = this;
    const empty = (): void => {
      byLastUse.clear();
      this.scoreboard.empty();
    };
    empty();
    for (const key of server.databases[0]?.keyspace.entries.keys ?? []) byLastUse.makeNewest(key);
    hooks.keyAdded.on((db, { key }) => db.index === 0 && byLastUse.makeNewest(key));
    hooks.keyRemoved.on((db, { key }) => db.index === 0 && byLastUse.delete(key));
    hooks.flushed.on((db) => (db?.index ?? 0) === 0 && empty());
    hooks.commandCalled.on((client, command, args) => {
      if (client.db.index !== 0) return;
      for (const { index } of command.keysIn(args) ?? [])
        this.noteUse(server, args[index], command.fullName === 'get');
    });
    server.part(Eviction).chosen.on((choice) => {
      this.evictions.add(this.describe(server, choice));
      this.added.emit();
    });
  }

  takeCensus(atMs: number): void {
    const { server } = this;
    if (!server?.databases[0] || !this.node.isUp) return;
    const { values } = server.config;
    const policy = values['maxmemory-policy'];
    const measure = measureOf(policy);
    const entries = eligible(server.databases[0], policy === 'noeviction' ? 'allkeys-lru' : policy).values;
    const length = Math.min(entries.length, MOST_COUNTED);
    const { evictedCount, isOutOfMemory } = server.part(Eviction);
    this.censuses.add({
      atMs,
      policy,
      measure,
      samples: values['maxmemory-samples'],
      maxBytes: Number(values.maxmemory),
      keyCount: server.databases[0].size,
      eligibleCount: entries.length,
      amounts: new Float32Array(length).map((_, index) =>
        amountOf(server, entries[Math.floor((index * entries.length) / length)], measure),
      ),
      evictedCount,
      isOutOfMemory,
      hits: { ...this.scoreboard.hits },
    });
  }

  private noteUse(server: Server, key: Bytes, isLookUp: boolean): void {
    const entry = server.databases[0].keyspace.entries.get(key);
    if (entry) this.byLastUse.makeNewest(entry.key);
    if (isLookUp) this.scoreboard.note(entry?.key ?? detached(key), entry !== undefined, capacityOf(server));
  }

  private describe(server: Server, { policy, sample, pool, victim }: Choice): Evicted {
    const measure = measureOf(policy);
    const see = (key: Bytes, dbIndex: number, amount?: number): SeenKey => {
      const entry = server.databases[dbIndex].keyspace.entries.get(key);
      const amountNow = entry && amountOf(server, entry, measure);
      return { key: toText(key.slice(0, LONGEST_KEY)), amount: amount ?? amountNow ?? 0, amountNow };
    };
    const asScored = ({ key, dbIndex, score }: Candidate): SeenKey =>
      see(
        key,
        dbIndex,
        { idle: score, frequency: HIGHEST_FREQUENCY - score, ttl: (-score - server.nowMs) / 1000 }[measure],
      );
    const allowed = eligible(server.databases[0], policy);
    const leastRecent = this.byLastUse.oldest((key) => allowed.has(key), DEEPEST_SEARCH);
    return {
      atMs: nsToMs(this.node.process?.scheduler.nowNs ?? 0),
      policy,
      measure,
      sample: sample.slice(-MOST_SAMPLED).map(asScored),
      pool: pool.map((each) => ({
        ...asScored(each),
        isNew: sample.includes(each),
        isVictim: each === victim,
      })),
      victim: pool.length > 0 ? asScored(victim) : see(victim.key, victim.dbIndex),
      leastRecent: leastRecent === undefined ? undefined : see(leastRecent, 0),
    };
  }
}

function amountOf({ usage, nowMs }: Server, entry: Entry, measure: Measure): number {
  if (measure === 'ttl') return entry.expiresAtMs === NEVER ? 0 : (Number(entry.expiresAtMs) - nowMs) / 1000;
  return measure === 'idle' ? usage.idleSeconds(entry) : usage.frequency(entry);
}

/** How many keys of the present mean size fit. The yardsticks get the same room. */
function capacityOf({ databases: [db], memory, config }: Server): number | undefined {
  const limit = Number(config.values.maxmemory);
  if (db.size === 0) return undefined;
  const freeBytes = (limit || Infinity) - memory.usedBytes + memory.uncountedBytes;
  return db.size + Math.floor((freeBytes * db.size) / db.keyspace.memoryBytes);
}
