import type { Bytes } from '../../../../sim/bytes.ts';
import { upToZero } from '../../../protocol/c-string.ts';
import { badArgument, integerArgument, numberArgument, stringArgument, unsignedBits } from '../arguments.ts';
import { LuaCost } from '../meter.ts';
import type { Fields, Stack } from '../stack.ts';
import { packFloat, packInteger, unpackFloat, unpackInteger } from './binary-numbers.ts';

const OPTION = /([ciI!])(\d+)|[^]/g;
const DEFAULT_SIZES: Record<string, number> = {
  b: 1,
  B: 1,
  h: 2,
  H: 2,
  i: 4,
  I: 4,
  l: 8,
  L: 8,
  T: 8,
  f: 4,
  d: 8,
  x: 1,
  c: 1,
  s: 0,
  '!': 8,
};
const LARGEST_INTEGER_BYTES = 32;

/** One thing that a format stands for, after `padding` bytes. A size of 0 means that it varies. */
interface Item {
  letter: string;
  size: number;
  padding: number;
  /** Turns the bytes of a number from most significant first into the format's order, and back. */
  inOrder: (bytes: Bytes) => Bytes;
}

function reversed(bytes: Bytes): Bytes {
  return bytes.split('').reverse().join('');
}

/** Reads the format at index 1. `offset` tells how far the caller has got, for alignment. */
function* itemsOf(lua: Stack, offset: () => number, skipsLetters = false): Generator<Item> {
  let inOrder = reversed;
  let alignment = 1;
  for (const [whole, letter = whole, digits] of upToZero(stringArgument(lua, 1)).matchAll(OPTION)) {
    const size = digits === undefined ? DEFAULT_SIZES[letter] : Number(digits);
    lua.spend(LuaCost.value);
    if (size >= 2 ** 31) lua.fail('integral size overflow');
    if (letter === '<' || letter === '>') {
      inOrder = letter === '<' ? reversed : String;
    } else if (letter === '!') {
      if (size === 0 || size & (size - 1)) lua.fail(`alignment ${size} is not a power of 2`);
      alignment = size;
    } else if (size !== undefined) {
      if (letter !== 'c' && size > LARGEST_INTEGER_BYTES) {
        lua.fail(`integral size ${size} is larger than limit of ${LARGEST_INTEGER_BYTES}`);
      }
      const unit = letter === 'c' || size === 0 ? 1 : Math.min(size, alignment);
      yield { letter, size, inOrder, padding: (unit - (offset() & (unit - 1))) & (unit - 1) };
    } else if (letter !== ' ' && !(skipsLetters && /[a-z\d]/i.test(letter))) {
      badArgument(lua, 1, `invalid format option '${letter}'`);
    }
  }
}

function packItem(lua: Stack, index: number, { letter, size, inOrder }: Item): Bytes {
  if (letter === 'f' || letter === 'd') return inOrder(packFloat(numberArgument(lua, index), size));
  if (letter !== 'c' && letter !== 's')
    return inOrder(packInteger(unsignedBits(numberArgument(lua, index)), size));
  const text = stringArgument(lua, index);
  lua.spend(text.length * LuaCost.byte);
  if (text.length < size) badArgument(lua, index + 1, 'string too short');
  return letter === 's' ? `${text}\0` : text.slice(0, size || undefined);
}

/** The number of bytes that the item takes up at that position. A `c0` uses up the value before it. */
function sizeToUnpack(lua: Stack, { letter, size }: Item, data: Bytes, position: number): number {
  if (letter === 's' && position <= data.length) {
    const end = data.indexOf('\0', position);
    return end < 0 ? lua.fail('unfinished string in data') : end + 1 - position;
  }
  if (letter !== 'c' || size > 0) return size;
  if (lua.size === 2 || !lua.wasm.c.lua_isnumber(lua.thread, -1))
    lua.fail("format 'c0' needs a previous size");
  const previous = integerArgument(lua, lua.size);
  lua.pop();
  return previous < 0 ? Infinity : previous;
}

export const STRUCT_FUNCTIONS: Fields = {
  pack(lua) {
    let packed = '';
    let index = 2;
    // Lua's own messages call the first missing argument nil.
    lua.pushNil();
    for (const item of itemsOf(lua, () => packed.length)) {
      packed += '\0'.repeat(item.padding) + (item.letter === 'x' ? '\0' : packItem(lua, index++, item));
    }
    lua.pushString(packed);
    return 1;
  },
  unpack(lua) {
    stringArgument(lua, 1);
    const data = stringArgument(lua, 2);
    let position = integerArgument(lua, 3, 1) - 1;
    if (position === -1) badArgument(lua, 3, 'offset must be 1 or greater');
    lua.spend(data.length * LuaCost.byte);
    lua.resize(2);
    for (const item of itemsOf(lua, () => position)) {
      const { letter, inOrder } = item;
      const start = position + item.padding;
      position = start + sizeToUnpack(lua, item, data, start);
      if (start < 0 || position > data.length) badArgument(lua, 2, 'data string too short');
      if (!lua.hasRoomFor(2)) lua.fail('stack overflow (too many results)');
      const bytes = data.slice(start, position);
      if (letter === 'c' || letter === 's') lua.pushString(letter === 's' ? bytes.slice(0, -1) : bytes);
      else if (letter === 'f' || letter === 'd') lua.pushNumber(unpackFloat(inOrder(bytes)));
      else if (letter !== 'x') lua.pushNumber(unpackInteger(inOrder(bytes), letter >= 'a'));
    }
    lua.pushNumber(position + 1);
    return lua.size - 2;
  },
  size(lua) {
    let total = 0;
    for (const { letter, size, padding } of itemsOf(lua, () => total, true)) {
      if (letter === 's' || (letter === 'c' && size === 0)) {
        badArgument(lua, 1, `option '${letter === 's' ? 's' : 'c0'}' has no fixed size`);
      }
      total += padding + size;
    }
    lua.pushNumber(total);
    return 1;
  },
};
