import { numberArgument } from '../arguments.ts';
import type { Fields, HostFunction, Stack } from '../stack.ts';

/** Adding this rounds to the nearest integer, ties to even, and leaves it in the low bits. */
const ROUNDING_SHIFT = 2 ** 52 + 2 ** 51;
const scratch = new DataView(new ArrayBuffer(8));

function bitsArgument(lua: Stack, index: number): number {
  scratch.setFloat64(0, numberArgument(lua, index) + ROUNDING_SHIFT);
  return scratch.getInt32(4);
}

function unary(operate: (bits: number) => number): HostFunction {
  return (lua) => {
    lua.pushNumber(operate(bitsArgument(lua, 1)));
    return 1;
  };
}

function folding(operate: (a: number, b: number) => number): HostFunction {
  return (lua) => {
    let bits = bitsArgument(lua, 1);
    for (let index = lua.size; index > 1; index--) bits = operate(bits, bitsArgument(lua, index));
    lua.pushNumber(bits);
    return 1;
  };
}

function shifting(operate: (bits: number, count: number) => number): HostFunction {
  return (lua) => {
    lua.pushNumber(operate(bitsArgument(lua, 1), bitsArgument(lua, 2)) | 0);
    return 1;
  };
}

/** LuaBitOp: operations on signed 32-bit integers. */
export const BIT_FUNCTIONS: Fields = {
  tobit: unary((bits) => bits),
  bnot: unary((bits) => ~bits),
  band: folding((a, b) => a & b),
  bor: folding((a, b) => a | b),
  bxor: folding((a, b) => a ^ b),
  lshift: shifting((bits, count) => bits << count),
  rshift: shifting((bits, count) => bits >>> count),
  arshift: shifting((bits, count) => bits >> count),
  rol: shifting((bits, count) => (bits << count) | (bits >>> -count)),
  ror: shifting((bits, count) => (bits >>> count) | (bits << -count)),
  bswap: unary((bits) => (bits >>> 24) | ((bits >> 8) & 0xff00) | ((bits & 0xff00) << 8) | (bits << 24)),
  tohex(lua) {
    const digits = (bitsArgument(lua, 1) >>> 0).toString(16).padStart(8, '0');
    const width = lua.size < 2 ? 8 : bitsArgument(lua, 2);
    const shown = digits.slice(Math.max(0, 8 - Math.abs(width)));
    lua.pushString(width < 0 ? shown.toUpperCase() : shown);
    return 1;
  },
};
