import { FrameField, INSTRUCTION_BYTES, JUMP_TO_ITSELF, Outcome, ThreadField } from './layout.ts';
import { LuaCost } from './meter.ts';
import { Stack } from './stack.ts';
import type { LuaState } from './state.ts';

const INSTRUCTIONS_PER_HOOK = 1000;
const COUNT_HOOK = 8;
const MOST_SPARE_THREADS = 8;

export const PAUSED = -1;
/** From a `Delivery`: the caller is to fail with the value at its top. */
export const RAISE = -1;
export const OVERRUN_MESSAGE =
  'Script ran too long inside one library call, callback or metamethod, where Redscope cannot pause it';

/** Turns how a thread ended into the results of the call that started it. Returns how many it pushed. */
export type Delivery = (caller: Stack, ended: Stack, outcome: number) => number;

export interface Link {
  readonly lua: Stack;
  readonly deliver: Delivery;
  /** The script made it with `coroutine`. The others are ours, and it must not notice them. */
  readonly isCoroutine: boolean;
}

/**
 * Runs Lua so that it can be paused between any two instructions.
 *
 * Lua 5.1 can suspend a thread from its count hook, but not under a C function such as `pcall`.
 * So a script, each protected call and each coroutine runs on a thread of its own, and the threads
 * that wait for one another form a chain. A pause suspends them all, innermost first. To go on, the
 * innermost is resumed, and its results are handed outwards as if the waiting calls had returned.
 */
export class Threads {
  readonly chain: Link[] = [];
  private isPausing = false;
  /** Threads in the chain that wait under a C function, and so rule a pause out. */
  private unpausableCount = 0;
  private readonly spares: Stack[] = [];
  private readonly references = new Map<number, number>();

  constructor(private readonly state: LuaState) {}

  /** Of a paused chain. */
  get isAtJumpToItself(): boolean {
    const { lua } = this.innermost;
    return lua.wasm.words[lua.field(ThreadField.nextInstruction) >> 2] === JUMP_TO_ITSELF;
  }

  /** Every later thread inherits the hook. */
  countInstructions(): void {
    const { wasm, thread } = this.state.main;
    wasm.c.lua_sethook(thread, wasm.callbackPointers.hook, COUNT_HOOK, INSTRUCTIONS_PER_HOOK);
  }

  /** An empty thread, to be handed to `giveBack`. */
  borrow(): Stack {
    const spare = this.spares.pop();
    if (spare) return spare;
    const { state } = this;
    const { main, isProtected } = state;
    state.isProtected = false;
    const lua = new Stack(state, main.wasm.c.lua_newthread(main.thread));
    this.references.set(lua.thread, state.keep(main));
    state.isProtected = isProtected;
    return lua;
  }

  giveBack(lua: Stack): void {
    if (statusOf(lua) === Outcome.returned && this.spares.length < MOST_SPARE_THREADS) {
      lua.resize(0);
      this.spares.push(lua);
    } else {
      this.state.release(this.references.get(lua.thread) as number);
      this.references.delete(lua.thread);
    }
  }

  /** Starts a chain with the function and arguments on a borrowed thread. Returns its outcome, or PAUSED. */
  start(lua: Stack): number {
    this.chain.push({ lua, deliver: () => 0, isCoroutine: false });
    lua.wasm.halves[(lua.thread + ThreadField.nestedCalls) >> 1] = 0;
    return this.unwind(this.resume(lua, lua.size - 1));
  }

  carryOn(): number {
    this.isPausing = false;
    return this.unwind(this.resume(this.innermost.lua, 0));
  }

  /** Ends a paused chain, and returns the thread it stopped in. The outermost is still to be given back. */
  abandon(): Stack {
    const stopped = this.innermost.lua;
    this.isPausing = false;
    // A pause steps back to repeat its instruction, which is the one to blame.
    stopped.wasm.words[(stopped.thread + ThreadField.nextInstruction) >> 2] += INSTRUCTION_BYTES;
    for (const [depth, { lua, isCoroutine }] of this.chain.splice(0).entries()) {
      setStatus(lua, Outcome.failed);
      if (depth > 0 && !isCoroutine) this.giveBack(lua);
    }
    return stopped;
  }

  /**
   * For a host function: moves its top values to the link's thread, runs that, and returns what the
   * host function should. A fresh thread takes the function to call as the first of those values.
   */
  call(caller: Stack, link: Link, valueCount: number, mayPause = true): number {
    const { state } = this;
    const { lua } = link;
    const isFresh = !link.isCoroutine;
    const blocks = Number(!mayPause || isUnderC(caller));
    const { isProtected } = state;
    state.isProtected = false;
    lua.hasRoomFor(valueCount);
    caller.moveTo(lua, valueCount);
    lua.wasm.halves[(lua.thread + ThreadField.nestedCalls) >> 1] = nestedCalls(caller);
    this.chain.push(link);
    this.unpausableCount += blocks;
    const outcome = this.resume(lua, valueCount - Number(isFresh));
    this.unpausableCount -= blocks;
    if (outcome === PAUSED) return caller.wasm.c.lua_yield(caller.thread, 0);
    const resultCount = this.deliver(caller, outcome);
    state.isProtected = isProtected;
    if (state.meter.isSliceOver) this.pauseSoon();
    return resultCount === RAISE && isProtected ? caller.raise() : resultCount;
  }

  onInstructionsCounted(thread: number): void {
    const { lua } = this.innermost;
    const { meter } = this.state;
    const countedNs = lua.field(ThreadField.hookInterval) * LuaCost.instruction;
    meter.add(countedNs);
    setCountdown(lua, INSTRUCTIONS_PER_HOOK);
    if (!meter.isSliceOver) return;
    if (this.unpausableCount === 0 && !isUnderC(lua)) {
      this.isPausing = true;
      lua.wasm.c.lua_yield(thread, 0);
    } else if (meter.isOverrun) {
      this.raiseOverrun(lua);
    }
  }

  /** Has the hook fire at the next instruction, since one instruction can stand for much work. */
  pauseSoon(): void {
    const lua = this.chain.at(-1)?.lua;
    if (!lua) return;
    const { words } = lua.wasm;
    words[(lua.thread + ThreadField.hookInterval) >> 2] -= lua.field(ThreadField.hookCountdown) - 1;
    words[(lua.thread + ThreadField.hookCountdown) >> 2] = 1;
  }

  raiseOverrun(lua: Stack): never {
    lua.pushName(OVERRUN_MESSAGE);
    lua.raise();
  }

  private get innermost(): Link {
    return this.chain[this.chain.length - 1];
  }

  private resume(lua: Stack, argumentCount: number): number {
    const { state } = this;
    setCountdown(lua, INSTRUCTIONS_PER_HOOK);
    state.isProtected = true;
    const outcome = lua.wasm.c.lua_resume(lua.thread, argumentCount);
    state.isProtected = false;
    const uncounted = lua.field(ThreadField.hookInterval) - lua.field(ThreadField.hookCountdown);
    state.meter.add(uncounted * LuaCost.instruction);
    return this.isPausing ? PAUSED : outcome;
  }

  /** Hands the innermost thread's outcome outwards through threads that a pause left suspended. */
  private unwind(innermostOutcome: number): number {
    let outcome = innermostOutcome;
    while (outcome !== PAUSED && this.chain.length > 1) {
      const { lua } = this.chain[this.chain.length - 2];
      const resultCount = this.deliver(lua, outcome);
      // Nothing catches errors within a thread, so to raise one there is to end it.
      if (resultCount === RAISE) setStatus(lua, (outcome = Outcome.failed));
      else outcome = hasLuaFrames(lua) ? this.resume(lua, resultCount) : endWith(lua, resultCount);
    }
    if (outcome !== PAUSED) this.chain.pop();
    return outcome;
  }

  private deliver(caller: Stack, outcome: number): number {
    const { lua, deliver, isCoroutine } = this.chain.pop() as Link;
    // No protected call may swallow an overrun.
    const isFatal = outcome >= Outcome.failed && this.state.meter.isOverrun;
    if (isFatal) caller.pushName(OVERRUN_MESSAGE);
    const resultCount = isFatal ? RAISE : deliver(caller, lua, outcome);
    if (!isCoroutine) this.giveBack(lua);
    return resultCount;
  }
}

export function statusOf({ wasm, thread }: Stack): number {
  return wasm.bytes[thread + ThreadField.status];
}

function setStatus({ wasm, thread }: Stack, status: number): void {
  wasm.bytes[thread + ThreadField.status] = status;
}

/** Lua cannot resume a thread whose only function is a host function, as in `pcall(pcall, f)`. */
function hasLuaFrames(lua: Stack): boolean {
  return lua.field(ThreadField.frame) - lua.field(ThreadField.firstFrame) > FrameField.size;
}

/** Leaves its top values as if it had returned them. */
function endWith(lua: Stack, resultCount: number): number {
  lua.wasm.words[(lua.thread + ThreadField.base) >> 2] = lua.addressOf(-resultCount);
  return Outcome.returned;
}

function nestedCalls({ wasm, thread }: Stack): number {
  return wasm.halves[(thread + ThreadField.nestedCalls) >> 1];
}

function isUnderC(lua: Stack): boolean {
  return nestedCalls(lua) > lua.wasm.halves[(lua.thread + ThreadField.nestedCallsAtResume) >> 1];
}

function setCountdown({ wasm, thread }: Stack, instructionCount: number): void {
  wasm.words[(thread + ThreadField.hookInterval) >> 2] = instructionCount;
  wasm.words[(thread + ThreadField.hookCountdown) >> 2] = instructionCount;
}
