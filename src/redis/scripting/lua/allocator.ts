import type { LuaWasm } from './wasm.ts';

const STEP_BYTES = 16;
const LARGEST_SMALL_BYTES = 256;
const MOST_SPARE_BYTES = 2 ** 20;

function sizeClassOf(bytes: number): number {
  return (bytes + STEP_BYTES - 1) >> 4;
}

/** C's allocator, behind lists of spare small blocks: most of Lua's requests need no call into it. */
export class Allocator {
  /** By size class. A spare block starts with the address of the next. */
  private readonly spares = new Int32Array(sizeClassOf(LARGEST_SMALL_BYTES) + 1);
  private spareBytes = 0;

  constructor(private readonly wasm: LuaWasm) {}

  /** Allocates from no bytes and frees to none. Returns 0 when it cannot grow the block. */
  resize(block: number, oldBytes: number, newBytes: number): number {
    if (oldBytes > LARGEST_SMALL_BYTES && newBytes > LARGEST_SMALL_BYTES) {
      return this.wasm.c.realloc(block, newBytes);
    }
    const moved = newBytes === 0 ? 0 : this.take(newBytes);
    if (oldBytes === 0 || (moved === 0 && newBytes > 0)) return moved;
    if (moved !== 0) this.wasm.bytes.copyWithin(moved, block, block + Math.min(oldBytes, newBytes));
    this.giveBack(block, oldBytes);
    return moved;
  }

  private take(bytes: number): number {
    if (bytes > LARGEST_SMALL_BYTES) return this.wasm.c.malloc(bytes);
    const sizeClass = sizeClassOf(bytes);
    const block = this.spares[sizeClass];
    if (block === 0) return this.wasm.c.malloc(sizeClass * STEP_BYTES);
    this.spares[sizeClass] = this.wasm.wordAt(block);
    this.spareBytes -= sizeClass * STEP_BYTES;
    return block;
  }

  private giveBack(block: number, bytes: number): void {
    if (bytes > LARGEST_SMALL_BYTES || this.spareBytes >= MOST_SPARE_BYTES) {
      this.wasm.c.free(block);
      return;
    }
    const sizeClass = sizeClassOf(bytes);
    this.wasm.words[block >> 2] = this.spares[sizeClass];
    this.spares[sizeClass] = block;
    this.spareBytes += sizeClass * STEP_BYTES;
  }
}
