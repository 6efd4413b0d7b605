import type { Diagnosis, Reason } from '../../shared/diagnosis.ts';
import { nsToMs } from '../../sim/time.ts';
import { type CutState, recordCuts } from '../history/cuts.ts';
import { Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import type { World } from '../world/world.ts';
import { defectsIn } from './diagnosis/defects.ts';
import { diagnose } from './diagnosis/diagnose.ts';
import { Failovers } from './failovers/failovers.ts';
import { followCluster } from './failovers/in-cluster.ts';
import { followSentinels } from './failovers/under-sentinel.ts';
import { LastWarnings } from './last-warnings.ts';
import { Migrations } from './migrations.ts';
import { Mismatches } from './mismatches.ts';
import { Names } from './names.ts';
import { Outages } from './outages.ts';
import { Reachability } from './reachability.ts';
import { Refusals } from './refusals.ts';
import { Shards } from './shards/shards.ts';
import { splitBrainsIn } from './shards/split-brains.ts';
import { Silences } from './silences.ts';
import { Syncs } from './syncs.ts';
import { Acknowledgements } from './writes/acknowledgements.ts';
import { Datasets } from './writes/datasets.ts';
import { DoubledWrites } from './writes/doubled-writes.ts';
import { LostWrites } from './writes/lost-writes.ts';
import { SlotCopies } from './writes/slot-copies.ts';
import { StaleReads } from './writes/stale-reads.ts';
import { Zones } from './zones.ts';

export interface Masters {
  atMs: number;
  /** The rightful masters that are running. */
  masters: string[];
  /** Groups of masters that would each take a write to the same key. */
  splitBrains: string[][];
}

/**
 * The one account of what happened in a run: its shards and their masters, failovers, outages, lost writes,
 * and why a shard is stuck. Views, narration, `expect`, the drill and the chaos test all read it here.
 * It stands outside the nodes and only listens, so the run is the same without it.
 */
export class Account {
  readonly world: World;
  readonly names: Names;
  readonly cuts: Track<{ atMs: number; cuts: CutState[] }>;
  readonly shards: Shards;
  readonly reachability: Reachability;
  readonly zones: Zones;
  readonly failovers: Failovers;
  readonly outages: Outages;
  readonly syncs: Syncs;
  readonly migrations: Migrations;
  readonly mismatches: Mismatches;
  readonly silences: Silences;
  readonly refusals: Refusals;
  readonly lastWarnings: LastWarnings;
  readonly acknowledgements: Acknowledgements;
  readonly lostWrites: LostWrites;
  readonly doubledWrites: DoubledWrites;
  readonly staleReads: StaleReads;
  readonly masters = new Track<Masters>();
  /** How long any shard has had two writable masters. */
  twoMastersMs = 0;
  private mastersSampledMs = 0;

  /** Before the run has advanced at all. */
  constructor(run: Run) {
    const world = (this.world = run.world);
    const datasets = new Datasets(world);
    const acknowledgements = (this.acknowledgements = new Acknowledgements(world, datasets));
    const shards = (this.shards = new Shards(world, datasets));
    this.names = new Names(world);
    this.cuts = recordCuts(run);
    this.reachability = new Reachability(run, shards, this.cuts);
    this.zones = new Zones(run);
    this.failovers = new Failovers(world, shards, this.reachability);
    this.outages = new Outages(world, shards, this.failovers);
    this.mismatches = new Mismatches(world, shards);
    this.syncs = new Syncs(world, shards, this.mismatches);
    this.silences = new Silences(run);
    this.refusals = new Refusals(run);
    this.lastWarnings = new LastWarnings(world);
    this.migrations = new Migrations(world, this.names, acknowledgements);
    const slotCopies = new SlotCopies(datasets, acknowledgements);
    this.lostWrites = new LostWrites(world, shards, datasets, acknowledgements, slotCopies);
    this.doubledWrites = new DoubledWrites(world, shards, this.lostWrites, acknowledgements);
    this.staleReads = new StaleReads(world, shards, datasets, acknowledgements, slotCopies);

    const { mode } = world.scenario.topology;
    // Under Sentinel, a promotion counts once the sentinel that ordered it has seen it.
    shards.promoted.on((successor, replaced) => {
      if (!shards.isUnderSentinel(successor.shard)) this.failovers.notePromotion(successor, replaced);
    });
    (mode === 'cluster' ? followCluster : followSentinels)(world, shards, this.failovers, this.names);
    run.acted.on((step) => ('remove' in step || 'replace' in step) && shards.noteRemovals());
    shards.changed.on(() => run.nowNs >= 0 && this.sampleMasters(nsToMs(run.nowNs)));
  }

  /** Why each shard without a working master has no new one, at present. */
  diagnose(cutOff?: readonly string[]): Diagnosis[] {
    return diagnose(this, cutOff);
  }

  /** What is wrong with a deployment that has had time to start, and to which nothing has been done. */
  defects(): Reason[] {
    return defectsIn(this);
  }

  /** Brings up to the present what is not worked out as it happens. */
  sample(atMs: number): void {
    this.sampleMasters(atMs);
    this.silences.sample();
    this.failovers.sample();
    this.lostWrites.sample(atMs);
    this.outages.sample(atMs);
  }

  private sampleMasters(atMs: number): void {
    const { last } = this.masters;
    if (last?.splitBrains.length) this.twoMastersMs += atMs - this.mastersSampledMs;
    this.mastersSampledMs = atMs;
    const masters = this.shards.servingMasters.map(({ name }) => name);
    const splitBrains = splitBrainsIn(this.shards.all);
    const isAsBefore =
      last?.splitBrains.length === splitBrains.length &&
      areSameNames(masters, last.masters) &&
      splitBrains.every((names, index) => areSameNames(names, last.splitBrains[index]));
    if (!isAsBefore) this.masters.add({ atMs, masters, splitBrains });
  }
}

function areSameNames(some: readonly string[], others: readonly string[]): boolean {
  return some.length === others.length && some.every((name, index) => name === others[index]);
}
