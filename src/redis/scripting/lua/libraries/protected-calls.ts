import { badArgument } from '../arguments.ts';
import { FrameField, Outcome, SLOT_BYTES, ThreadField, Type } from '../layout.ts';
import type { Fields, Stack } from '../stack.ts';
import type { Delivery } from '../threads.ts';

/** Pushes true and the thread's values, or false and its error. */
export function deliverWithStatus(caller: Stack, ended: Stack, outcome: number): number {
  const isSuccess = outcome < Outcome.failed;
  const count = isSuccess ? ended.size : 1;
  if (!caller.hasRoomFor(count + 2)) {
    caller.pushBoolean(false);
    caller.pushName('too many results to resume');
    return 2;
  }
  caller.pushBoolean(isSuccess);
  ended.moveTo(caller, count);
  return count + 1;
}

/** Redis's own `pcall` gives the text of an error table, as scripts written for Redis 6 expect. */
function deliverToPcall(caller: Stack, ended: Stack, outcome: number): number {
  const count = deliverWithStatus(caller, ended, outcome);
  if (outcome === Outcome.returned || caller.type(-1) !== Type.table) return count;
  const type = caller.getField(-1, 'err');
  if (type !== Type.string && type !== Type.number) return count + 1;
  caller.replace(-2);
  return count;
}

function deliverToXpcall(caller: Stack, ended: Stack, outcome: number): number {
  if (outcome !== Outcome.failed) return deliverWithStatus(caller, ended, outcome);
  // A pause hides the caller's arguments from its stack, but not from its frame.
  caller.pushFrom(caller.wasm.wordAt(caller.field(ThreadField.frame) + FrameField.base) + SLOT_BYTES);
  ended.moveTo(caller, 1);
  return callOnNewThread(caller, deliverHandled, 2, false);
}

function deliverHandled(caller: Stack, handler: Stack, outcome: number): number {
  caller.pushBoolean(false);
  if (outcome !== Outcome.returned) caller.pushName('error in error handling');
  else if (handler.size === 0) caller.pushNil();
  else caller.pushFrom(handler.addressOf(1));
  return 2;
}

function callOnNewThread(lua: Stack, deliver: Delivery, valueCount: number, mayPause = true): number {
  const { threads } = lua.state;
  return threads.call(lua, { lua: threads.borrow(), deliver, isCoroutine: false }, valueCount, mayPause);
}

export const PROTECTED_CALLS: Fields = {
  pcall(lua) {
    if (lua.size === 0) badArgument(lua, 1, 'value expected');
    return callOnNewThread(lua, deliverToPcall, lua.size);
  },
  xpcall(lua) {
    if (lua.size < 2) badArgument(lua, 2, 'value expected');
    lua.resize(2);
    lua.pushCopy(1);
    return callOnNewThread(lua, deliverToXpcall, 1);
  },
};
