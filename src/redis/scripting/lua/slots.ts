import type { Bytes } from '../../../sim/bytes.ts';
import { ClosureField, FrameField, SLOT_BYTES, SLOT_TYPE, StringField, ThreadField, Type } from './layout.ts';
import type { LuaWasm } from './wasm.ts';

/**
 * The stack of one Lua thread, read and written in place. As in Lua's C API, index 1 is the first
 * argument and -1 the top, and room for more than 20 pushes has to be asked for.
 */
export class Slots {
  constructor(
    readonly wasm: LuaWasm,
    readonly thread: number,
  ) {}

  get size(): number {
    return (this.field(ThreadField.top) - this.field(ThreadField.base)) / SLOT_BYTES;
  }

  field(offset: number): number {
    return this.wasm.words[(this.thread + offset) >> 2];
  }

  addressOf(index: number): number {
    return index > 0
      ? this.field(ThreadField.base) + (index - 1) * SLOT_BYTES
      : this.field(ThreadField.top) + index * SLOT_BYTES;
  }

  /** Of the running host function, counting from 1. */
  addressOfUpvalue(index: number): number {
    const { wasm } = this;
    const closure = wasm.wordAt(wasm.wordAt(this.field(ThreadField.frame) + FrameField.callee));
    return closure + ClosureField.upvalues + (index - 1) * SLOT_BYTES;
  }

  type(index: number): number {
    const address = this.addressOf(index);
    return address < this.field(ThreadField.top) ? this.wasm.wordAt(address + SLOT_TYPE) : Type.none;
  }

  isAbsent(index: number): boolean {
    return this.type(index) <= Type.nil;
  }

  isTruthy(index: number): boolean {
    const type = this.type(index);
    return type > Type.boolean || (type === Type.boolean && this.pointer(index) !== 0);
  }

  // These four take the type on trust.

  number(index: number): number {
    return this.wasm.doubles[this.addressOf(index) >> 3];
  }

  pointer(index: number): number {
    return this.wasm.wordAt(this.addressOf(index));
  }

  string(index: number): Bytes {
    return this.wasm.read(this.pointer(index) + StringField.bytes, this.stringLength(index));
  }

  stringLength(index: number): number {
    return this.wasm.wordAt(this.pointer(index) + StringField.length);
  }

  pop(count = 1): void {
    this.wasm.words[(this.thread + ThreadField.top) >> 2] -= count * SLOT_BYTES;
  }

  pushNil(): void {
    this.pushPointer(Type.nil, 0);
  }

  pushBoolean(value: boolean): void {
    this.pushPointer(Type.boolean, Number(value));
  }

  pushNumber(value: number): void {
    this.wasm.doubles[this.pushSlot(Type.number) >> 3] = value;
  }

  pushPointer(type: number, pointer: number): void {
    this.wasm.words[this.pushSlot(type) >> 2] = pointer;
  }

  pushCopy(index: number): void {
    this.pushFrom(this.addressOf(index));
  }

  pushFrom(address: number): void {
    this.copySlot(address, this.pushSlot(Type.nil));
  }

  /** Pops the top value into that place. */
  replace(index: number): void {
    this.popInto(this.addressOf(index));
  }

  popInto(address: number): void {
    this.copySlot(this.addressOf(-1), address);
    this.pop();
  }

  /** Moves the top values to another thread, which must have room. */
  moveTo(other: Slots, count: number): void {
    for (let index = -count; index < 0; index++) other.pushFrom(this.addressOf(index));
    this.pop(count);
  }

  private pushSlot(type: number): number {
    const { words } = this.wasm;
    const top = (this.thread + ThreadField.top) >> 2;
    const address = words[top];
    words[top] = address + SLOT_BYTES;
    words[(address + SLOT_TYPE) >> 2] = type;
    return address;
  }

  private copySlot(from: number, to: number): void {
    const { words } = this.wasm;
    const source = from >> 2;
    const target = to >> 2;
    words[target] = words[source];
    words[target + 1] = words[source + 1];
    words[target + 2] = words[source + 2];
  }
}
