import { LOOPBACK } from './addresses.ts';
import type { Cut } from './cuts.ts';
import { Digest } from './digest.ts';
import type { LogLevel, ProgramEvent } from './host.ts';
import type { LinkSettings } from './link-timing.ts';
import { Machine } from './machine.ts';
import { Network } from './network.ts';
import { Process } from './process.ts';
import { Random } from './random.ts';
import { Scheduler } from './scheduler.ts';
import { Signal } from './signal.ts';
import type { Stack } from './stacks.ts';
import { MICROSECOND } from './time.ts';

export interface SimulationSettings extends LinkSettings {
  seed: number;
  /** The wall clock at time 0, in milliseconds since 1970. */
  epochMs: number;
  /** Below zero, to leave room for warming up. */
  startNs: number;
}

export const DEFAULT_SETTINGS: SimulationSettings = {
  seed: 1,
  epochMs: 1_704_067_200_000,
  startNs: 0,
  latencyNs: 200 * MICROSECOND,
  jitterNs: 50 * MICROSECOND,
  zoneLatencyNs: 0,
};

const FIRST_PID = 101;

/** One world: a clock, a network, machines and the processes on them. */
export class Simulation {
  readonly scheduler: Scheduler;
  readonly network: Network;
  readonly digest = new Digest();
  readonly epochUs: number;
  readonly machines = new Map<string, Machine>();
  /** Where real connections enter. Its traffic takes no simulated time. */
  readonly outside = new Machine('outside', LOOPBACK);
  readonly logged = new Signal<Process, string, LogLevel>();
  readonly reported = new Signal<Process, ProgramEvent>();
  readonly healed = new Signal();
  readonly poweredOn = new Signal();
  /** The status is undefined when the process was killed. */
  readonly exited = new Signal<Process, number | undefined>();
  private readonly seed: number;
  private readonly streams = new Map<string, Random>();
  private readonly sharedByKind = new Map<new () => object, object>();
  private nextPid = FIRST_PID;

  constructor(overrides: Partial<SimulationSettings> = {}) {
    const settings = { ...DEFAULT_SETTINGS, ...overrides };
    this.seed = settings.seed;
    this.epochUs = settings.epochMs * 1000;
    this.scheduler = new Scheduler(settings.startNs);
    this.network = new Network(this, settings);
  }

  /** Streams are keyed by name, so adding a process or a purpose disturbs no other. */
  random(owner: string, purpose: string): Random {
    const key = `${this.seed}/${owner}/${purpose}`;
    let stream = this.streams.get(key);
    if (!stream) this.streams.set(key, (stream = new Random(key)));
    return stream;
  }

  shared<T extends object>(kind: new () => T): T {
    const existing = this.sharedByKind.get(kind);
    if (existing instanceof kind) return existing;
    const instance = new kind();
    this.sharedByKind.set(kind, instance);
    return instance;
  }

  addMachine(name: string, ip: string): Machine {
    const machine = new Machine(name, ip);
    this.machines.set(name, machine);
    this.network.addresses.add(machine);
    return machine;
  }

  /** A new process that runs nothing yet: start its program with `enter`. */
  spawn(machine: Machine, name: string, ip = machine.ip, stack?: Stack): Process {
    return new Process(this, machine, name, this.nextPid++, ip, stack);
  }

  powerOff(machine: Machine): void {
    machine.isOn = false;
    for (const running of machine.processes) running.sigkill();
    machine.disk.losePower(this.scheduler.nowNs);
    this.network.forget(machine);
  }

  powerOn(machine: Machine): void {
    if (machine.isOn) return;
    machine.isOn = true;
    this.poweredOn.emit();
  }

  /** Ends that cut, or all of them. No connection is told: each finds out at its next retry. */
  heal(cut?: Cut): void {
    if (cut) this.network.cuts.remove(cut);
    else this.network.cuts.clear();
    this.healed.emit();
  }

  log(source: Process, text: string, level: LogLevel): void {
    this.digest.addLine(this.scheduler.nowNs, source.pid, text);
    this.logged.emit(source, text, level);
  }

  /** Runs to that time, waiting out any real work that holds the clock. */
  async runUntil(untilNs: number): Promise<void> {
    while (!this.scheduler.runUntil(untilNs)) await this.scheduler.heldBy;
  }
}
