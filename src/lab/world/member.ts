import { assert } from '../../sim/assert.ts';
import { Volume } from '../../sim/disk.ts';
import type { Machine } from '../../sim/machine.ts';
import type { Process } from '../../sim/process.ts';
import { NOT_SCHEDULED, task } from '../../sim/scheduler.ts';
import { Signal } from '../../sim/signal.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Stack } from '../../sim/stacks.ts';
import { msToNs } from '../../sim/time.ts';
import type { Supervisor } from '../supervision/supervisor.ts';

export type Fate = 'killed' | 'stopped' | 'exited' | 'unpowered';

/**
 * A program in the lab, through all its restarts. This object is its identity. Its name, its machine,
 * that machine's address and its volume are separate things that it has.
 */
export abstract class Member {
  /** Scheduling this starts it then. */
  readonly launch = task(() => this.launchNow());
  readonly volume = new Volume();
  /** Inside each new process, once its program has begun. */
  readonly started = new Signal<Process>();
  process: Process | undefined;
  /** An address that it does not share with the rest of its machine. */
  ownIp: string | undefined;
  /** Its container's network stack, or that of a machine whose addresses the scenario states. */
  stack: Stack | undefined;
  /** Why it is down, and since when. */
  down: { fate: Fate; sinceNs: number } | undefined;
  supervisor: Supervisor | undefined;
  /** How many times a supervisor has started it again. */
  restartCount = 0;
  /** When its supervisor will start it. */
  restartDueNs: number | undefined;
  /** It has been asked to stop, and to stay down. */
  isStopping = false;
  protected readonly looksUpInBackground: boolean = false;

  constructor(
    protected readonly simulation: Simulation,
    readonly name: string,
    public machine: Machine,
  ) {
    simulation.network.addresses.pointName(name, machine.ip);
    machine.disk.mount(name, this.volume);
  }

  get ip(): string {
    return this.stack?.ip ?? this.ownIp ?? this.machine.ip;
  }

  get isUp(): boolean {
    return this.process?.isAlive ?? false;
  }

  protected abstract main(running: Process): void;

  protected launchNow(): void {
    const isRestart = this.restartDueNs !== undefined;
    this.restartDueNs = undefined;
    if (this.machine.isOn && !this.isUp) this.start(isRestart);
  }

  start(isRestart = false): void {
    assert(this.machine.isOn && !this.isUp, 'a member runs once at a time, on a machine that has power');
    this.simulation.scheduler.cancel(this.launch);
    this.supervisor?.prepareStart();
    const running = (this.process = this.simulation.spawn(this.machine, this.name, this.ip, this.stack));
    running.looksUpInBackground = this.looksUpInBackground;
    this.down = this.restartDueNs = undefined;
    this.isStopping = false;
    if (isRestart) this.restartCount++;
    this.supervisor?.noteStart(isRestart);
    running.enter(() => {
      this.main(running);
      this.started.emit(running);
    });
  }

  /** A cold start spreads launches over a few milliseconds. A fault in that time must find its process. */
  finishLaunching(): void {
    if (!this.process && this.launch.ticket !== NOT_SCHEDULED) this.launchNow();
  }

  kill(): void {
    this.finishLaunching();
    this.process?.sigkill();
  }

  pause(): void {
    this.finishLaunching();
    this.process?.sigstop();
  }

  /** It is asked to go, so its supervisor leaves it down. */
  stop(): void {
    this.finishLaunching();
    this.isStopping = true;
    this.restartDueNs = undefined;
    this.simulation.scheduler.cancel(this.launch);
    if (this.supervisor) this.supervisor.terminate();
    else this.process?.sigterm();
  }

  /** Its process has ended. */
  noteExit(status: number | undefined): void {
    const fate = status === undefined ? 'killed' : this.isStopping ? 'stopped' : 'exited';
    this.down = { fate: this.machine.isOn ? fate : 'unpowered', sinceNs: this.simulation.scheduler.nowNs };
    this.supervisor?.noteExit();
    // A supervisor with a grace period takes a kill after `stop` as part of that stop.
    const staysDown =
      fate === 'stopped' || (this.isStopping && this.supervisor?.policy.graceMs !== undefined);
    if (!staysDown) this.supervise();
  }

  /** Its machine has power again. A restart that fell due in the dark has not happened. */
  wakeSupervisor(): void {
    const isOwedRestart = this.down && (this.down.fate === 'unpowered' || !this.isStopping);
    if (isOwedRestart && this.launch.ticket === NOT_SCHEDULED) this.supervise();
  }

  protected supervise(): void {
    if (!this.supervisor) return;
    const { scheduler } = this.simulation;
    this.restartDueNs = scheduler.nowNs + msToNs(this.supervisor.waitMs);
    scheduler.schedule(this.launch, this.restartDueNs);
  }
}
