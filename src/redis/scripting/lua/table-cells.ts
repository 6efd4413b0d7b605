import { BLACK_MARK, NodeField, SLOT_BYTES, StringField, TableField, Type } from './layout.ts';
import type { LuaWasm } from './wasm.ts';

// Where a table keeps a value, found without a call into Lua. Each gives 0 when there is no such place.

/** Only in the table's array part. */
export function itemCell(wasm: LuaWasm, table: number, position: number): number {
  if (position < 1 || position > wasm.wordAt(table + TableField.arrayLength)) return 0;
  return wasm.wordAt(table + TableField.array) + (position - 1) * SLOT_BYTES;
}

/** Lua has one copy of each string, so its address tells it. */
export function fieldCell(wasm: LuaWasm, table: number, name: number): number {
  const row = wasm.wordAt(name + StringField.hash) & ((1 << wasm.bytes[table + TableField.logNodeCount]) - 1);
  let node = wasm.wordAt(table + TableField.nodes) + row * NodeField.size;
  for (; node !== 0; node = wasm.wordAt(node + NodeField.next)) {
    if (wasm.wordAt(node + NodeField.key) === name && wasm.wordAt(node + NodeField.keyType) === Type.string)
      break;
  }
  return node;
}

/** The collector is done with it, and has to be told of what is put in it. */
export function isMarked(wasm: LuaWasm, table: number): boolean {
  return (wasm.bytes[table + TableField.marks] & BLACK_MARK) !== 0;
}
