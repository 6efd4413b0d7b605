import { checkString, integerArgument, stringArgument, truncated, unsignedBits } from '../arguments.ts';
import { Type } from '../layout.ts';
import type { Stack, Wrapper } from '../stack.ts';

const CONVERSION = /%(?:%|([-+ #0]{0,5})(\d{0,2})(?:\.(\d{0,2}))?([^]?))/g;
const RADIXES: Record<string, number> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 };
const INT32_LIMIT = 2 ** 31;

/** C's `printf` for a 64-bit integer. */
function formatInteger(
  value: number,
  flags: string,
  width: number,
  precision: string | undefined,
  kind: string,
): string {
  const isSigned = kind === 'd' || kind === 'i';
  const integer = isSigned ? BigInt(truncated(value)) : unsignedBits(value);
  let prefix = '';
  if (isSigned) prefix = integer < 0 ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  else if (flags.includes('#') && integer !== 0n && RADIXES[kind] === 16) prefix = '0x';
  const isLeft = flags.includes('-');
  const zeroFill = flags.includes('0') && !isLeft ? width - prefix.length : 0;
  const digits =
    (kind === 'o' && flags.includes('#') && integer !== 0n ? '0' : '') +
    (integer < 0 ? -integer : integer).toString(RADIXES[kind]);
  const text = prefix + digits.padStart(precision === undefined ? zeroFill : Number(precision), '0');
  const padded = isLeft ? text.padEnd(width) : text.padStart(width);
  return kind === 'X' ? padded.toUpperCase() : padded;
}

/** The argument as a number, if 32 and 64 bits would print it differently. */
function wideNumber(lua: Stack, index: number): number | undefined {
  const type = lua.type(index);
  if (type !== Type.number && type !== Type.string) return undefined;
  const value = type === Type.number ? lua.number(index) : lua.wasm.c.lua_tonumber(lua.thread, index);
  return value >= 0 && value < INT32_LIMIT ? undefined : value;
}

/** Keeps a position that is far outside the string from wrapping round. */
function clampingPositions(lua: Stack, original: (thread: number) => number): number {
  for (let index = 2; index <= 3; index++) {
    if (lua.type(index) !== Type.number || Math.abs(lua.number(index)) < INT32_LIMIT) continue;
    lua.pushNumber(Math.sign(truncated(lua.number(index))) * (INT32_LIMIT / 2));
    lua.replace(index);
  }
  return original(lua.thread);
}

/** This build's C `long` has 32 bits, and scripts format timestamps. */
export const STRING_WRAPPERS: Record<string, Wrapper> = {
  format(lua, original) {
    let needsRewrite = false;
    for (let index = 2; index <= lua.size; index++) needsRewrite ||= wideNumber(lua, index) !== undefined;
    if (!needsRewrite) return original(lua.thread);
    let index = 1;
    const rewritten = stringArgument(lua, 1).replace(
      CONVERSION,
      (whole, flags: string, width: string, precision: string | undefined, kind: string) => {
        const value = whole === '%%' ? undefined : wideNumber(lua, ++index);
        if (value === undefined || !Object.hasOwn(RADIXES, kind)) return whole;
        lua.pushString(formatInteger(value, flags, Number(width), precision, kind));
        lua.replace(index);
        return '%s';
      },
    );
    lua.pushString(rewritten);
    lua.replace(1);
    return original(lua.thread);
  },
  rep(lua) {
    checkString(lua, 1);
    const count = Math.max(0, integerArgument(lua, 2) | 0);
    lua.reserve(count * lua.stringLength(1));
    lua.pushString(lua.string(1).repeat(count));
    return 1;
  },
  sub: clampingPositions,
  byte: clampingPositions,
};
