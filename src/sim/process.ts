import { isLoopback, isPrivate } from './addresses.ts';
import { assert, broken } from './assert.ts';
import { isTooLong } from './bytes.ts';
import type { Endpoint } from './endpoint.ts';
import { ProcessFiles } from './files.ts';
import {
  ABORT_STATUS,
  type Host,
  type LabLimitEvent,
  type LogLevel,
  type Payload,
  type ProgramEvent,
  type ProgramMemory,
  type Socket,
  type SocketHandler,
  type Timer,
} from './host.ts';
import type { Listener, Machine } from './machine.ts';
import { enforceMemoryLimit } from './oom-killer.ts';
import { Queue } from './queue.ts';
import type { Random } from './random.ts';
import { NOT_SCHEDULED, type Scheduler, type Task } from './scheduler.ts';
import { Signal } from './signal.ts';
import type { Simulation } from './simulation.ts';
import type { Stack } from './stacks.ts';
import { MICROSECOND } from './time.ts';
import { ProcessTimer } from './timer.ts';

const LONGEST_BYTES_REACHED: LabLimitEvent = {
  type: 'labLimitReached',
  limit: 'Redscope holds under 512 MB in one file or buffer',
};

/** A timer that is due or a socket with something to read. */
export interface Ready {
  takeTurn(): void;
}

/**
 * One running program with one thread.
 *
 * A callback runs at a single virtual instant, and the work it reports moves the process's own
 * clock ahead of the world's. Until the world catches up the process is busy: whatever becomes
 * ready waits in line, one turn per timer or socket, as in an event loop.
 */
export class Process implements Host, Task {
  ticket = NOT_SCHEDULED;
  readonly files: ProcessFiles;
  readonly scheduler: Scheduler;
  readonly networkRandom: Random;
  readonly endpoints: Endpoint[] = [];
  memory: ProgramMemory | undefined;
  isAlive = true;
  wasOomKilled = false;
  isPaused = false;
  /** An application's runtime looks names up on another thread. Redis and redis-cli wait for the answer. */
  looksUpInBackground = false;
  /** The latest look-up of a name that held up its thread. For observers. */
  lastSlowLookUp: { name: string; endNs: number } | undefined;
  /** What it had not yet sent by this time never leaves. */
  endedNs = Infinity;
  /** -0 makes V8 store it as a float from the start. As an integer it would overflow, and the hot code be compiled again. */
  cpuNs = -0;
  busyUntilNs = -Infinity;
  private line = new Queue<Ready>();
  /** While the thread is blocked: what can wake it, and what has to wait. */
  private blockage: { sources: readonly unknown[]; parked: Ready[] } | undefined;
  private isInTurn = false;
  private restOfTurn: Ready | undefined;
  private ended = new Signal();
  private endTurn: (() => void) | undefined;
  private terminate: () => void = () => this.exit(0);

  constructor(
    readonly simulation: Simulation,
    readonly machine: Machine,
    readonly name: string,
    readonly pid: number,
    readonly ip: string,
    /** Without one, it uses its machine's addresses and ports. */
    readonly stack: Stack | undefined,
  ) {
    this.scheduler = simulation.scheduler;
    this.files = new ProcessFiles(machine.disk, this.scheduler, this);
    this.networkRandom = this.random('network');
    assert(machine.isOn, 'a process starts only on a machine that has power');
    machine.processes.add(this);
    stack?.processes.add(this);
  }

  get listeners(): Map<number, Listener> {
    return (this.stack ?? this.machine).listeners;
  }

  get memoryLimitBytes(): number | undefined {
    return this.machine.memoryBytes === Infinity ? undefined : this.machine.memoryBytes;
  }

  /** Some kernel answers at its address, even if only with a reset. None does once its successor has moved away. */
  get isOnline(): boolean {
    return this.machine.isOn && (this.isAlive || this.simulation.network.addresses.isAssigned(this.ip));
  }

  /** Timers and sockets waiting for the thread. */
  get waitingCount(): number {
    return this.line.length;
  }

  /** Whether something that became ready now would be served now. */
  get isIdle(): boolean {
    return (
      this.busyUntilNs <= this.scheduler.nowNs && this.line.length === 0 && !this.isPaused && !this.isInTurn
    );
  }

  nowNs(): number {
    const worldNs = this.scheduler.nowNs;
    return this.busyUntilNs > worldNs ? this.busyUntilNs : worldNs;
  }

  wallUs(): number {
    return this.simulation.epochUs + Math.floor((this.nowNs() + this.machine.clockShiftNs) / MICROSECOND);
  }

  wallMs(): number {
    return Math.floor(this.wallUs() / 1000);
  }

  durationOf(costNs: number): number {
    return Math.round(costNs * this.machine.cpu);
  }

  work(costNs: number): void {
    const durationNs = this.durationOf(costNs);
    this.cpuNs += durationNs;
    this.busyUntilNs = this.nowNs() + durationNs;
  }

  stall(durationNs: number): void {
    this.busyUntilNs = this.nowNs() + Math.round(durationNs);
  }

  random(purpose: string): Random {
    return this.simulation.random(this.name, purpose);
  }

  timer(callback: () => void): Timer {
    return new ProcessTimer(this, callback);
  }

  onTurnEnd(callback: () => void): void {
    this.endTurn = callback;
  }

  holdFor(work: Promise<unknown>): void {
    this.scheduler.holdFor(work);
  }

  waitFor(work: Promise<unknown>, callback: () => void): void {
    this.holdFor(work);
    this.timer(callback).start(0);
  }

  carryOn(callback: () => void): void {
    assert(!this.restOfTurn, 'a turn carries on in one callback');
    this.restOfTurn = { takeTurn: callback };
    // Such turns take real time too, so whoever paces the world gets a chance to look up.
    this.scheduler.interrupt();
  }

  shared<T extends object>(kind: new () => T): T {
    return this.simulation.shared(kind);
  }

  blockOn(sources: readonly (Socket | Timer)[]): void {
    this.blockage = { sources, parked: this.blockage?.parked ?? [] };
    const waiting = this.line.toArray();
    this.line = new Queue();
    for (const ready of waiting) this.offer(ready);
  }

  unblock(): void {
    const parked = this.blockage?.parked ?? [];
    this.blockage = undefined;
    for (const ready of parked) this.offer(ready);
  }

  ipTowards(remoteIp: string): string {
    const { stack, simulation } = this;
    return (stack && simulation.network.addresses.stacks?.ownIpTowards(stack, remoteIp)) ?? this.ip;
  }

  ownsIp(ip: string): boolean {
    return !this.stack || isLoopback(ip) || this.stack.attachments.some((each) => each.ip === ip);
  }

  listen<P extends Payload>(
    port: number,
    accept: (socket: Socket<P>) => SocketHandler<P>,
    boundIps?: readonly string[],
  ): boolean {
    if (!this.isAlive || this.listeners.has(port) || this.stack?.published.has(port)) return false;
    if (!this.simulation.network.addresses.mayListen(this.machine, port)) return false;
    this.listeners.set(port, { process: this, accept, boundIps });
    this.stack?.machineByPort.set(port, this.machine);
    (this.stack ?? this.machine).lastListenerNames.set(port, this.name);
    return true;
  }

  stopListening(port: number): void {
    if (this.listeners.get(port)?.process === this) this.listeners.delete(port);
  }

  connect<P extends Payload>(
    address: string,
    port: number,
    purpose: string,
    handler: SocketHandler<P>,
  ): Socket<P> {
    return this.simulation.network.dial(this, address, port, purpose, handler);
  }

  resolve(name: string): string | undefined {
    this.waitForLookUp(name);
    return this.simulation.network.addresses.resolve(name, this);
  }

  resolveInBackground(name: string): { ip: string | undefined; delayNs: number } {
    const { addresses } = this.simulation.network;
    return { ip: addresses.resolve(name, this), delayNs: addresses.lookUpNs(name, this) };
  }

  /** Returns how much longer the look-up takes once the thread is free again. */
  beginLookUp(name: string): number {
    if (this.looksUpInBackground) return this.simulation.network.addresses.lookUpNs(name, this);
    this.waitForLookUp(name);
    return 0;
  }

  /** Where its connection seems to come from, on the machine that it reached by dialling that address. */
  ipSeenOn(machine: Machine, dialledIp: string): string {
    if (machine === this.machine && isLoopback(dialledIp)) return dialledIp;
    if (this.stack) return (this.stack.outer ?? this).ip;
    return isPrivate(this.ip) && !isPrivate(dialledIp) ? this.machine.ip : this.ip;
  }

  log(text: string, level: LogLevel = 'notice'): void {
    if (this.isAlive) this.simulation.log(this, text, level);
  }

  addToDigest(content: string): void {
    this.simulation.digest.addLine(this.scheduler.nowNs, this.pid, content);
  }

  report(event: ProgramEvent): void {
    if (this.isAlive) this.simulation.reported.emit(this, event);
  }

  onTerminate(callback: () => void): void {
    this.terminate = callback;
  }

  onEnded(callback: () => void): void {
    this.ended.on(callback);
  }

  exit(status: number): void {
    this.end(this.nowNs(), status);
  }

  /** Runs the callback as a turn of this process, at once if it is idle. */
  enter(callback: () => void): void {
    this.offer({ takeTurn: callback });
  }

  sigterm(): void {
    this.enter(() => this.terminate());
  }

  sigkill(): void {
    this.end(this.scheduler.nowNs, undefined);
  }

  sigstop(): void {
    this.isPaused = true;
    this.scheduler.cancel(this);
  }

  sigcont(): void {
    this.isPaused = false;
    this.wakeWhenFree();
  }

  offer(ready: Ready): void {
    if (!this.isAlive) return;
    if (this.blockage && !this.blockage.sources.includes(ready)) return void this.blockage.parked.push(ready);
    if (this.isIdle) return this.serve(ready);
    this.line.push(ready);
    if (!this.isInTurn) this.wakeWhenFree();
  }

  /** The thread has become free. */
  run(): void {
    const next = this.restOfTurn ?? this.line.shift();
    this.restOfTurn = undefined;
    if (next) this.serve(next);
  }

  private waitForLookUp(name: string): void {
    const delayNs = this.simulation.network.addresses.lookUpNs(name, this);
    if (delayNs === 0) return;
    this.stall(delayNs);
    this.lastSlowLookUp = { name, endNs: this.busyUntilNs };
  }

  private serve(ready: Ready): void {
    if (!this.isAlive || this.isPaused) broken('only a running process takes a turn');
    this.isInTurn = true;
    try {
      ready.takeTurn();
      if (this.isAlive && !this.restOfTurn) this.endTurn?.();
    } catch (error) {
      if (!isTooLong(error)) throw error;
      this.log(`Out Of Memory: ${LONGEST_BYTES_REACHED.limit}`, 'warning');
      this.report(LONGEST_BYTES_REACHED);
      this.exit(ABORT_STATUS);
    }
    if (this.machine.memoryBytes !== Infinity) enforceMemoryLimit(this.machine);
    this.isInTurn = this.restOfTurn !== undefined;
    this.wakeWhenFree();
  }

  private wakeWhenFree(): void {
    const hasWork = this.line.length > 0 || this.restOfTurn !== undefined;
    if (hasWork && this.ticket === NOT_SCHEDULED && this.isAlive && !this.isPaused) {
      this.scheduler.schedule(this, this.busyUntilNs);
    }
  }

  private end(atNs: number, status: number | undefined): void {
    if (!this.isAlive) return;
    this.isAlive = false;
    this.endedNs = this.busyUntilNs = atNs;
    this.scheduler.cancel(this);
    this.files.detach(atNs);
    this.machine.processes.delete(this);
    this.stack?.processes.delete(this);
    for (const port of this.listeners.keys()) this.stopListening(port);
    while (this.endpoints.length > 0) this.endpoints[this.endpoints.length - 1].close();
    this.ended.emit();
    this.simulation.exited.emit(this, status);
    this.dropProgram();
  }

  /** Peers' sockets still lead here, and must not keep a dead program and its data in memory. */
  private dropProgram(): void {
    this.endTurn = this.restOfTurn = this.blockage = this.memory = undefined;
    this.terminate = () => {};
    this.ended = new Signal();
    this.line = new Queue();
  }
}
