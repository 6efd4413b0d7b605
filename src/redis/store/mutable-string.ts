import { type Bytes, fromArray, toArray } from '../../sim/bytes.ts';
import { embeddedStringBytes, OBJECT_BYTES, stringBytes, stringCapacity } from './allocation.ts';
import type { Container } from './value.ts';

/** Redis doubles a growing string's room up to here, and then adds this much at a time. */
const LARGEST_SPARE_BYTES = 1024 * 1024;

export type StringValue = Bytes | MutableString;

/** A string that is edited in place. It holds text, an array or both, and converts on demand. */
export class MutableString implements Container {
  readonly type = 'string';
  length: number;
  private text: Bytes | undefined;
  /** It may be longer than the string, and is zero past its end. */
  private buffer: Uint8Array | undefined;
  /** The room that Redis would have allocated. */
  capacity: number;

  /** It takes an array over. The other encodings are for digits that Redis happens to keep unshared. */
  constructor(
    content: Bytes | Uint8Array,
    public encoding: 'raw' | 'embstr' | 'int' = 'raw',
  ) {
    this.text = typeof content === 'string' ? content : undefined;
    this.buffer = typeof content === 'string' ? undefined : content;
    this.length = content.length;
    this.capacity = stringCapacity(content.length);
  }

  get memoryBytes(): number {
    if (this.encoding === 'int') return OBJECT_BYTES;
    if (this.encoding === 'embstr') return embeddedStringBytes(this.length);
    return OBJECT_BYTES + stringBytes(this.capacity);
  }

  get bytes(): Bytes {
    return (this.text ??= this.slice(0, this.length));
  }

  /** For reading. Only its first `length` bytes count. */
  get array(): Uint8Array {
    return (this.buffer ??= toArray(this.text ?? ''));
  }

  slice(start: number, end: number): Bytes {
    return this.text?.slice(start, end) ?? fromArray(this.array.subarray(start, Math.min(end, this.length)));
  }

  /** Pads it with zeros to at least that length, and gives the array to write in. */
  edit(leastLength = 0): Uint8Array {
    let { array } = this;
    if (leastLength > this.capacity)
      this.capacity = stringCapacity(leastLength + Math.min(leastLength, LARGEST_SPARE_BYTES), true);
    if (leastLength > array.length) {
      array = new Uint8Array(Math.max(leastLength, array.length * 2));
      array.set(this.array);
      this.buffer = array;
    }
    this.length = Math.max(this.length, leastLength);
    this.text = undefined;
    this.encoding = 'raw';
    return array;
  }

  write(offset: number, bytes: Bytes): void {
    const array = this.edit(offset + bytes.length);
    for (let index = 0; index < bytes.length; index++) array[offset + index] = bytes.charCodeAt(index);
  }

  /** Puts these bytes in place of `count` others, moving the rest to fit. */
  splice(start: number, count: number, bytes: readonly number[]): void {
    const oldLength = this.length;
    const length = oldLength - count + bytes.length;
    const array = this.edit(length);
    array.copyWithin(start + bytes.length, start + count, oldLength).set(bytes, start);
    array.fill(0, length, oldLength);
    this.length = length;
  }

  /** It takes the array over. */
  replaceWith(array: Uint8Array): void {
    this.text = undefined;
    this.buffer = array;
    this.length = array.length;
    this.capacity = stringCapacity(array.length);
  }

  copy(): MutableString {
    return new MutableString(this.text ?? this.array.slice(0, this.length), this.encoding);
  }
}

export function bytesOf(value: StringValue): Bytes {
  return typeof value === 'string' ? value : value.bytes;
}
