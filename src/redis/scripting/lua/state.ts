import type { Bytes } from '../../../sim/bytes.ts';
import { REGISTRY } from './layout.ts';
import type { LuaMachine } from './machine.ts';
import { LuaCost, Meter } from './meter.ts';
import type { LuaHost } from './redis-api.ts';
import { Stack } from './stack.ts';
import { Threads } from './threads.ts';

const LARGEST_STATE_BYTES = 128 * 2 ** 20;
const FULL_COLLECTION = 2;
const BYTECODE_MARK = '\x1b';

/** One Lua universe: its values, its memory and the work done in it. */
export class LuaState {
  readonly meter: Meter = new Meter(this);
  readonly threads = new Threads(this);
  /** It runs no Lua code, and is where values are prepared. */
  readonly main: Stack;
  usedBytes = 0;
  /** Only while an error would be caught may an allocation fail: otherwise Lua ends the process. */
  isProtected = false;
  /** For each empty table that stands in for a read-only one, the table that holds the fields. */
  readonly readOnlyTables = new Map<number, number>();
  private readonly names = new Map<string, number>();

  constructor(
    readonly machine: LuaMachine,
    readonly host: LuaHost,
  ) {
    const { c, callbackPointers } = machine.wasm;
    machine.active = this;
    this.main = new Stack(this, c.lua_newstate(callbackPointers.allocate, 0));
    this.threads.countInstructions();
  }

  hasRoomFor(bytes: number): boolean {
    return this.usedBytes + bytes <= LARGEST_STATE_BYTES;
  }

  mayGrowBy(bytes: number): boolean {
    if (this.isProtected && (!this.hasRoomFor(bytes) || this.meter.isOverrun)) return false;
    this.meter.add(LuaCost.allocation + bytes * LuaCost.byte);
    return true;
  }

  /** Pops the top value and keeps it from the garbage collector. Returns its index in the registry. */
  keep(lua: Stack): number {
    return lua.wasm.c.luaL_ref(lua.thread, REGISTRY);
  }

  pushKept(lua: Stack, reference: number): void {
    lua.wasm.c.lua_rawgeti(lua.thread, REGISTRY, reference);
  }

  release(reference: number): void {
    this.machine.wasm.c.luaL_unref(this.main.thread, REGISTRY, reference);
  }

  /** The address of a Lua string that is never collected. */
  pinned(name: string): number {
    let pointer = this.names.get(name);
    if (pointer === undefined) {
      const { main, isProtected } = this;
      this.isProtected = false;
      main.pushString(name);
      this.names.set(name, (pointer = main.pointer(-1)));
      this.keep(main);
      this.isProtected = isProtected;
    }
    return pointer;
  }

  /** Pushes the compiled function and returns true, or pushes the message. `nameAddress` is a C string. */
  compile(lua: Stack, source: Bytes, nameAddress: number): boolean {
    const { wasm } = lua;
    // Crafted bytecode could corrupt the heap. Behind a space it is source, and fails as in Redis.
    const text = source.startsWith(BYTECODE_MARK) ? ` ${source}` : source;
    const address = wasm.lend(text);
    if (address === 0) {
      lua.pushName('not enough memory');
      return false;
    }
    const { isProtected } = this;
    this.isProtected = true;
    const status = wasm.c.luaL_loadbuffer(lua.thread, address, text.length, nameAddress);
    this.isProtected = isProtected;
    wasm.takeBack(address);
    this.meter.add(text.length * LuaCost.step);
    return status === 0;
  }

  collectGarbage(): void {
    this.machine.wasm.c.lua_gc(this.main.thread, FULL_COLLECTION, 0);
  }

  close(): void {
    const { machine } = this;
    const { active } = machine;
    machine.active = this;
    machine.wasm.c.lua_close(this.main.thread);
    machine.active = active;
  }
}
