import type { Bytes } from '../../../sim/bytes.ts';
import { Allocator } from './allocator.ts';
import { ClosureField, FrameField, SLOT_BYTES, ThreadField } from './layout.ts';
import type { Pattern } from './libraries/pattern-syntax.ts';
import { LuaCost } from './meter.ts';
import { type HostFunction, Stack } from './stack.ts';
import type { LuaState } from './state.ts';
import { LuaWasm } from './wasm.ts';

/**
 * The Lua library as one world has it. Each server's states live in its one heap, since a heap
 * apiece would exhaust a browser's address space; no two worlds share it, so addresses repeat.
 */
export class LuaMachine {
  readonly wasm: LuaWasm;
  /** Whose code is running. A server names its state here before it touches it. */
  active!: LuaState;
  /** Recently parsed, by their source. */
  readonly patterns = new Map<Bytes, Pattern>();
  private readonly allocator: Allocator;
  private readonly functions: HostFunction[] = [];
  private readonly ids = new Map<unknown, number>();

  constructor(module: WebAssembly.Module) {
    this.wasm = new LuaWasm(module, {
      call: (thread) => this.call(thread),
      hook: (thread) => this.active.threads.onInstructionsCounted(thread),
      allocate: (_, block, oldBytes, newBytes) => this.allocate(block, oldBytes, newBytes >>> 0),
    });
    this.allocator = new Allocator(this.wasm);
  }

  /** All host functions enter through one C function, and carry this number as their last upvalue. */
  idOf(hostFunction: HostFunction, identity: unknown = hostFunction): number {
    let id = this.ids.get(identity);
    if (id === undefined) this.ids.set(identity, (id = this.functions.push(hostFunction) - 1));
    return id;
  }

  private call(thread: number): number {
    const { wasm, active } = this;
    const closure = wasm.wordAt(wasm.wordAt(wasm.wordAt(thread + ThreadField.frame) + FrameField.callee));
    const lastUpvalue = wasm.bytes[closure + ClosureField.upvalueCount] - 1;
    const id = wasm.doubles[(closure + ClosureField.upvalues + lastUpvalue * SLOT_BYTES) >> 3];
    active.meter.add(LuaCost.libraryCall);
    return this.functions[id](new Stack(active, thread));
  }

  private allocate(block: number, oldBytes: number, newBytes: number): number {
    const { active } = this;
    if (newBytes > oldBytes && !active.mayGrowBy(newBytes - oldBytes)) return 0;
    const moved = this.allocator.resize(block, oldBytes, newBytes);
    if (moved !== 0 || newBytes === 0) active.usedBytes += newBytes - oldBytes;
    return moved;
  }
}
