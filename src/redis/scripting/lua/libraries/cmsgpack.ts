import type { Bytes } from '../../../../sim/bytes.ts';
import { badArgument, integerArgument, stringArgument } from '../arguments.ts';
import { Type } from '../layout.ts';
import { LuaCost } from '../meter.ts';
import type { Fields, Stack } from '../stack.ts';
import { packFloat, packInteger, unpackFloat, unpackInteger } from './binary-numbers.ts';
import { arrayShape } from './table-shape.ts';

/** Tables nested deeper are packed as nil. */
const DEEPEST_PACKED = 16;
const DEEPEST_UNPACKED = 1500;
const SIZES = [1, 2, 4, 8];

/** MessagePack's first bytes. Where several sizes follow one another, that of the smallest. */
const Marker = {
  shortMap: 0x80,
  shortArray: 0x90,
  shortString: 0xa0,
  nil: 0xc0,
  false: 0xc2,
  true: 0xc3,
  float: 0xca,
  double: 0xcb,
  unsigned: 0xcc,
  signed: 0xd0,
  string: 0xd9,
  array: 0xdc,
  map: 0xde,
  negative: 0xe0,
} as const;

/** The smallest form that holds the value, among markers that start with a size of `SIZES[first]`. */
function sized(marker: number, first: number, value: number, magnitude = value): Bytes {
  const index = SIZES.findIndex((size, at) => at >= first && (magnitude < 256 ** size || size === 8));
  return String.fromCharCode(marker + index - first) + packInteger(BigInt(value), SIZES[index]);
}

function packNumber(value: number): Bytes {
  if (!Number.isInteger(value) || value >= 2 ** 63 || value < -(2 ** 63)) {
    const isSingle = Math.fround(value) === value;
    return String.fromCharCode(isSingle ? Marker.float : Marker.double) + packFloat(value, isSingle ? 4 : 8);
  }
  if (value >= -32 && value < 128) return String.fromCharCode(value & 255);
  return value > 0 ? sized(Marker.unsigned, 0, value) : sized(Marker.signed, 0, value, -2 * value - 1);
}

function packValue(lua: Stack, index: number, depth: number): Bytes {
  const type = lua.type(index);
  lua.spend(LuaCost.value);
  if (type === Type.number) return packNumber(lua.number(index));
  if (type === Type.boolean) return String.fromCharCode(lua.isTruthy(index) ? Marker.true : Marker.false);
  if (type === Type.string) {
    const length = lua.stringLength(index);
    lua.spend(length * LuaCost.instruction);
    return (
      (length < 32 ? String.fromCharCode(Marker.shortString + length) : sized(Marker.string, 0, length)) +
      lua.string(index)
    );
  }
  if (type !== Type.table || depth === DEEPEST_PACKED) return String.fromCharCode(Marker.nil);
  lua.hasRoomFor(6);
  lua.pushCopy(index);
  const packed = packTable(lua, depth + 1);
  lua.pop();
  return packed;
}

function packTable(lua: Stack, depth: number): Bytes {
  const shape = arrayShape(lua);
  let items = '';
  let count = 0;
  if (shape && shape.count === shape.highest) {
    while (count < shape.count) {
      lua.getItem(-1, ++count);
      items += packValue(lua, -1, depth);
      lua.pop();
    }
    return (
      (count < 16 ? String.fromCharCode(Marker.shortArray + count) : sized(Marker.array, 1, count)) + items
    );
  }
  lua.forEachPair(() => {
    items += packValue(lua, -2, depth) + packValue(lua, -1, depth);
    count++;
  });
  return (count < 16 ? String.fromCharCode(Marker.shortMap + count) : sized(Marker.map, 1, count)) + items;
}

class Unpacker {
  constructor(
    private readonly lua: Stack,
    private readonly packed: Bytes,
    public position: number,
  ) {}

  pushValue(depth: number): void {
    const { lua } = this;
    lua.spend(LuaCost.value);
    if (depth > DEEPEST_UNPACKED || !lua.hasRoomFor(1)) {
      lua.fail('stack overflow (too many return values at once; use unpack_one or unpack_limit instead.)');
    }
    const marker = this.take(1).charCodeAt(0);
    if (marker < Marker.shortMap || marker >= Marker.negative) lua.pushNumber((marker << 24) >> 24);
    else if (marker < Marker.shortString) this.pushTable(marker & 15, marker < Marker.shortArray, depth);
    else if (marker < Marker.nil) lua.pushString(this.take(marker & 31));
    else if (marker === Marker.nil) lua.pushNil();
    else if (marker === Marker.false || marker === Marker.true) lua.pushBoolean(marker === Marker.true);
    else if (marker === Marker.float || marker === Marker.double)
      lua.pushNumber(unpackFloat(this.take(SIZES[marker & 3])));
    else if (marker >= Marker.array)
      this.pushTable(this.takeLength(1 + (marker & 1)), marker >= Marker.map, depth);
    else if (marker >= Marker.string) lua.pushString(this.take(this.takeLength(marker - Marker.string)));
    else if (marker < Marker.unsigned || marker >= Marker.signed + SIZES.length)
      lua.fail('Bad data format in input.');
    // Lua's integers are signed, so the largest unsigned form wraps round.
    else lua.pushNumber(unpackInteger(this.take(SIZES[marker & 3]), marker >= Marker.signed - 1));
  }

  private pushTable(count: number, isMap: boolean, depth: number): void {
    const { lua } = this;
    lua.pushTable();
    for (let position = 1; position <= count; position++) {
      if (isMap) this.pushValue(depth + 1);
      this.pushValue(depth + 1);
      if (isMap) lua.setPair(-3);
      else lua.setItem(-2, position);
    }
  }

  private takeLength(sizeIndex: number): number {
    return unpackInteger(this.take(SIZES[sizeIndex]), false);
  }

  private take(length: number): Bytes {
    if (this.position + length > this.packed.length) this.lua.fail('Missing bytes in input.');
    return this.packed.slice(this.position, (this.position += length));
  }
}

/** With no limit and no offset it unpacks everything; otherwise the next offset comes first. */
function unpack(lua: Stack, limit: number, offset: number): number {
  const packed = stringArgument(lua, 1);
  const { length } = packed;
  if (offset < 0 || limit < 0)
    lua.fail(`Invalid request to unpack with offset of ${offset | 0} and limit of ${length}.`);
  if (offset > length) lua.fail(`Start offset ${offset | 0} greater than input length ${length}.`);
  const isWhole = limit === 0 && offset === 0;
  const unpacker = new Unpacker(lua, packed, offset);
  lua.spend(length * LuaCost.byte);
  lua.resize(1);
  while (unpacker.position < length && (isWhole || lua.size <= limit)) unpacker.pushValue(0);
  lua.pushNumber(unpacker.position === length ? -1 : unpacker.position);
  lua.replace(1);
  return lua.size - Number(isWhole);
}

export const CMSGPACK_FIELDS: Fields = {
  pack(lua) {
    const count = lua.size;
    if (count === 0) badArgument(lua, 0, 'MessagePack pack needs input.');
    let packed = '';
    for (let index = 1; index <= count; index++) packed += packValue(lua, index, 0);
    lua.pushString(packed);
    return 1;
  },
  unpack: (lua) => unpack(lua, 0, 0),
  unpack_one: (lua) => unpack(lua, 1, integerArgument(lua, 2, 0)),
  unpack_limit: (lua) => unpack(lua, integerArgument(lua, 2), integerArgument(lua, 3, 0)),
  _NAME: 'cmsgpack',
  _VERSION: 'lua-cmsgpack 0.4.0',
};
