import { badArgument } from '../arguments.ts';
import { Outcome, ThreadField, Type } from '../layout.ts';
import { type Fields, Stack, type Wrapper } from '../stack.ts';
import { type Delivery, type Link, RAISE, statusOf } from '../threads.ts';
import { deliverWithStatus } from './protected-calls.ts';

function runningCoroutine(lua: Stack): Link | undefined {
  return lua.state.threads.chain.findLast((link) => link.isCoroutine);
}

function statusName(coroutine: Stack): string {
  const { thread, state } = coroutine;
  if (state.threads.chain.some((link) => link.lua.thread === thread)) {
    return runningCoroutine(coroutine)?.lua.thread === thread ? 'running' : 'normal';
  }
  const status = statusOf(coroutine);
  const isAtStart = coroutine.field(ThreadField.frame) === coroutine.field(ThreadField.firstFrame);
  const isFresh = status === Outcome.returned && isAtStart && coroutine.size > 0;
  return isFresh || status === Outcome.yielded ? 'suspended' : 'dead';
}

function coroutineArgument(lua: Stack): Stack {
  if (lua.type(1) !== Type.thread) badArgument(lua, 1, 'coroutine expected');
  return new Stack(lua.state, lua.pointer(1));
}

function resume(lua: Stack, coroutine: Stack, deliver: Delivery, argumentCount: number): number {
  return lua.state.threads.call(lua, { lua: coroutine, deliver, isCoroutine: true }, argumentCount);
}

function deliverToWrapped(caller: Stack, ended: Stack, outcome: number): number {
  const count = deliverWithStatus(caller, ended, outcome);
  if (caller.isTruthy(-count)) return count - 1;
  const message = caller.text(-1);
  if (message !== undefined) {
    caller.wasm.c.luaL_where(caller.thread, 1);
    caller.pushString(caller.string(-1) + message);
  }
  return RAISE;
}

function callWrapped(lua: Stack): number {
  const coroutine = new Stack(lua.state, lua.wasm.wordAt(lua.addressOfUpvalue(1)));
  const status = statusName(coroutine);
  if (status !== 'suspended') lua.fail(`cannot resume ${status} coroutine`);
  return resume(lua, coroutine, deliverToWrapped, lua.size);
}

/** These let a pause pass through a script's coroutines, and hide the threads that are not its own. */
export const COROUTINE_FUNCTIONS: Fields = {
  resume(lua) {
    const coroutine = coroutineArgument(lua);
    const status = statusName(coroutine);
    if (status === 'suspended') return resume(lua, coroutine, deliverWithStatus, lua.size - 1);
    lua.pushBoolean(false);
    lua.pushString(`cannot resume ${status} coroutine`);
    return 2;
  },
  running(lua) {
    const link = runningCoroutine(lua);
    if (link) lua.pushPointer(Type.thread, link.lua.thread);
    else lua.pushNil();
    return 1;
  },
  status(lua) {
    lua.pushName(statusName(coroutineArgument(lua)));
    return 1;
  },
};

export const COROUTINE_WRAPPERS: Record<string, Wrapper> = {
  wrap(lua, original) {
    original(lua.thread);
    lua.wasm.c.lua_getupvalue(lua.thread, -1, 1);
    lua.pushFunction(callWrapped, 1);
    return 1;
  },
  yield(lua, original) {
    if (lua.state.threads.chain.at(-1)?.isCoroutine) return original(lua.thread);
    lua.pushName('attempt to yield across metamethod/C-call boundary');
    return lua.raise();
  },
};
