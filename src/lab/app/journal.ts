import type { Process } from '../../sim/process.ts';
import { task } from '../../sim/scheduler.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import { NEVER } from '../../redis/store/value.ts';
import type { CommandUsage } from '../../clients/app/tally.ts';
import { Track } from '../history/track.ts';
import type { Condition } from '../scenario/condition-schema.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { World } from '../world/world.ts';
import { leavesOf, WHOLE_RUN } from '../conditions/windows.ts';
import { type AppFigures, figuresOver, type Snapshot } from './snapshot.ts';
import type { AppTier } from './tier.ts';

export type { AppFigures };

const KEPT = 3000;
const MOST_SPARED = 8;

/** The application at every sample, from which the figures of any stretch follow. */
export class AppJournal {
  private readonly snapshots: Track<Snapshot>;
  private readonly busyMs = new Map<string, number>();
  /** How much of each server process's work is in `busyMs` already. */
  private readonly countedNs = new WeakMap<Process, number>();
  private spared: { fromMs: number; toMs: number }[] = [];
  private lastSample: Snapshot | undefined;

  constructor(
    private readonly world: World,
    readonly tier: AppTier,
  ) {
    const { scheduler, exited } = world.simulation;
    // A window of `expect` may begin or end between two samples, or where old ones have been thinned.
    const edgesMs = new Set(edgesOf(world.scenario.expect ?? []));
    this.snapshots = new Track(
      KEPT,
      ({ atMs }) =>
        edgesMs.has(atMs) || this.spared.some(({ fromMs, toMs }) => atMs >= fromMs && atMs <= toMs),
    );
    for (const atMs of edgesMs)
      scheduler.schedule(
        task(() => this.keep(this.present())),
        msToNs(atMs),
      );
    exited.on((ended) => this.busyMs.has(ended.name) && this.countWork(ended));
  }

  sample(atMs: number): void {
    const [before, now] = [this.lastSample, this.present()];
    if (before && atMs > before.atMs)
      now.peakQueries = ((now.counts.queries - before.counts.queries) * 1000) / (atMs - before.atMs);
    this.keep((this.lastSample = now));
  }

  /** Keeps all the samples of that stretch when the journal is thinned. Only the latest few such stretches are kept. */
  spare(fromMs: number, toMs: number): void {
    this.spared = [...this.spared, { fromMs, toMs }].slice(-MOST_SPARED);
  }

  /** The snapshots from the one that stood at `fromMs` to the one that stood at `toMs`. */
  sampled(fromMs: number, toMs: number): Snapshot[] {
    const { snapshots } = this;
    const first = snapshots.at(fromMs) ?? snapshots.items[0];
    return [first, ...snapshots.between(first.atMs, toMs)];
  }

  /** A stretch that reaches the present includes what has happened since the last sample. */
  figures(fromMs: number, toMs: number): AppFigures {
    const snapshots = this.sampled(fromMs, toMs);
    return figuresOver(toMs < this.nowMs ? snapshots : [...snapshots, this.present()]);
  }

  private get nowMs(): number {
    return nsToMs(this.world.simulation.scheduler.nowNs);
  }

  private keep(snapshot: Snapshot): void {
    const { snapshots, tier } = this;
    tier.tally.longestQueue = snapshot.database.waiting;
    const { items, last } = snapshots;
    if (last?.atMs === snapshot.atMs) passPeaksOn(items.pop() as Snapshot, snapshot);
    snapshots.add(snapshot);
    if (snapshots.items.length === items.length) return;
    const kept = new Set(snapshots.items);
    for (const [index, each] of items.entries()) if (!kept.has(each)) passPeaksOn(each, items[index + 1]);
  }

  private present(): Snapshot {
    const { tally, database } = this.tier;
    const { runningCount = 0, waitingCount = 0, abandonedCount = 0 } = database.running ?? {};
    const nodes = [...this.world.nodes.values()].filter((node) => node.isUp && !node.isSentinel);
    for (const node of nodes) this.countWork(node.process as Process);
    return {
      atMs: this.nowMs,
      counts: { ...tally.counts },
      latencies: tally.latencies.slice(),
      peakQueries: 0,
      peakQueue: tally.longestQueue,
      database: {
        isUp: database.isUp,
        running: runningCount,
        waiting: waitingCount,
        abandoned: abandonedCount,
        capacity: database.capacity,
        restartsAtMs: database.restartsAtMs,
      },
      memoryBytes: nodes.reduce((sum, { server }) => sum + (server?.memory.keyBytes ?? 0), 0),
      busyMs: new Map(this.busyMs),
      hotTtlMs: hotTtlMsOn(nodes, this.tier.hotKey),
      commands: [...tally.commands].flatMap(([sender, byName]) =>
        [...byName.values()].map((usage): [string, CommandUsage] => [sender, usage]),
      ),
    };
  }

  /** Work is charged when it begins, so what the thread has yet to do is left for later. */
  private countWork(server: Process): void {
    const aheadNs = Math.max(0, server.busyUntilNs - this.world.simulation.scheduler.nowNs);
    const countedNs = this.countedNs.get(server) ?? 0;
    const newNs = Math.max(0, server.cpuNs - aheadNs - countedNs);
    this.countedNs.set(server, countedNs + newNs);
    this.busyMs.set(server.name, (this.busyMs.get(server.name) ?? 0) + nsToMs(newNs));
  }
}

/** A snapshot that is dropped leaves its peaks to the next one, so that a long run does not forget them. */
function passPeaksOn(dropped: Snapshot, next: Snapshot): void {
  next.peakQueries = Math.max(next.peakQueries, dropped.peakQueries);
  next.peakQueue = Math.max(next.peakQueue, dropped.peakQueue);
}

function hotTtlMsOn(nodes: readonly RedisNode[], key: string): number | undefined {
  for (const { server } of nodes) {
    const entry = server?.isReplica ? undefined : server?.databases[0]?.keyspace.entries.get(key);
    if (!server || !entry) continue;
    const leftMs = entry.expiresAtMs === NEVER ? Infinity : Number(entry.expiresAtMs) - server.host.wallMs();
    // A key stays in memory for a while after it has expired.
    if (leftMs >= 0) return leftMs;
  }
  return undefined;
}

function edgesOf(conditions: readonly Condition[]): number[] {
  return conditions
    .flatMap((condition) => leavesOf(condition, WHOLE_RUN))
    .flatMap(({ window }) => [window.fromMs, window.toMs])
    .filter((ms) => ms > 0 && ms < Infinity);
}
