import { type Bytes, fromArray } from '../../../sim/bytes.ts';

/** All the servers of one world share this much memory for Lua. */
const LARGEST_HEAP_BYTES = 2 ** 30;
const PAGE_BYTES = 2 ** 16;
const SCRATCH_BYTES = 4096;
/** How C's longjmp, and so a Lua error, travels through the JavaScript frames in its way. */
const LONG_JUMP = Symbol('longjmp');

/** Every C function takes and gives numbers. */
export type CFunction = (...values: number[]) => number;

type Exports = Record<string, CFunction> & {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
};

/** The ways that Lua calls back into us. */
export interface Callbacks {
  call: (thread: number) => number;
  hook: (thread: number) => void;
  allocate: (unused: number, block: number, oldBytes: number, newBytes: number) => number;
}

/**
 * A function table takes only WebAssembly functions, so this module imports the three callbacks
 * and exports them again, typed: (i32) → i32, (i32, i32) → (), (i32 × 4) → i32.
 */
// prettier-ignore
const CALLBACK_ADAPTER = Uint8Array.of(
  0, 97, 115, 109, 1, 0, 0, 0,
  1, 19, 3, 96, 1, 127, 1, 127, 96, 2, 127, 127, 0, 96, 4, 127, 127, 127, 127, 1, 127,
  2, 16, 3, 0, 1, 48, 0, 0, 0, 1, 49, 0, 1, 0, 1, 50, 0, 2,
  7, 13, 3, 1, 48, 0, 0, 1, 49, 0, 1, 1, 50, 0, 2,
);

/**
 * Node 20 can crash once it has inlined a call into WebAssembly, which it cannot do through a proxy.
 * Naming the absent trap saves each call a search for it.
 */
function uninlined(target: CFunction): CFunction {
  return new Proxy(target, { apply: undefined });
}

/** One running copy of the Lua library: its C functions and its memory. It is given no files, clock or I/O. */
export class LuaWasm {
  readonly c: Record<string, CFunction>;
  readonly callbackPointers: Record<keyof Callbacks, number>;
  // Growing the memory replaces these, so none may be kept across a call that allocates.
  bytes!: Uint8Array;
  halves!: Uint16Array;
  words!: Int32Array;
  doubles!: Float64Array;
  private readonly exports: Exports;
  private readonly byPointer = new Map<number, CFunction>();
  private readonly constants = new Map<string, number>();
  private readonly scratch: number;

  constructor(module: WebAssembly.Module, callbacks: Callbacks) {
    this.exports = new WebAssembly.Instance(module, this.importsOf(module)).exports as Exports;
    const functions = Object.entries(this.exports).filter(([, value]) => typeof value === 'function');
    this.c = Object.fromEntries(functions.map(([name, value]) => [name, uninlined(value as CFunction)]));
    this.viewMemory();
    this.c.emscripten_stack_init();
    this.c.__wasm_call_ctors();
    this.scratch = this.c.malloc(SCRATCH_BYTES);

    const { call, hook, allocate } = callbacks;
    const adapter = new WebAssembly.Module(CALLBACK_ADAPTER);
    const adapted = new WebAssembly.Instance(adapter, { '': { 0: call, 1: hook, 2: allocate } }).exports;
    const table = this.exports.__indirect_function_table;
    // WebKit ignores the value that `grow` is given for the new entries.
    const first = table.grow(3);
    for (const index of [0, 1, 2]) table.set(first + index, adapted[index]);
    this.callbackPointers = { call: first, hook: first + 1, allocate: first + 2 };
  }

  wordAt(address: number): number {
    return this.words[address >> 2];
  }

  functionAt(pointer: number): CFunction {
    let found = this.byPointer.get(pointer);
    if (!found) {
      found = uninlined(this.exports.__indirect_function_table.get(pointer) as CFunction);
      this.byPointer.set(pointer, found);
    }
    return found;
  }

  read(address: number, length: number): Bytes {
    return fromArray(this.bytes, address, address + length);
  }

  readTerminated(address: number): Bytes {
    return this.read(address, this.bytes.indexOf(0, address) - address);
  }

  /** A terminated copy in the heap, or 0 when there is no room. Hand it to `takeBack` before lending again. */
  lend(text: Bytes): number {
    const address = text.length < SCRATCH_BYTES ? this.scratch : this.c.malloc(text.length + 1);
    if (address !== 0) this.write(address, text);
    return address;
  }

  takeBack(address: number): void {
    if (address !== this.scratch) this.c.free(address);
  }

  /** A C string that stays, for names that are written in our own source. */
  constant(text: string): number {
    let address = this.constants.get(text);
    if (address === undefined) {
      this.constants.set(text, (address = this.c.malloc(text.length + 1)));
      this.write(address, text);
    }
    return address;
  }

  private write(address: number, text: Bytes): void {
    const { bytes } = this;
    for (let index = 0; index < text.length; index++) bytes[address + index] = text.charCodeAt(index);
    bytes[address + text.length] = 0;
  }

  private importsOf(module: WebAssembly.Module): WebAssembly.Imports {
    const provided: Record<string, (...values: number[]) => unknown> = {
      invoke_vii: (pointer, first, second) => this.callCatchingJumps(pointer, first, second),
      _emscripten_throw_longjmp: () => {
        throw LONG_JUMP;
      },
      emscripten_memcpy_js: (to, from, length) => this.bytes.copyWithin(to, from, from + length),
      emscripten_resize_heap: (wantedBytes) => this.grow(wantedBytes >>> 0),
      // Failing leaves the C library with no environment.
      environ_sizes_get: () => 1,
    };
    const imports: Record<string, WebAssembly.ModuleImports> = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      (imports[from] ??= {})[name] =
        provided[name] ??
        (() => {
          throw new Error(`Lua called ${name}, which it is not given`);
        });
    }
    return imports;
  }

  private callCatchingJumps(pointer: number, first: number, second: number): void {
    const stackPointer = this.c.stackSave();
    try {
      this.functionAt(pointer)(first, second);
    } catch (thrown) {
      if (thrown !== LONG_JUMP) throw thrown;
      this.c.stackRestore(stackPointer);
      this.c.setThrew(1, 0);
    }
  }

  private grow(wantedBytes: number): boolean {
    if (wantedBytes > LARGEST_HEAP_BYTES) return false;
    const newBytes = Math.min(LARGEST_HEAP_BYTES, wantedBytes * 1.25);
    this.exports.memory.grow(Math.ceil((newBytes - this.bytes.length) / PAGE_BYTES));
    this.viewMemory();
    return true;
  }

  private viewMemory(): void {
    const { buffer } = this.exports.memory;
    this.bytes = new Uint8Array(buffer);
    this.halves = new Uint16Array(buffer);
    this.words = new Int32Array(buffer);
    this.doubles = new Float64Array(buffer);
  }
}
