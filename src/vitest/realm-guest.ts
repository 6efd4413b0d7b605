import { format } from 'node:util';
import type { FaultKind } from '../shared/programs.ts';
import type { Timer } from '../sim/host.ts';
import type { Process } from '../sim/process.ts';
import { type Guest, Kernel, type ProgramListener } from '../programs/kernel.ts';
import { Runtime } from '../programs/runtime/runtime.ts';
import {
  ACTING_CALLS,
  type ActingCall,
  callKernel,
  type GuestEvent,
  type Syscalls,
} from '../programs/syscalls.ts';
import type { ProcessRecorder } from '../programs/tape.ts';
import { isTurnOf, runTurn } from './context.ts';
import { pendingImportCount, stopForRealWork } from './real-work.ts';

export interface RealmOptions {
  main: () => unknown;
  recorder: ProcessRecorder;
  /** Hears the error behind a fault, with its stack, before the fault itself is announced. */
  onError: (error: unknown) => void;
}

/** One process of a program that runs in the test's own realm, with the test's own modules. */
export class RealmGuest implements Guest {
  readonly isTester = false;
  readonly runtime: Runtime;
  /** What to look at when the present turn ends. */
  readonly checks: (() => void)[] = [];
  private readonly kernel: Kernel;
  private readonly deferred: [ActingCall, (number | string)[]][] = [];
  private readonly wakeTimer: Timer;
  private hasStarted = false;
  private hasFinished = false;
  private isStopping = false;
  private importsBeforeTurn = 0;

  constructor(
    readonly host: Process,
    listener: ProgramListener,
    private readonly options: RealmOptions,
  ) {
    const kernel = (this.kernel = new Kernel(host, listener, this));
    const acting = ACTING_CALLS.map((name) => [name, (...args: (number | string)[]) => this.act(name, args)]);
    const sys = {
      ...Object.fromEntries(acting),
      uptimeMs: () => kernel.uptimeMs(),
      wallMs: () => kernel.wallMs(),
    } as Syscalls;
    this.runtime = new Runtime(sys, host.random('program').hex(32));
    this.wakeTimer = host.timer(() => kernel.turn('message'));
    host.timer(() => kernel.turn('start')).start(0);
  }

  takeTurn(event: GuestEvent, id: number, data: string): void {
    this.options.recorder.noteTurn(this.host.scheduler.nowNs, this.host.nowNs(), event, id, data);
    this.host.holdFor(runTurn(this, () => this.handle(event, id, data)));
  }

  endTurn(): void {
    if (pendingImportCount() > this.importsBeforeTurn) stopForRealWork(this, 'called import()');
    if (this.checks.length > 0) for (const check of this.checks.splice(0)) check();
    if (this.hasFinished && this.runtime.isIdle) this.runtime.sys.exit(0);
  }

  /** As Node would, unless the program listens for such errors itself. */
  crash(kind: 'thrown' | 'rejection', error: unknown): void {
    if (!this.runtime.handlesError(kind, error)) this.stop(kind, error);
  }

  stop(kind: FaultKind, error: unknown): void {
    if (this.kernel.hasEnded || this.isStopping) return;
    this.isStopping = true;
    this.options.onError(error);
    const message =
      kind === 'realWork' ? (error as Error).message : error instanceof Error ? String(error) : format(error);
    this.runtime.sys.fail(kind, message, 0);
  }

  private handle(event: GuestEvent, id: number, data: string): void {
    this.importsBeforeTurn = pendingImportCount();
    if (this.deferred.length > 0) for (const [name, args] of this.deferred.splice(0)) this.act(name, args);
    try {
      if (event === 'start') void this.run();
      else if (this.hasStarted || event === 'terminate') this.runtime.dispatch(event, id, data);
    } catch (error) {
      this.crash('thrown', error);
    }
  }

  private async run(): Promise<void> {
    this.hasStarted = true;
    try {
      await this.options.main();
    } catch (error) {
      this.crash('thrown', error);
    }
    this.hasFinished = true;
  }

  /** The test can wake a program by resolving a promise. What it does then waits for a turn, so that a pause holds. */
  private act(name: ActingCall, args: (number | string)[]): number | void {
    const { host, kernel, wakeTimer } = this;
    if (kernel.hasEnded) return undefined;
    if (isTurnOf(this)) {
      this.options.recorder.noteCall(name, args);
      return callKernel(kernel, name, args);
    }
    this.deferred.push([name, args]);
    if (wakeTimer.isRunning) return undefined;
    // It waits as many nanoseconds as its pid, so that it shares its instant with no other program. A tape can then
    // replay it in the same order.
    wakeTimer.start(host.pid);
    this.options.recorder.noteWake(host.nowNs() + host.pid);
    return undefined;
  }
}
