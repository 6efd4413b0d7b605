import type { Diagnosis } from '../../shared/diagnosis.ts';
import { task } from '../../sim/scheduler.ts';
import { nsToMs } from '../../sim/time.ts';
import type { Account } from '../account/account.ts';
import type { MigrationPhase } from '../account/migrations.ts';
import type { Run } from '../run.ts';
import type { EventKind } from './event-kinds.ts';
import type { Events } from './events.ts';
import { Track } from './track.ts';
import type { Traffic } from './traffic.ts';

/** A finding is told once it has held for this long, so that it neither flickers nor hides the fault that caused it. */
const STEADY_MS = 1000;
const BURST_MS = 50;

const MIGRATION_KINDS: Partial<Record<MigrationPhase, EventKind>> = {
  copying: 'slotsCopying',
  paused: 'slotsPaused',
  taken: 'slotsTaken',
  done: 'slotsMoved',
  failed: 'slotsNotMoved',
};

/** Keeps the diagnosis through time, and makes news of what only the account can see. */
export class Findings {
  readonly diagnoses = new Track<{ atMs: number; worst: Diagnosis | undefined }>();
  private toldSplitBrains = new Set<string>();
  private toldOutageMs: number | undefined;
  private toldLostCount = 0;
  private toldDoubledCount = 0;
  private toldUnobservedCount = 0;
  private toldStuck: string | undefined;
  private mayFailOver = false;
  private readonly failingClients = new Set<string>();

  constructor(
    private readonly run: Run,
    private readonly account: Account,
    private readonly events: Events,
    private readonly traffic: Traffic,
  ) {
    const { scheduler } = run;
    // In slow motion a sample is far away, so anything that happens brings a new diagnosis at once.
    const review = task(() => this.reviewDiagnosis(nsToMs(run.nowNs)));
    events.added.on(({ isEcho, step }) => isEcho || step || scheduler.schedule(review, run.nowNs));
    run.acted.on(() => review.run());
    account.zones.lost.on(([zone, ...others]) => {
      // When a cut parts two zones, neither is the one that is lost.
      if (others.length > 0) return;
      const names = account.zones.nodesIn(zone).map(({ name }) => name);
      events.add('', { kind: 'zoneLost', subject: zone, detail: account.zones.fateOf(zone), names });
    });
    account.migrations.phaseChanged.on((migration) => {
      const kind = MIGRATION_KINDS[migration.phase];
      if (kind) events.add(kind === 'slotsTaken' ? migration.target : migration.source, { kind, migration });
    });
    account.mismatches.found.on((mismatch) =>
      events.add(mismatch.replica, { kind: mismatch.kind, mismatch }),
    );
    account.refusals.replicaRefused.on((refusal) =>
      events.add(refusal.asker, { kind: 'replicaRefused', subject: refusal.node, refusal }),
    );
    account.syncs.retried.on(({ name }, count) => events.add(name, { kind: 'syncFailed', detail: count }));
  }

  sample(atMs: number): void {
    this.reviewDiagnosis(atMs);
    this.tellOfClients();
    this.tellOfSplitBrains();
    this.tellOfOutage(atMs);
    this.tellOfLostWrites(atMs);
    this.tellOfDoubledWrites(atMs);
    this.tellOfUnobserved(atMs);
    this.tellOfStuckShard(atMs);
  }

  private reviewDiagnosis(atMs: number): void {
    const { mode, replicas } = this.run.scenario.topology;
    const beganAlone = mode === 'standalone' || (mode === 'replication' && replicas === 0);
    // Nobody expects a failover of servers that were never given replicas or sentinels.
    this.mayFailOver ||=
      !beganAlone ||
      this.run.world.hasSentinels ||
      this.account.shards.all.some(({ members }) => members.length > 1);
    if (!this.mayFailOver && !this.run.world.addressing.mayMislead) return;
    const worst = this.account.diagnose().find(({ client }) => this.mayFailOver || client);
    this.events.isInTrouble =
      worst?.outlook === 'stuck' || Boolean(this.account.masters.last?.splitBrains.length);
    if (JSON.stringify(worst) !== JSON.stringify(this.diagnoses.last?.worst))
      this.diagnoses.add({ atMs, worst });
  }

  private tellOfClients(): void {
    const { loads, programs } = this.run.world;
    for (const { name, kind, isUp } of [...loads.values(), ...programs.values()]) {
      // The story of an application's errors is told by its database.
      if (kind === 'app' || kind === 'database') continue;
      if (!this.account.outages.isFailing(name)) {
        // Its card shows the last half second, and the two must not disagree.
        if (this.traffic.ratesOf(name).failed === 0 && this.failingClients.delete(name) && isUp)
          this.events.add(name, { kind: 'clientRecovered' });
      } else if (!this.failingClients.has(name)) {
        this.failingClients.add(name);
        if (this.account.outages.isOnlyWaiting(name)) this.events.add(name, { kind: 'clientWaiting' });
        else this.events.add(name, { kind: 'clientFailing', detail: this.traffic.lastErrors.get(name) });
      }
    }
  }

  private tellOfSplitBrains(): void {
    const splitBrains = this.account.masters.last?.splitBrains ?? [];
    for (const [first, second] of splitBrains)
      if (!this.toldSplitBrains.has(first)) this.events.add(first, { kind: 'twoMasters', subject: second });
    if (splitBrains.length + this.toldSplitBrains.size > 0)
      this.toldSplitBrains = new Set(splitBrains.map(([first]) => first));
  }

  private tellOfOutage(atMs: number): void {
    const { outages } = this.account;
    const outage = outages.latestAt(atMs);
    if (!outage?.phases || outage.fromMs === this.toldOutageMs || !outages.isSettled) return;
    this.toldOutageMs = outage.fromMs;
    this.events.add('', { kind: 'outageOver', outage });
  }

  private tellOfLostWrites(atMs: number): void {
    const { lostWrites } = this.account;
    const count = lostWrites.countAt(atMs);
    if (count === this.toldLostCount || count !== lostWrites.countAt(atMs - STEADY_MS)) return;
    const droppedCount = lostWrites.droppedCountAt(atMs);
    const kind = count > this.toldLostCount ? 'writesLost' : 'writesFound';
    this.events.add('', { kind, detail: count, ...(droppedCount > 0 && { droppedCount }) });
    this.toldLostCount = count;
  }

  /** A library sends all its unanswered writes again at once, and that is one piece of news. */
  private tellOfDoubledWrites(atMs: number): void {
    const { last } = this.account.doubledWrites.doublings;
    if (!last || last.count === this.toldDoubledCount || atMs - last.atMs < BURST_MS) return;
    const count = last.count - this.toldDoubledCount;
    this.toldDoubledCount = last.count;
    this.events.add(last.client, { kind: 'appliedTwice', subject: last.command, detail: count });
  }

  private tellOfUnobserved(atMs: number): void {
    const clients = this.run.world.unobserved.at(atMs);
    for (const name of clients.slice(this.toldUnobservedCount))
      this.events.add(name, { kind: 'clientUnobserved' });
    this.toldUnobservedCount = clients.length;
  }

  private tellOfStuckShard(atMs: number): void {
    const stuckAt = (ms: number): string | undefined => {
      const { outlook, master } = this.diagnoses.at(ms)?.worst ?? {};
      return outlook === 'stuck' ? master?.name : undefined;
    };
    const master = stuckAt(atMs);
    if (master === this.toldStuck || master !== stuckAt(atMs - STEADY_MS)) return;
    this.toldStuck = master;
    if (master) this.events.add(master, { kind: 'stuck' });
  }
}
