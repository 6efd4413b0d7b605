import { nsToMs } from '../../sim/time.ts';
import { NEVER } from '../../redis/store/value.ts';
import { type Counts, NO_COUNTS, percentileMs, type Sending } from '../../clients/app/tally.ts';
import { Track } from '../history/track.ts';
import type { World } from '../world/world.ts';
import type { AppTier } from './tier.ts';

export interface DatabaseState {
  running: number;
  waiting: number;
  /** Of those two, how many have lost their caller. */
  abandoned: number;
  /** Ordinary queries a second. */
  capacity: number;
}

export interface Snapshot {
  atMs: number;
  counts: Counts;
  latencies: Uint32Array;
  database: DatabaseState;
  /** What keys and values take, on all the data nodes that are up. */
  memoryBytes: number;
  /** Thread time so far, by data node. */
  busyMs: Map<string, number>;
  /** What the hot item's key has left to live: Infinity without a TTL, and undefined if no master has it. */
  hotTtlMs: number | undefined;
  sendings: [sender: string, Sending][];
}

/** What a stretch of the run came to. A ratio of nothing is NaN. */
export interface AppFigures extends Counts {
  spanMs: number;
  /** Reads answered by a local cache or by Redis, of all that were looked up. */
  hitRatio: number;
  falsePositiveRate: number;
  /** Queries a second that reached the database, over its busiest sampling interval. */
  peakQueries: number;
  peakQueue: number;
  /** Simulated, from a visit's start to its answer or its failure. */
  p50Ms: number;
  p99Ms: number;
  memoryBytes: number;
  /** The share of its thread that the busiest data node used. */
  busiestShare: number;
}

const KEPT = 3000;
const COUNT_NAMES = Object.keys(NO_COUNTS) as (keyof Counts)[];

/** The application at every sample, from which the figures of any stretch follow. */
export class AppJournal {
  readonly snapshots = new Track<Snapshot>(KEPT);

  constructor(
    private readonly world: World,
    readonly tier: AppTier,
  ) {}

  sample(atMs: number): void {
    const { tally, database } = this.tier;
    const { runningCount = 0, waitingCount = 0, abandonedCount = 0 } = database.running ?? {};
    const nodes = [...this.world.nodes.values()].filter((node) => node.isUp && !node.isSentinel);
    this.snapshots.add({
      atMs,
      counts: { ...tally.counts },
      latencies: tally.latencies.slice(),
      database: {
        running: runningCount,
        waiting: waitingCount,
        abandoned: abandonedCount,
        capacity: database.capacity,
      },
      memoryBytes: nodes.reduce((sum, { server }) => sum + (server?.memory.keyBytes ?? 0), 0),
      busyMs: new Map(nodes.map((node) => [node.name, nsToMs(node.process?.cpuNs ?? 0)])),
      hotTtlMs: this.hotTtlMs(),
      sendings: [...tally.sendings].flatMap(([sender, byCommand]) =>
        [...byCommand.values()].map((sending): [string, Sending] => [sender, sending]),
      ),
    });
  }

  /** The snapshots at the two ends of a stretch. */
  endsOf(fromMs: number, toMs: number): [Snapshot, Snapshot] {
    const { snapshots } = this;
    return [snapshots.at(fromMs) ?? snapshots.items[0], snapshots.at(toMs) ?? snapshots.items[0]];
  }

  figures(fromMs: number, toMs: number): AppFigures {
    const [first, last] = this.endsOf(fromMs, toMs);
    const counts = Object.fromEntries(
      COUNT_NAMES.map((name) => [name, last.counts[name] - first.counts[name]]),
    ) as Counts;
    const spanMs = last.atMs - first.atMs;
    let [peakQueries, peakQueue, before] = [0, 0, first];
    for (const after of this.snapshots.between(first.atMs, last.atMs)) {
      peakQueries = Math.max(
        peakQueries,
        ((after.counts.queries - before.counts.queries) * 1000) / (after.atMs - before.atMs),
      );
      peakQueue = Math.max(peakQueue, after.database.waiting);
      before = after;
    }
    return {
      ...counts,
      spanMs,
      hitRatio: (counts.localHits + counts.hits) / (counts.localHits + counts.hits + counts.misses),
      falsePositiveRate: counts.falsePositives / (counts.falsePositives + counts.filtered),
      peakQueries,
      peakQueue,
      p50Ms: percentileMs(0.5, first.latencies, last.latencies) ?? NaN,
      p99Ms: percentileMs(0.99, first.latencies, last.latencies) ?? NaN,
      memoryBytes: last.memoryBytes,
      busiestShare: Math.max(0, ...busySharesOf(first, last).values()),
    };
  }

  private hotTtlMs(): number | undefined {
    const key = this.tier.hotKey;
    for (const { server, isUp, isSentinel } of this.world.nodes.values()) {
      const entry =
        isUp && !isSentinel && !server?.isReplica
          ? server?.databases[0]?.keyspace.entries.get(key)
          : undefined;
      if (server && entry)
        return entry.expiresAtMs === NEVER ? Infinity : Number(entry.expiresAtMs) - server.host.wallMs();
    }
    return undefined;
  }
}

export function busySharesOf(first: Snapshot, last: Snapshot): Map<string, number> {
  const shareOf = (name: string, busyMs: number): number =>
    Math.min(1, Math.max(0, busyMs - (first.busyMs.get(name) ?? 0)) / (last.atMs - first.atMs || 1));
  return new Map([...last.busyMs].map(([name, busyMs]) => [name, shareOf(name, busyMs)]));
}
