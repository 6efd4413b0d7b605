import { checkString, integerArgument, stringArgument } from '../arguments.ts';
import { FINALIZED_MARK, StringField, Type, UserdataField } from '../layout.ts';
import { LuaCost } from '../meter.ts';
import { refusingReadOnly } from '../read-only.ts';
import type { Fields, Stack, Wrapper } from '../stack.ts';

const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyz';
const HIGHEST_UNSIGNED = 2n ** 64n - 1n;
const NUMERAL = /^[ \t-\r]*([+-]?)([\da-z]+)[ \t-\r]*(?:\0|$)/;
/** The collector passes over this many bytes for the price of copying one. */
const COLLECTION_SPEEDUP = 2;

/** The chunk's name is the string at `nameIndex`, if there is one. */
function compileFor(lua: Stack, source: string, nameIndex: number, fallback: number): number {
  if (!lua.isAbsent(nameIndex)) checkString(lua, nameIndex);
  const name = lua.isAbsent(nameIndex) ? fallback : lua.pointer(nameIndex) + StringField.bytes;
  lua.spend(source.length * LuaCost.byte);
  if (lua.state.compile(lua, source, name)) return 1;
  lua.pushNil();
  lua.pushCopy(-2);
  return 2;
}

/** These take source only, never bytecode. */
export const LOADERS: Fields = {
  loadstring(lua) {
    const source = stringArgument(lua, 1);
    return compileFor(lua, source, 2, lua.pointer(1) + StringField.bytes);
  },
  load(lua) {
    const { c } = lua.wasm;
    c.luaL_checktype(lua.thread, 1, Type.function);
    let source = '';
    for (let piece: string | undefined = ' '; piece; source += piece ?? '') {
      lua.pushCopy(1);
      c.lua_call(lua.thread, 0, 1);
      piece = lua.isAbsent(-1) ? '' : (lua.text(-1) ?? lua.fail('reader function must return a string'));
      lua.pop();
      lua.spend(LuaCost.value + piece.length * LuaCost.byte);
    }
    return compileFor(lua, source, 2, lua.wasm.constant('=(load)'));
  },
};

/** As a 64-bit `strtoul` reads it. This build's has 32 bits. */
function parseUnsigned(text: string, base: number): number | undefined {
  const [, sign, numeral = ''] = NUMERAL.exec(text.toLowerCase()) ?? [];
  const digits = base === 16 ? numeral.replace(/^0x(?=.)/, '') : numeral;
  let value = 0n;
  for (const character of digits) {
    const digit = DIGITS.indexOf(character);
    if (digit >= base) return undefined;
    if (value <= HIGHEST_UNSIGNED) value = value * BigInt(base) + BigInt(digit);
  }
  if (digits === '') return undefined;
  return Number(
    value > HIGHEST_UNSIGNED ? HIGHEST_UNSIGNED : BigInt.asUintN(64, sign === '-' ? -value : value),
  );
}

export const BASE_WRAPPERS: Record<string, Wrapper> = {
  tonumber(lua, original) {
    const base = integerArgument(lua, 2, 10);
    if (base === 10 || base < 2 || base > DIGITS.length) return original(lua.thread);
    const text = stringArgument(lua, 1);
    lua.spend(text.length * LuaCost.step);
    const value = parseUnsigned(text, base);
    if (value === undefined) lua.pushNil();
    else lua.pushNumber(value);
    return 1;
  },
  collectgarbage(lua, original) {
    if (lua.text(1) !== 'count') lua.spend((lua.state.usedBytes * LuaCost.byte) / COLLECTION_SPEEDUP);
    return original(lua.thread);
  },
  newproxy(lua, original) {
    original(lua.thread);
    // No hook runs during a finalizer, so an endless one could never be stopped.
    lua.wasm.bytes[lua.pointer(-1) + UserdataField.marks] |= FINALIZED_MARK;
    return 1;
  },
};

function lengthOf(lua: Stack): number {
  return lua.type(1) === Type.table ? lua.wasm.c.lua_objlen(lua.thread, 1) : 0;
}

function spendOnShifting(lua: Stack): void {
  lua.spend(Math.max(0, lengthOf(lua) - (integerArgument(lua, 2) | 0)) * LuaCost.instruction);
}

/** These loop inside C, where no instruction is counted. */
export const TABLE_WRAPPERS: Record<string, Wrapper> = {
  insert(lua, original) {
    if (lua.size === 3 && lua.type(1) === Type.table) spendOnShifting(lua);
    return refusingReadOnly(lua, original);
  },
  remove(lua, original) {
    if (!lua.isAbsent(2) && lua.type(1) === Type.table) spendOnShifting(lua);
    return original(lua.thread);
  },
  sort(lua, original) {
    const length = lengthOf(lua);
    lua.spend(length * (32 - Math.clz32(length)) * LuaCost.step);
    return original(lua.thread);
  },
};
