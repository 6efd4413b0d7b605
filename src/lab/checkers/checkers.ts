import type { Process } from '../../sim/process.ts';
import { task } from '../../sim/scheduler.ts';
import { Signal } from '../../sim/signal.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import { AppJournal } from '../app/journal.ts';
import { Track } from '../history/track.ts';
import { KEPT } from '../limits.ts';
import type { Run } from '../run.ts';
import type { Step } from '../scenario/action-schema.ts';
import { Acknowledgements } from './acknowledgements.ts';
import { Datasets } from './datasets.ts';
import { Ledger } from './ledger.ts';
import { LostWrites } from './lost-writes.ts';
import { Outages } from './outages.ts';
import { type Tally, tallyRequests } from './requests.ts';
import { Shards } from './shards.ts';
import { StaleReads } from './stale-reads.ts';

export interface Mastery {
  atMs: number;
  /** The rightful masters that are running. */
  masters: string[];
  /** Groups of masters that would each take a write to the same key. */
  rivals: string[][];
}

const SHORTEST_INTERVAL_MS = 100;
/** Sampling every node costs more than a large cluster's own idle work, so it is done less often. */
const NODES_PER_INTERVAL = 40;
const CHANGES_KEPT = 2000;

/** All the checkers of one run. They stand outside the nodes and only listen, so the digest is the same without. */
export class Checkers {
  readonly lostWrites: LostWrites;
  readonly staleReads: StaleReads;
  readonly outages: Outages;
  readonly tallies: ReadonlyMap<string, Tally>;
  readonly app: AppJournal | undefined;
  readonly ledger: Ledger;
  readonly mastery = new Track<Mastery>(CHANGES_KEPT);
  readonly actions = new Track<{ atMs: number; step: Step }>(KEPT.actions);
  readonly intervalMs: number;
  /** Every `intervalMs`, once the checkers are up to date. */
  readonly sampled = new Signal<number>();
  /** How long any shard has had two writable masters. */
  twoMastersMs = 0;
  private readonly shards: Shards;
  private readonly busyNs = new WeakMap<Process, number>();
  private sampledMs = 0;
  private shardsRevision = -1;

  /** Before the run has advanced at all. Without `judgesAnything`, the ledger keeps only what `expect` asks of it. */
  constructor(
    readonly run: Run,
    judgesAnything = true,
  ) {
    const { world, scheduler } = run;
    const datasets = new Datasets(world);
    const acknowledgements = new Acknowledgements(world, datasets);
    this.shards = new Shards(world, datasets);
    this.lostWrites = new LostWrites(world, this.shards, datasets, acknowledgements);
    this.staleReads = new StaleReads(world, this.shards, datasets, acknowledgements);
    this.outages = new Outages(world);
    this.tallies = tallyRequests(world);
    this.app = world.app && new AppJournal(world, world.app);
    this.sampled.on((atMs) => this.app?.sample(atMs));
    this.ledger = new Ledger(world, this, judgesAnything ? undefined : (run.scenario.expect ?? []));
    this.intervalMs = SHORTEST_INTERVAL_MS * Math.ceil(world.nodes.size / NODES_PER_INTERVAL);
    run.acting.on(() => this.shards.update());
    run.acted.on((step) => {
      this.actions.add({ atMs: step.at, step });
      if (!('run' in step)) this.sample();
    });
    const sampler = task(() => {
      this.sampled.emit(this.sample());
      scheduler.schedule(sampler, scheduler.nowNs + msToNs(this.intervalMs));
    });
    scheduler.schedule(sampler, 0);
  }

  get nowNs(): number {
    return this.run.nowNs;
  }

  /** Work is charged when it begins, so this leaves out what the thread has yet to do. A stall takes nothing back. */
  busyMsOf(running: Process): number {
    const doneNs = running.cpuNs - Math.max(0, running.busyUntilNs - this.nowNs);
    const busyNs = Math.max(doneNs, this.busyNs.get(running) ?? 0);
    this.busyNs.set(running, busyNs);
    return nsToMs(busyNs);
  }

  /** Brings everything up to the present, and gives its time. */
  sample(): number {
    const atMs = nsToMs(this.nowNs);
    this.shards.update();
    this.sampleMastery(atMs);
    this.lostWrites.sample(atMs);
    this.outages.sample(atMs);
    this.ledger.sample(atMs);
    return (this.sampledMs = atMs);
  }

  private sampleMastery(atMs: number): void {
    const { last } = this.mastery;
    const { rivals, revision } = this.shards;
    if (last?.rivals.length) this.twoMastersMs += atMs - this.sampledMs;
    if (revision === this.shardsRevision && rivals.length === 0 && last?.rivals.length === 0) return;
    this.shardsRevision = revision;
    const masters = this.shards.masterNames;
    if (masters.join() !== last?.masters.join() || rivals.join('/') !== last.rivals.join('/'))
      this.mastery.add({ atMs, masters, rivals });
  }
}
