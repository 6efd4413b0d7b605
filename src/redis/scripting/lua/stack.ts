import type { Bytes } from '../../../sim/bytes.ts';
import { ClosureField, FrameField, SLOT_BYTES, SLOT_TYPE, ThreadField, Type } from './layout.ts';
import { Slots } from './slots.ts';
import type { LuaState } from './state.ts';
import { fieldCell, isMarked, itemCell } from './table-cells.ts';

/** Takes its arguments from the stack, pushes its results, and returns how many there are. */
export type HostFunction = (lua: Stack) => number;
/** Stands in for one of Lua's own functions, and may hand over to it. */
export type Wrapper = (lua: Stack, original: (thread: number) => number) => number;
export type Fields = Record<string, HostFunction | Bytes | number>;

/** A thread's stack, with the operations that go through Lua's C API. Any of them may raise. */
export class Stack extends Slots {
  constructor(
    readonly state: LuaState,
    thread: number,
  ) {
    super(state.machine.wasm, thread);
  }

  /** Grows the stack if need be. */
  hasRoomFor(count: number): boolean {
    const frameTop = this.wasm.wordAt(this.field(ThreadField.frame) + FrameField.top);
    if (this.field(ThreadField.top) + count * SLOT_BYTES <= frameTop) return true;
    return this.wasm.c.lua_checkstack(this.thread, count) !== 0;
  }

  /** Drops values, or adds nils. */
  resize(size: number): void {
    if (size <= this.size) this.pop(this.size - size);
    else this.wasm.c.lua_settop(this.thread, size);
  }

  /** A string, or a number as Lua prints it. */
  text(index: number): Bytes | undefined {
    const type = this.type(index);
    if (type === Type.string) return this.string(index);
    if (type !== Type.number) return undefined;
    const value = this.number(index);
    if (value !== 0 && (value | 0) === value) return String(value);
    this.pushCopy(index);
    this.wasm.c.lua_tolstring(this.thread, -1, 0);
    const text = this.string(-1);
    this.pop();
    return text;
  }

  pushString(text: Bytes): void {
    const { wasm } = this;
    const address = wasm.lend(text);
    if (address === 0) this.fail('not enough memory');
    try {
      wasm.c.lua_pushlstring(this.thread, address, text.length);
    } finally {
      wasm.takeBack(address);
    }
  }

  /** A string that is written in our own source, and so is worth keeping. */
  pushName(name: string): void {
    this.pushPointer(Type.string, this.state.pinned(name));
  }

  pushTable(arrayLength = 0): void {
    this.wasm.c.lua_createtable(this.thread, arrayLength, 0);
  }

  /** It takes the top `upvalueCount` values as its own. */
  pushFunction(hostFunction: HostFunction, upvalueCount = 0, identity?: unknown): void {
    this.pushNumber(this.state.machine.idOf(hostFunction, identity));
    this.wasm.c.lua_pushcclosure(this.thread, this.wasm.callbackPointers.call, upvalueCount + 1);
  }

  // Table operations ignore metatables.

  /** Pushes the field and returns its type. */
  getField(table: number, name: string): number {
    const cell = fieldCell(this.wasm, this.pointer(table), this.state.pinned(name));
    if (cell === 0) this.pushNil();
    else this.pushFrom(cell);
    return this.type(-1);
  }

  getItem(table: number, position: number): number {
    const cell = itemCell(this.wasm, this.pointer(table), position);
    if (cell === 0) this.wasm.c.lua_rawgeti(this.thread, table, position);
    else this.pushFrom(cell);
    return this.type(-1);
  }

  /** Pops the value. */
  setField(table: number, name: string): void {
    const { wasm } = this;
    const cell = fieldCell(wasm, this.pointer(table), this.state.pinned(name));
    // A metatable remembers which of its fields are nil, so only Lua may fill one.
    if (cell !== 0 && wasm.wordAt(cell + SLOT_TYPE) !== Type.nil && !isMarked(wasm, this.pointer(table)))
      return this.popInto(cell);
    this.pushName(name);
    this.pushCopy(-2);
    this.setPair(table < 0 ? table - 2 : table);
    this.pop();
  }

  setItem(table: number, position: number): void {
    const { wasm } = this;
    const cell = itemCell(wasm, this.pointer(table), position);
    if (cell === 0 || isMarked(wasm, this.pointer(table))) wasm.c.lua_rawseti(this.thread, table, position);
    else this.popInto(cell);
  }

  /** Pops a key and a value. */
  setPair(table: number): void {
    this.wasm.c.lua_rawset(this.thread, table);
  }

  /** Fills the table at the top. */
  define(fields: Fields): void {
    for (const name in fields) {
      const value = fields[name];
      if (typeof value === 'function') this.pushFunction(value);
      else if (typeof value === 'string') this.pushString(value);
      else this.pushNumber(value);
      this.setField(-2, name);
    }
  }

  /** Replaces C functions in the table at the top. The original runs in the wrapper's own frame. */
  wrap(wrappers: Record<string, Wrapper>): void {
    const { wasm } = this;
    for (const [name, wrapper] of Object.entries(wrappers)) {
      this.getField(-1, name);
      const closure = this.pointer(-1);
      const pointer = wasm.wordAt(closure + ClosureField.nativeFunction);
      const original = wasm.functionAt(pointer);
      const upvalueCount = wasm.bytes[closure + ClosureField.upvalueCount];
      this.pop();
      for (let index = 0; index < upvalueCount; index++) {
        this.pushFrom(closure + ClosureField.upvalues + index * SLOT_BYTES);
      }
      this.pushFunction((lua) => wrapper(lua, original), upvalueCount, pointer);
      this.setField(-2, name);
    }
  }

  /** Visits the table at the top, with each key at -2 and its value at -1, until `visit` returns false. */
  forEachPair(visit: () => boolean | void): void {
    const table = this.size;
    this.pushNil();
    while (this.wasm.c.lua_next(this.thread, table) !== 0 && visit() !== false) this.resize(table + 1);
    this.resize(table);
  }

  /** Counts work, and raises if the script has gone too long without a pause. */
  spend(costNs: number): void {
    const { meter, threads } = this.state;
    if (!meter.mayAdd(costNs)) threads.raiseOverrun(this);
  }

  /** Before building a string outside Lua: raises unless Lua could then hold it. */
  reserve(bytes: number): void {
    if (!this.state.hasRoomFor(bytes)) this.fail('not enough memory');
  }

  /** Raises the value at the top. */
  raise(): never {
    this.wasm.c.lua_error(this.thread);
    throw new Error('lua_error returned');
  }

  /** Raises the message, after the place that the running function was called from. */
  fail(message: Bytes): never {
    this.wasm.c.luaL_where(this.thread, 1);
    this.pushString(this.string(-1) + message);
    this.raise();
  }
}
