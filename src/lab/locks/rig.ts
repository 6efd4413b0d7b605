import { Signal } from '../../sim/signal.ts';
import { MILLISECOND, nsToMs } from '../../sim/time.ts';
import type { Route } from '../../clients/locks/client.ts';
import { linesOf } from '../../clients/locks/listing.ts';
import { type Line, LINES } from '../../clients/locks/lock.ts';
import type { Breakpoint } from '../actions/locks.ts';
import { LockChecker, type LockCounts } from '../checkers/locks.ts';
import type { World } from '../world/world.ts';
import { lockKeysOf } from './lock-keys.ts';
import { ANY_WORKER, type LockOptions, workersOf } from './schema.ts';
import { StoreMember } from './store-member.ts';
import { WorkerMember } from './worker-member.ts';

/** Worker N first asks at N times this, so that a scenario knows who will be the first holder. */
const STAGGER_MS = 500;
/** Long enough for a worker to look up its servers. */
const LEAD_NS = 100 * MILLISECOND;
const STUCK_LEASES = 2;

export interface LockSummary extends LockCounts {
  isStuck: boolean;
  /** Under a user's own lock: the calls that failed through a mistake in its code. */
  codeErrors?: number;
}

/** The workers, the store and the breakpoints of one run. */
export class LockRig {
  readonly checker = new LockChecker();
  lockKeys: readonly Route[];
  readonly workers: readonly WorkerMember[];
  /** By the worker that each waits for. */
  readonly breakpoints = new Map<string, Breakpoint>();
  readonly tripped = new Signal<WorkerMember, Line, Breakpoint>();
  /** A worker has moved to another line or phase. */
  readonly changed = new Signal();
  /** The workers have started afresh under another lock. */
  readonly switched = new Signal();
  /** While they are being stopped for that, their deaths are no fault. */
  isSwitching = false;
  codeErrorCount = 0;
  private readonly store: StoreMember;

  constructor(
    readonly world: World,
    public options: LockOptions,
  ) {
    this.lockKeys = lockKeysOf(world, options.kind);
    this.workers = [...workersOf(options)].map(
      ([name, settings], index) => new WorkerMember(this, name, settings, (index + 1) * STAGGER_MS),
    );
    this.store = new StoreMember(this);
    for (const member of [...this.workers, this.store]) {
      world.programs.set(member.name, member);
      world.simulation.scheduler.schedule(member.launch, -LEAD_NS);
    }
  }

  /** Whether the store checks the token of a read, too. */
  get fencesReads(): boolean {
    return this.options.fenceReads ?? true;
  }

  /** How long workers have been waiting for a lock that nobody is using. */
  get stallMs(): number {
    return this.checker.stallMs(nsToMs(this.world.simulation.scheduler.nowNs));
  }

  /** How long the worker that has waited longest has been waiting. */
  get longestWaitMs(): number {
    return this.checker.longestWaitMs(nsToMs(this.world.simulation.scheduler.nowNs));
  }

  /** Workers are still being refused, although any lease would have run out long ago. */
  get isStuck(): boolean {
    return this.checker.refusedForMs > STUCK_LEASES * this.workers[0].settings.leaseMs;
  }

  get summary(): LockSummary {
    const ofCode = this.options.code !== undefined && { codeErrors: this.codeErrorCount };
    return { ...this.checker.counts, isStuck: this.isStuck, ...ofCode };
  }

  /** Begins another trial: the workers start as they did at time 0, with the lock free and the counter at 0. */
  switchTo(options: LockOptions): void {
    this.isSwitching = true;
    for (const member of [...this.workers, this.store]) member.kill();
    this.options = options;
    this.lockKeys = lockKeysOf(this.world, options.kind);
    this.breakpoints.clear();
    this.checker.beginTrial();
    this.store.startEmpty();
    for (const [index, settings] of [...workersOf(options).values()].entries())
      this.workers[index].startWith(settings, { clearsLock: index === 0 });
    this.isSwitching = false;
    this.switched.emit();
  }

  /** It replaces any that waits for the same worker. */
  setBreakpoint(breakpoint: Breakpoint): void {
    const before = this.lineOf(breakpoint);
    const canStrikeNow = breakpoint.atOnce && (breakpoint.do === 'pause' || breakpoint.do === 'kill');
    const working =
      canStrikeNow && this.meantBy(breakpoint).find((worker) => worker.isWorkingTowards(before));
    this.breakpoints.delete(breakpoint.breakpoint);
    if (working) {
      this.tripped.emit(working, before ?? 'work', breakpoint);
      working.strike(breakpoint);
    } else if (breakpoint.do !== 'clear')
      this.breakpoints.set(breakpoint.breakpoint, { ...breakpoint, before });
  }

  private meantBy({ breakpoint }: Breakpoint): WorkerMember[] {
    return this.workers.filter(({ name }) => [name, ANY_WORKER].includes(breakpoint));
  }

  /** The line that it names or, if none of its workers has that line, the next that one has. */
  private lineOf(breakpoint: Breakpoint): Line | undefined {
    const { before } = breakpoint;
    const lines = this.meantBy(breakpoint).flatMap(({ settings }) => linesOf(settings));
    return before && LINES.slice(LINES.indexOf(before)).find((line) => lines.includes(line));
  }

  /** The breakpoint that waits there, if any. Each is hit once. */
  hit(worker: WorkerMember, line: Line): Breakpoint | undefined {
    const breakpoint = [worker.name, ANY_WORKER]
      .map((name) => this.breakpoints.get(name))
      .find((each) => each && (each.before ?? line) === line);
    if (!breakpoint) return undefined;
    this.breakpoints.delete(breakpoint.breakpoint);
    this.tripped.emit(worker, line, breakpoint);
    return breakpoint;
  }
}
