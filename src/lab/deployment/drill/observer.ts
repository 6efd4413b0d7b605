import type { Diagnosis } from '../../../shared/diagnosis.ts';
import { msToNs, nsToMs } from '../../../sim/time.ts';
import type { Account } from '../../account/account.ts';
import { refusalsAmongNodes } from '../../account/diagnosis/obstacles.ts';
import { isAwake } from '../../account/reachability.ts';
import type { ShardMember } from '../../account/shards/shard.ts';
import { Checkers } from '../../checkers/checkers.ts';
import type { Run } from '../../run.ts';
import { Application } from './application.ts';
import type { CauseKind } from './cause-kinds.ts';
import { type Finding, findingsIn } from './findings.ts';
import type { Patience } from './patience.ts';

export const LOOK_EVERY_MS = 1000;
/** Beyond the deployment's own timers: one TILT, or a sentinel's wait for a master that calls itself a replica. */
const EXTRA_PATIENCE_MS = 30_000;
/** A shard that is stuck at this many looks in a row is given up. */
const STUCK_LOOKS = 5;
/** A failover that one of these stops is tried again, and can only end the same way. */
const BARS_EVERY_TRY: CauseKind[] = ['commandRenamed', 'commandDenied', 'priorityZero'];

/** Lets a run go on, and follows it from where the application stands. */
export class Observer {
  readonly account: Account;
  readonly application: Application;
  /** The nodes that run, and that the application cannot reach. */
  cutOff: readonly string[] = [];
  /** How things stood just before the latest fault. */
  beforeFault = { atMs: 0, masters: [] as ShardMember[], lostWrites: 0 };
  /** What the account last said stood in the way, since that fault. */
  obstacles: Finding[] = [];
  private readonly checkers: Checkers;

  constructor(readonly run: Run) {
    this.checkers = new Checkers(run, false);
    this.account = this.checkers.account;
    this.application = new Application(run, this.account);
  }

  get nowMs(): number {
    return nsToMs(this.run.nowNs);
  }

  get masters(): ShardMember[] {
    return this.account.shards.servingMasters.filter(this.canReach);
  }

  get lostWrites(): number {
    return this.account.lostWrites.countAt(this.checkers.sample());
  }

  /** Each shard that had a master before the fault has one now. */
  get hasEveryMaster(): boolean {
    return this.beforeFault.masters.every(({ shard }) =>
      shard.masters.some((master) => master.isRunningMaster && this.canReach(master)),
    );
  }

  /** Such a replica dials again without a pause. That is slow to simulate and changes nothing, so a run can end early. */
  get isReplicaRefused(): boolean {
    const { nodes } = this.run.world;
    return refusalsAmongNodes(this.account).some(
      ({ kind, asker }) => kind !== 'protectedMode' && !nodes.get(asker)?.isSentinel,
    );
  }

  replicasOf(master: ShardMember): ShardMember[] {
    return master.shard.members.filter((member) => member !== master && this.canReach(member));
  }

  successorOf(master: ShardMember): ShardMember | undefined {
    return master.shard.masters.find((member) => member !== master && this.canReach(member));
  }

  /** Those nodes are about to be struck, and those clients with them. */
  noteFault(nodes: readonly string[], clients?: readonly string[]): void {
    this.application.noteFault(nodes, clients);
    this.beforeFault = { atMs: this.nowMs, masters: this.masters, lostWrites: this.lostWrites };
    this.obstacles = [];
  }

  async wait(ms: number): Promise<void> {
    await this.run.advanceTo(this.run.nowNs + msToNs(ms));
    this.application.forgetOldWrites();
  }

  /** Whether the deployment serves again or, with `isOver`, whether that comes true, before patience runs out. */
  async watch({ noticeMs, giveUpMs }: Patience, isOver?: () => boolean): Promise<boolean> {
    const fromMs = this.nowMs;
    for (let stuckLooks = 0; ;) {
      await this.wait(LOOK_EVERY_MS);
      const isWell = isOver?.() ?? (this.hasEveryMaster && this.application.troubled.length === 0);
      const waitedMs = this.nowMs - fromMs;
      if (isWell && (waitedMs >= noticeMs || this.isReplicaRefused)) return true;
      stuckLooks = !isWell && this.isStuck(this.diagnose()) ? stuckLooks + 1 : 0;
      const isHopeless = stuckLooks >= STUCK_LOOKS && waitedMs >= noticeMs;
      if (!isWell && (isHopeless || waitedMs >= giveUpMs + EXTRA_PATIENCE_MS)) return false;
    }
  }

  private readonly canReach = ({ isRunning, node, name }: ShardMember): boolean =>
    isRunning && isAwake(node) && !this.cutOff.includes(name);

  /** A failover that is tried again and again shows its obstacle only between tries, so the last one seen is kept. */
  private diagnose(): Diagnosis[] {
    const diagnoses = this.account.diagnose(this.cutOff);
    const reasons = diagnoses.flatMap((diagnosis) => diagnosis.reasons);
    const findings = findingsIn(reasons, this.run.world);
    if (findings.length > 0) this.obstacles = findings;
    return diagnoses;
  }

  private isStuck(diagnoses: readonly Diagnosis[]): boolean {
    const { obstacles } = this;
    const isBarred = obstacles.length > 0 && obstacles.every(({ kind }) => BARS_EVERY_TRY.includes(kind));
    return diagnoses.some(({ outlook, master }) => master && (outlook === 'stuck' || isBarred));
  }
}
