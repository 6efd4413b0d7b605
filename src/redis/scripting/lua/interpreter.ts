import type { Bytes } from '../../../sim/bytes.ts';
import { type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Invocation } from '../invocation.ts';
import { failureOf, placeOf } from './failure.ts';
import { replyFrom } from './from-lua.ts';
import { Outcome, Type } from './layout.ts';
import type { LuaMachine } from './machine.ts';
import { LONGEST_STRETCH_NS, LuaCost } from './meter.ts';
import { EVAL_ONLY_API, type LuaHost, REDIS_API, versionFields } from './redis-api.ts';
import type { Registration } from './register-function.ts';
import { buildSandbox, pushLoadingGlobals } from './sandbox.ts';
import type { Stack } from './stack.ts';
import { LuaState } from './state.ts';
import { OVERRUN_MESSAGE, PAUSED } from './threads.ts';
import { pushArray } from './to-lua.ts';

// What stays on the main thread's stack.
const GLOBALS_INDEX = 1;
const GLOBALS_METATABLE_INDEX = 2;
const LOADING_GLOBALS_INDEX = 3;

/** Lua collects garbage only while it runs, so this much growth is cleared up when a script ends. */
const TOLERATED_GROWTH_BYTES = 8 * 2 ** 20;

export type Dialect = 'eval' | 'function';

interface Running {
  lua: Stack;
  name: string;
  invocation: Invocation;
  hasStarted: boolean;
}

function totalBytes(strings: readonly Bytes[]): number {
  return strings.reduce((total, { length }) => total + length, 0);
}

/** A server's Lua for scripts, or its other one for functions. It runs one at a time, in slices. */
export class Interpreter {
  private readonly state: LuaState;
  private running: Running | undefined;
  private collectedBytes = 0;
  private isOnStack = false;
  private isClosed = false;

  constructor(
    machine: LuaMachine,
    private readonly host: LuaHost,
    private readonly dialect: Dialect,
  ) {
    this.state = new LuaState(machine, host);
    buildSandbox(this.state.main, {
      ...REDIS_API,
      ...versionFields(host.server),
      ...(dialect === 'eval' && EVAL_ONLY_API),
    });
    if (dialect === 'function') pushLoadingGlobals(this.state.main);
    this.state.meter.collect();
  }

  get usedBytes(): number {
    return this.state.usedBytes;
  }

  /** The paused script is in `while true do end`, so running it further would change nothing. */
  get isInEmptyLoop(): boolean {
    return this.state.threads.isAtJumpToItself;
  }

  /** The cost of the work done since the last call, which the caller is to charge. */
  collectCost(): number {
    return this.state.meter.collect();
  }

  /** Returns the script's reference. */
  compileScript(body: Bytes): number {
    const main = this.enter(Infinity);
    this.compile(main, body, '@user_script', 'script (new function)');
    return this.state.keep(main);
  }

  /** Runs a library's code, in which it registers its functions. */
  loadLibrary(body: Bytes): Registration[] {
    const { threads } = this.state;
    const main = this.enter(LONGEST_STRETCH_NS);
    this.compile(main, body, '@user_function', 'function');
    const lua = threads.borrow();
    main.moveTo(lua, 1);
    const registrations: Registration[] = (this.host.registrations = []);
    this.showGlobals(LOADING_GLOBALS_INDEX);
    const outcome = threads.start(lua);
    this.showGlobals(GLOBALS_INDEX);
    this.host.registrations = undefined;
    if (outcome === PAUSED) threads.abandon();
    const isLate = outcome === PAUSED || this.state.meter.isOverrun;
    const problem = isLate
      ? 'ERR FUNCTION LOAD timeout'
      : outcome !== Outcome.returned && failureOf(lua).message;
    threads.giveBack(lua);
    this.tidyUp();
    if (!problem) return registrations;
    for (const { reference } of registrations) this.release(reference);
    throw new ReplyError(`ERR Error registering functions: ${problem}`);
  }

  release(reference: number): void {
    this.enter(Infinity);
    this.state.release(reference);
  }

  /** Sets a script or function up for `advance`. */
  prepare(reference: number, name: string, keys: Bytes[], values: Bytes[], invocation: Invocation): void {
    const main = this.enter(Infinity);
    // Nothing would catch a failure to allocate these.
    if (!this.state.hasRoomFor(totalBytes(keys) + totalBytes(values))) {
      throw new ReplyError(`ERR Error running script ${name}, not enough memory`);
    }
    const lua = this.state.threads.borrow();
    this.state.meter.add(LuaCost.run);
    this.state.pushKept(lua, reference);
    pushArray(lua, keys, 2);
    pushArray(lua, values, 2);
    if (this.dialect === 'eval') {
      lua.moveTo(main, 2);
      main.setField(GLOBALS_INDEX, 'ARGV');
      main.setField(GLOBALS_INDEX, 'KEYS');
    }
    this.host.invocation = invocation;
    this.running = { lua, name, invocation, hasStarted: false };
  }

  /** Runs until the script ends or has done about that much work. Undefined means that it goes on. */
  advance(sliceNs: number): Reply | undefined {
    const running = this.running as Running;
    const { threads } = this.state;
    this.enter(sliceNs);
    this.isOnStack = true;
    const outcome = running.hasStarted ? threads.carryOn() : threads.start(running.lua);
    this.isOnStack = false;
    running.hasStarted = true;
    if (this.isClosed) {
      this.close();
      return null;
    }
    return outcome === PAUSED ? undefined : this.finish(this.replyFor(running, outcome));
  }

  /** Ends a paused script with that error. */
  abandon(message: string): Reply {
    const { threads } = this.state;
    this.enter(Infinity);
    const place = placeOf(threads.abandon(), (this.running as Running).name);
    return this.finish(new ReplyError(message + place));
  }

  /** A script's own command may end the server, and then its memory must last until it is off the stack. */
  close(): void {
    this.isClosed = true;
    if (!this.isOnStack) this.state.close();
  }

  private enter(sliceNs: number): Stack {
    const { state } = this;
    state.machine.active = state;
    state.meter.startSlice(sliceNs);
    return state.main;
  }

  private compile(main: Stack, body: Bytes, chunkName: string, what: string): void {
    if (this.state.compile(main, body, main.wasm.constant(chunkName))) return;
    const message = main.string(-1);
    main.pop();
    throw new ReplyError(`ERR Error compiling ${what}: ${message}`);
  }

  private showGlobals(index: number): void {
    this.state.main.pushCopy(index);
    this.state.main.setField(GLOBALS_METATABLE_INDEX, '__index');
  }

  private replyFor({ lua, name, invocation }: Running, outcome: number): Reply {
    const { meter } = this.state;
    if (outcome === Outcome.returned) {
      if (lua.size === 0) return null;
      lua.resize(1);
      meter.startSlice(LONGEST_STRETCH_NS);
      return replyFrom(lua, invocation.client.protocol);
    }
    if (meter.isOverrun) return new ReplyError(`ERR ${OVERRUN_MESSAGE}${placeOf(lua, name)}`);
    if (outcome === Outcome.failed) return failureOf(lua, placeOf(lua, name));
    const message = lua.type(-1) === Type.string ? lua.string(-1) : 'execution failure';
    return new ReplyError(`ERR Error running script ${name}, ${message}`);
  }

  private finish(reply: Reply): Reply {
    this.state.threads.giveBack((this.running as Running).lua);
    this.running = this.host.invocation = undefined;
    this.tidyUp();
    return reply;
  }

  private tidyUp(): void {
    const { state } = this;
    if (state.usedBytes < this.collectedBytes + TOLERATED_GROWTH_BYTES) return;
    state.collectGarbage();
    this.collectedBytes = state.usedBytes;
  }
}
