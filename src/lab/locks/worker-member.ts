import type { Process } from '../../sim/process.ts';
import { task } from '../../sim/scheduler.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import { RedisClient } from '../../clients/library/client.ts';
import { fixedDirectory } from '../../clients/library/directory.ts';
import { lockOf, type WorkerSettings } from '../../clients/locks/listing.ts';
import type { Line } from '../../clients/locks/lock.ts';
import { LOCK_KEY, LockClient, type Tracer } from '../../clients/locks/client.ts';
import { OwnLock } from '../../clients/locks/own-lock.ts';
import { type Phase, Worker } from '../../clients/locks/worker.ts';
import { drive } from '../../clients/program.ts';
import type { StartFunctions } from '../../clients/user-functions.ts';
import type { Breakpoint } from '../actions/locks.ts';
import { SandboxedFunctions } from '../programs/functions.ts';
import { ClientMember } from '../world/client-member.ts';
import { connectClient } from '../world/client-setup.ts';
import type { LockRig } from './rig.ts';
import { STORE_ADDRESS } from './schema.ts';

const CLIENT = { size: 2, retries: 0, readFrom: 'master', refresh: 'on-error' } as const;
const STORE_TIMEOUT_MS = 1000;

/** A lock worker, run under a debugger that can stop it before any line. */
export class WorkerMember extends ClientMember {
  readonly kind = 'worker';
  phase: Phase = 'resting';
  line: Line | undefined;
  /** What holds it at its line. */
  stoppedBy: Breakpoint['do'] | undefined;
  /** It holds the lock, and has been refused it a second time. */
  isBlockedBySelf = false;
  client: LockClient | undefined;
  private ownLock: OwnLock | undefined;
  private callCount = 0;

  constructor(
    private readonly rig: LockRig,
    name: string,
    public settings: WorkerSettings,
    private readonly firstRestMs: number,
  ) {
    super(rig.world.simulation, name, rig.world.machineNamed(name));
  }

  /** The mean since time 0. */
  get rate(): number {
    return this.callCount / Math.max(1, this.nowMs / 1000);
  }

  /** Whether Redis shows if the lock is this worker's. With no lock, there is none to lose. */
  get hasVisibleLease(): boolean {
    return this.settings.kind === 'code'
      ? (this.ownLock?.isTraceable ?? false)
      : this.settings.kind !== 'none';
  }

  private get nowMs(): number {
    return nsToMs(this.simulation.scheduler.nowNs);
  }

  override noteExit(status: number | undefined): void {
    super.noteExit(status);
    // Only a user's code ever ends a worker from within.
    if (status !== undefined && this.settings.kind === 'code' && !this.isStopping) this.rig.codeErrorCount++;
    this.setPhase('resting');
  }

  /** Starts it, once it is down, with another program. */
  startWith(settings: WorkerSettings, { clearsLock }: { clearsLock: boolean }): void {
    this.settings = settings;
    this.launchNow();
    const { process: running, client } = this;
    if (!running?.isAlive) return;
    running.enter(() => {
      running.log(`Switched to the lock "${settings.kind}"`);
      if (clearsLock) client?.clear(() => this.rig.changed.emit());
    });
  }

  /** It is running and at its work, and that line, if one is given, comes next. */
  isWorkingTowards(line: Line | undefined): boolean {
    const next = this.settings.isReader ? 'reread' : 'write';
    return this.isUp && !this.process?.isPaused && this.line === 'work' && (line ?? next) === next;
  }

  /** Kills or freezes its process, for as long as the breakpoint says. */
  strike(breakpoint: Breakpoint): void {
    const { scheduler } = this.simulation;
    const running = this.process as Process;
    const isKill = breakpoint.do === 'kill';
    if (isKill) running.sigkill();
    else running.sigstop();
    const undo = task(() => (isKill ? this.launchNow() : running.sigcont()));
    if (breakpoint.for !== undefined) scheduler.schedule(undo, scheduler.nowNs + msToNs(breakpoint.for));
    this.rig.changed.emit();
  }

  protected main(running: Process): void {
    const { settings, rig } = this;
    const redis = connectClient(rig.world, running, undefined, {
      ...CLIENT,
      timeoutNs: msToNs(settings.timeoutMs),
    });
    const storeAt = fixedDirectory([{ master: STORE_ADDRESS, replicas: [] }]);
    const store = new RedisClient(running, storeAt, {
      ...CLIENT,
      timeoutNs: msToNs(STORE_TIMEOUT_MS),
      greeting: [],
    });
    this.client = new LockClient(
      running,
      settings,
      { redis, store, routes: rig.lockKeys },
      this.tracerOf(running),
    );
    this.line = this.stoppedBy = undefined;
    const { kind, isReader } = settings;
    const lock = kind === 'code' ? this.startOwnLock(running, this.client) : lockOf(kind, isReader);
    const worker = new Worker(running, settings, lock, this.client, {
      onPhase: (phase) => this.setPhase(phase),
      onRefusal: (askedMs) => {
        rig.checker.noteRefusal(askedMs);
        this.isBlockedBySelf = this.phase === 'holding';
      },
    });
    drive(worker.run(this.firstRestMs - Math.min(0, this.nowMs)), () => {});
  }

  private startOwnLock(running: Process, client: LockClient): OwnLock {
    const { rig } = this;
    const source = {
      code: rig.options.code ?? '',
      names: ['acquire', 'release'],
      constants: { lease: Math.ceil(this.settings.leaseMs) },
    };
    const start: StartFunctions = (background) =>
      new SandboxedFunctions(rig.world, this, running, source, background);
    return (this.ownLock = new OwnLock(running, client, LOCK_KEY, start, {
      onStillWaiting: () => rig.checker.noteRefusal(this.nowMs),
      onBug: () => rig.codeErrorCount++,
    }));
  }

  private tracerOf(running: Process): Tracer {
    return {
      reached: (line) => {
        const breakpoint = this.rig.hit(this, line);
        this.line = line;
        if (line === 'read') this.isBlockedBySelf = false;
        this.stoppedBy = breakpoint?.do;
        this.rig.changed.emit();
        return breakpoint && ((goOn) => this.hold(running, breakpoint, goOn));
      },
      answered: (request, isWhole) => {
        this.callCount++;
        const { callDone, requestDone } = this.rig.world;
        (isWhole ? requestDone : callDone).emit(this, request);
      },
      polled: (round) => this.rig.world.requestDone.emit(this, round),
    };
  }

  private hold(running: Process, breakpoint: Breakpoint, goOn: () => void): void {
    const carryOn = (): void => {
      this.stoppedBy = undefined;
      this.rig.changed.emit();
      goOn();
    };
    if (breakpoint.do === 'delay') return running.timer(carryOn).start(msToNs(breakpoint.for ?? 0));
    this.strike(breakpoint);
    if (breakpoint.do === 'pause') running.enter(carryOn);
  }

  private setPhase(phase: Phase): void {
    const { checker, changed } = this.rig;
    this.phase = phase;
    this.isBlockedBySelf = false;
    if (phase === 'resting' && this.isUp) this.line = undefined;
    if (phase === 'waiting') checker.noteWaiting(this.name, this.nowMs);
    else if (phase === 'holding') checker.noteEntry(this.name, this.settings.isReader);
    else checker.noteExit(this.name, this.nowMs);
    changed.emit();
  }
}
