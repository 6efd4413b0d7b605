import type { Bytes } from '../../sim/bytes.ts';
import type { Timer } from '../../sim/host.ts';
import { MILLISECOND, nsToMs, SECOND } from '../../sim/time.ts';
import { type Command, Flag } from '../commands/command.ts';
import { type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client, Wait } from '../server/client.ts';
import { POSTPONED, type Verdict } from '../server/gates.ts';
import type { Server } from '../server/server.ts';
import type { Dialect, Interpreter } from './lua/interpreter.ts';
import type { Invocation } from './invocation.ts';

const SLICE_NS = MILLISECOND;
/** Replaying an AOF cannot wait for a script, so there it gets this long, once. */
const ONLY_SLICE_NS = 100 * MILLISECOND;
/** A script still running after this long is most likely endless, and is slowed down to spare the real CPU. */
const FULL_SPEED_NS = 30 * SECOND;
const GREATEST_SLOWDOWN = 100;
const KILL_COMMANDS = { eval: 'SCRIPT KILL', function: 'FUNCTION KILL' };

/** A script or function that has been set up on its interpreter. */
export interface Script {
  readonly dialect: Dialect;
  readonly name: string;
  readonly caller: Client;
  readonly args: Bytes[];
  readonly invocation: Invocation;
  readonly interpreter: Interpreter;
}

interface LongRun extends Script {
  readonly startNs: number;
  /** The time that keys expire by, which stands still for the whole script. */
  readonly frozenMs: number;
  readonly wait: Wait;
  sliceCount: number;
  isKilled: boolean;
}

export function busyError(dialect: Dialect): ReplyError {
  return new ReplyError(
    `BUSY Redis is busy running a script. You can only call ${KILL_COMMANDS[dialect]} or SHUTDOWN NOSAVE.`,
  );
}

/**
 * Runs scripts a slice at a time, so that the rest of the world goes on beside a long one. Until
 * `busy-reply-threshold` its slices are one unbroken turn of the server. After that the server takes
 * other turns between them, in which it answers BUSY.
 */
export class Runner {
  /** DEBUG SET-DISABLE-DENY-SCRIPTS. */
  allowsAnyCommand = false;
  /** A script that has outlasted its first slice. */
  current: LongRun | undefined;
  private readonly postponed: Client[] = [];
  private timer: Timer | undefined;

  constructor(private readonly server: Server) {}

  /** For a command flagged `noscript`. A script inside a script could never work. */
  allows(command: Command): boolean {
    return this.allowsAnyCommand && command.group !== 'scripting';
  }

  get durationMs(): number {
    return Math.floor(nsToMs(this.server.host.nowNs() - (this.current?.startNs ?? 0)));
  }

  run(script: Script): Reply | undefined {
    const { caller, interpreter } = script;
    const startNs = this.server.host.nowNs();
    caller.replicateAs();
    if (caller.kind === 'aof') {
      const whole = interpreter.advance(ONLY_SLICE_NS);
      return whole === undefined ? interpreter.abandon('ERR Script ran too long for an AOF') : whole;
    }
    const reply = interpreter.advance(SLICE_NS);
    caller.work(interpreter.collectCost());
    if (reply !== undefined) return reply;

    const run: LongRun = {
      ...script,
      startNs,
      frozenMs: this.server.nowMs,
      wait: { reason: 'script' },
      sliceCount: 1,
      isKilled: false,
    };
    this.current = run;
    // Its effects stay one unit, and the time that keys expire by stays still.
    this.server.propagation.enter();
    this.server.gates.set('busy', (client, command) => this.judge(run, client, command));
    this.endSlice(run, startNs);
    return caller.startWaiting(run.wait);
  }

  kill(dialect: Dialect): void {
    const run = this.current;
    if (!run) throw new ReplyError('NOTBUSY No scripts in execution right now.');
    if (run.caller.isObeyed) {
      throw new ReplyError(
        'UNKILLABLE The busy script was sent by a master instance in the context of replication and cannot be killed.',
      );
    }
    if (run.invocation.hasWritten) {
      throw new ReplyError(
        'UNKILLABLE Sorry the script already executed write commands against the dataset. You can either ' +
          'wait the script termination or kill the server in a hard way using the SHUTDOWN NOSAVE command.',
      );
    }
    if (run.dialect !== dialect) throw busyError(run.dialect);
    run.isKilled = true;
  }

  private judge(run: LongRun, client: Client, command: Command): Verdict {
    if (this.server.isBusy && !client.isObeyed) {
      return command.flags & Flag.allow_busy ? undefined : busyError(run.dialect);
    }
    this.postponed.push(client);
    return POSTPONED;
  }

  private runSlice(): void {
    const { server } = this;
    const run = this.current as LongRun;
    const { interpreter } = run;
    const sliceStartNs = server.host.nowNs();
    server.nowMs = run.frozenMs;
    if (run.isKilled) {
      server.log('Lua script killed by user with SCRIPT KILL.');
      return this.finish(run, interpreter.abandon('ERR Script killed by user with SCRIPT KILL...'));
    }
    if (interpreter.isInEmptyLoop) return this.endSlice(run, sliceStartNs);
    const age = (run.sliceCount++ * SLICE_NS) / FULL_SPEED_NS;
    const slowdown = Math.min(GREATEST_SLOWDOWN, Math.max(1, age * age));
    server.currentClient = run.caller;
    const reply = interpreter.advance(SLICE_NS / slowdown);
    server.currentClient = undefined;
    server.host.work(interpreter.collectCost());
    if (reply === undefined) this.endSlice(run, sliceStartNs);
    else this.finish(run, reply);
  }

  private endSlice(run: LongRun, sliceStartNs: number): void {
    const { server } = this;
    const { host } = server;
    // A slice takes its full time, even if it was slowed down or its caller's work is free.
    const cpuFactor = host.durationOf(SLICE_NS) / SLICE_NS;
    host.work(Math.max(0, SLICE_NS - (host.nowNs() - sliceStartNs) / cpuFactor));
    const thresholdMs = server.config.values['busy-reply-threshold'];
    const isOverdue = server.isBusy || (thresholdMs > 0 && this.durationMs >= thresholdMs);
    host.carryOn(() => (isOverdue ? this.letOthersIn(run) : this.runSlice()));
  }

  private letOthersIn(run: LongRun): void {
    // Only here does Redis look at the clock again, so TIME moves for a script once it is BUSY.
    this.server.readClock();
    if (!this.server.isBusy) this.becomeBusy(run);
    (this.timer ??= this.server.host.timer(() => this.runSlice())).start(0);
  }

  private becomeBusy({ dialect, name }: LongRun): void {
    this.server.isBusy = true;
    this.server.warn(
      `Slow script detected: still in execution after ${this.durationMs} milliseconds. ` +
        `You can try killing the script using the ${KILL_COMMANDS[dialect]} command. Script name is: ${name}.`,
    );
    this.resumePostponed();
  }

  private finish({ caller, wait, startNs }: LongRun, reply: Reply): void {
    const { server } = this;
    const durationNs = server.host.nowNs() - startNs;
    this.current = undefined;
    server.isBusy = false;
    server.gates.set('busy', undefined);
    server.propagation.leave();
    if (wait.takeAnswer) wait.takeAnswer(reply, durationNs);
    else caller.answer(reply, durationNs);
    this.resumePostponed();
  }

  private resumePostponed(): void {
    for (const client of this.postponed.splice(0)) client.resume();
  }
}
