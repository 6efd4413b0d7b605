import type { ProbeFailure, SupervisorName } from '../../shared/supervisors.ts';
import type { Process } from '../../sim/process.ts';
import { type Scheduler, task } from '../../sim/scheduler.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import type { Member } from '../world/member.ts';
import type { World } from '../world/world.ts';
import { type ProbeTarget, runHealthProbe } from './health-probe.ts';
import { endsAfter, type Policy } from './policy.ts';

export type SupervisorNews =
  | { what: 'restarted' | 'podReplaced' | 'graceOver' | 'unhealthy' | 'probePasses' }
  | { what: 'backingOff' | 'crashLoop'; waitMs: number; endsInARow: number }
  | { what: 'probeFailed' | 'probeGaveUp'; failure: ProbeFailure; count: number; limit: number };

export interface SupervisorEvent {
  type: 'supervised';
  by: SupervisorName;
  news: SupervisorNews;
}

/** After this many ends in a row, the lab speaks of a crash loop. */
const CRASH_LOOP_ENDS = 3;

/** What watches over one member: it says when to start it again, probes its health, and sees that it stops when asked. */
export class Supervisor {
  endsInARow = 0;
  failedProbes = 0;
  /** It has sent SIGTERM, and SIGKILL follows then. */
  killDueNs: number | undefined;
  private isPodDeleted = false;
  private startedNs: number;
  private prober: Process | undefined;
  private readonly scheduler: Scheduler;
  private readonly endOfGrace = task(() => {
    this.tell({ what: 'graceOver' });
    this.member.process?.sigkill();
  });
  /** It runs after the action that ended the process, which may have started another at once. */
  private readonly waitNotice = task(() => {
    const { endsInARow, waitMs, isCrashLoop, member } = this;
    if (member.restartDueNs !== undefined && member.machine.isOn && endsInARow > 1)
      this.tell({ what: isCrashLoop ? 'crashLoop' : 'backingOff', waitMs, endsInARow });
  });

  constructor(
    private readonly world: World,
    private readonly member: Member,
    readonly policy: Policy,
    private readonly probeTarget?: () => ProbeTarget,
  ) {
    this.scheduler = world.simulation.scheduler;
    this.startedNs = this.scheduler.nowNs;
    if (member.isUp) this.startProbing();
  }

  /** Before the next restart. Even the quickest supervisor takes a moment, or a crash loop would stop the clock. */
  get waitMs(): number {
    return Math.max(1, this.policy.waitMs(Math.max(1, this.endsInARow)));
  }

  get isCrashLoop(): boolean {
    return this.endsInARow >= CRASH_LOOP_ENDS;
  }

  /** Docker only marks a container as unhealthy, and leaves it running. */
  get restartsOnFailedProbes(): boolean {
    return this.policy.probe !== undefined && this.policy.name === 'kubernetes';
  }

  /** Before the new process has an address. */
  prepareStart(): void {
    if (this.isPodDeleted) this.world.addressing.move(this.member);
  }

  /** A start by hand, or at power-on, forgets the ends before it. */
  noteStart(isRestart: boolean): void {
    this.startedNs = this.scheduler.nowNs;
    if (isRestart) this.tell({ what: this.isPodDeleted ? 'podReplaced' : 'restarted' });
    else this.endsInARow = 0;
    this.isPodDeleted = false;
    this.startProbing();
  }

  noteExit(): void {
    const { nowNs } = this.scheduler;
    this.dismiss();
    this.endsInARow = this.isPodDeleted
      ? 0
      : endsAfter(this.endsInARow, nsToMs(nowNs - this.startedNs), this.policy);
    this.scheduler.schedule(this.waitNotice, nowNs);
  }

  /** Sends SIGTERM, and SIGKILL if the process outlasts the grace period. */
  terminate(): void {
    const { graceMs } = this.policy;
    if (!this.member.isUp) return;
    if (graceMs !== undefined && this.killDueNs === undefined) {
      this.stopProbing();
      this.killDueNs = this.scheduler.nowNs + msToNs(graceMs);
      this.scheduler.schedule(this.endOfGrace, this.killDueNs);
    }
    this.member.process?.sigterm();
  }

  /** A new pod takes its place, with the same name and volume, a new address, and no back-off. */
  deletePod(): void {
    this.isPodDeleted = true;
    this.endsInARow = 0;
    this.terminate();
  }

  /** Ends all that it is doing about the present process. */
  dismiss(): void {
    this.stopProbing();
    this.killDueNs = undefined;
    this.scheduler.cancel(this.endOfGrace);
  }

  private startProbing(): void {
    const { member, policy, probeTarget } = this;
    if (!policy.probe || !probeTarget) return;
    const settings = { ...policy.probe, ...probeTarget(), keepsBeat: policy.name === 'kubernetes' };
    // No scenario can spell this name, so nothing takes the probe for a member.
    const prober = (this.prober = this.world.simulation.spawn(
      member.machine,
      `(probe of ${member.name})`,
      member.ip,
      member.stack,
    ));
    prober.enter(() =>
      runHealthProbe(prober, settings, (failure) => this.noteProbe(failure, settings.failures)),
    );
  }

  private stopProbing(): void {
    this.prober?.sigkill();
    this.prober = undefined;
    this.failedProbes = 0;
  }

  private noteProbe(failure: ProbeFailure | undefined, limit: number): void {
    const hadFailed = this.failedProbes > 0;
    const count = (this.failedProbes = failure ? this.failedProbes + 1 : 0);
    if (!failure) {
      if (hadFailed) this.tell({ what: 'probePasses' });
    } else if (count < limit) this.tell({ what: 'probeFailed', failure, count, limit });
    else if (this.restartsOnFailedProbes) {
      this.tell({ what: 'probeGaveUp', failure, count, limit });
      this.terminate();
    } else if (count === limit) this.tell({ what: 'unhealthy' });
    if (hadFailed || failure) this.world.troubleChanged.emit(this.member);
  }

  private tell(news: SupervisorNews): void {
    const { world, member, policy } = this;
    if (member.process) world.reported.emit(member.process, { type: 'supervised', by: policy.name, news });
  }
}
