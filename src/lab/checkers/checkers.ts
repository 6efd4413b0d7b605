import type { Process } from '../../sim/process.ts';
import { task } from '../../sim/scheduler.ts';
import { Signal } from '../../sim/signal.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import { Account } from '../account/account.ts';
import { AppJournal } from '../app/journal.ts';
import type { Run } from '../run.ts';
import { Ledger } from '../conditions/ledger.ts';
import { type Tally, tallyRequests } from './requests.ts';

const SHORTEST_INTERVAL_MS = 100;
/** Sampling every node costs more than a large cluster's own idle work, so it is done less often. */
const NODES_PER_INTERVAL = 40;

/** All the checkers of one run. They stand outside the nodes and only listen, so the digest is the same without. */
export class Checkers {
  readonly account: Account;
  readonly tallies: ReadonlyMap<string, Tally>;
  readonly app: AppJournal | undefined;
  readonly ledger: Ledger;
  readonly intervalMs: number;
  /** Every `intervalMs`, once the checkers are up to date. */
  readonly sampled = new Signal<number>();
  private readonly busyNs = new WeakMap<Process, number>();

  /** Before the run has advanced at all. Without `judgesAnything`, the ledger keeps only what `expect` asks of it. */
  constructor(
    readonly run: Run,
    judgesAnything = true,
  ) {
    const { world, scheduler } = run;
    this.account = new Account(run);
    this.tallies = tallyRequests(world);
    this.app = world.app && new AppJournal(world, world.app);
    this.sampled.on((atMs) => this.app?.sample(atMs));
    this.ledger = new Ledger(world, this, judgesAnything ? undefined : (run.scenario.expect ?? []));
    this.intervalMs = SHORTEST_INTERVAL_MS * Math.ceil(world.nodes.size / NODES_PER_INTERVAL);
    run.acted.on((step) => 'run' in step || this.sample());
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
    this.account.sample(atMs);
    this.ledger.sample(atMs);
    return atMs;
  }
}
