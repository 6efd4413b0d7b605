import type { Bytes } from '../../../sim/bytes.ts';
import { StringField, Type } from './layout.ts';
import type { Stack } from './stack.ts';

const INT64_LIMIT = 2 ** 63;

/** Raises Lua's "bad argument" error, which names the function as the script did. */
export function badArgument(lua: Stack, index: number, problem: Bytes): never {
  lua.pushString(problem);
  lua.wasm.c.luaL_argerror(lua.thread, index, lua.pointer(-1) + StringField.bytes);
  lua.raise();
}

export function numberArgument(lua: Stack, index: number): number {
  return lua.type(index) === Type.number ? lua.number(index) : lua.wasm.c.luaL_checknumber(lua.thread, index);
}

/** As x86-64 casts a double: towards zero, and to the lowest integer when it does not fit. */
export function truncated(value: number): number {
  return Math.abs(value) < INT64_LIMIT ? Math.trunc(value) + 0 : -INT64_LIMIT;
}

/** The bits of C's cast to an unsigned 64-bit integer. */
export function unsignedBits(value: number): bigint {
  return BigInt.asUintN(64, BigInt(value >= INT64_LIMIT ? (value < 2 ** 64 ? value : 0) : truncated(value)));
}

export function integerArgument(lua: Stack, index: number, fallback?: number): number {
  return fallback !== undefined && lua.isAbsent(index) ? fallback : truncated(numberArgument(lua, index));
}

/** Makes sure that the argument is a string, turning a number into one in its place. */
export function checkString(lua: Stack, index: number): void {
  if (lua.type(index) !== Type.string) lua.wasm.c.luaL_checklstring(lua.thread, index, 0);
}

export function stringArgument(lua: Stack, index: number): Bytes {
  checkString(lua, index);
  return lua.string(index);
}
