import { type Bytes, fromArray, toArray } from '../../sim/bytes.ts';
import { CAPACITY, TOO_LONG_TO_READ } from '../server/capacity.ts';
import { embeddedStringBytes, OBJECT_BYTES, stringBytes, stringCapacity, PAGE_BYTES } from './allocation.ts';
import type { Container } from './value.ts';
import { type Stretch, WrittenPages } from './written-pages.ts';

/** Redis doubles a growing string's room up to here, and then adds this much at a time. */
const LARGEST_SPARE_BYTES = 1024 * 1024;
const PIECE_BYTES = 1024 * 1024;

export type StringValue = Bytes | MutableString;

/** A string that is edited in place. It holds text, an array or both, and converts on demand. */
export class MutableString implements Container {
  readonly type = 'string';
  readonly canBeEmpty = true;
  length: number;
  private text: Bytes | undefined;
  /** It may be longer than the string, and is zero past its end. */
  private buffer: Uint8Array | undefined;
  /** Only once it is long and has been padded. The page of its last byte always counts as written. */
  private pages: WrittenPages | undefined;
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

  static zeros(length: number): MutableString {
    const value = new MutableString(new Uint8Array(length));
    if (length > CAPACITY.unpaddedStringBytes) (value.pages = new WrittenPages()).mark(length - 1, length);
    return value;
  }

  get memoryBytes(): number {
    if (this.encoding === 'int') return OBJECT_BYTES;
    if (this.encoding === 'embstr') return embeddedStringBytes(this.length);
    return OBJECT_BYTES + stringBytes(this.capacity);
  }

  get blankBytes(): number {
    return this.pages ? Math.max(0, this.memoryBytes - this.pages.sizeBytes) : 0;
  }

  /** It is to be saved by its `pieces`, as all of it would be too much to read. */
  get isPiecemeal(): boolean {
    return this.pages !== undefined || this.length > CAPACITY.stringBytes;
  }

  get bytes(): Bytes {
    return this.pages ? this.slice(0, this.length) : (this.text ??= this.slice(0, this.length));
  }

  /** For reading. Only its first `length` bytes count. */
  get array(): Uint8Array {
    return (this.buffer ??= toArray(this.text ?? ''));
  }

  /** Throws if that is more than may be read at once. */
  slice(start: number, end: number): Bytes {
    if (this.text !== undefined) return this.text.slice(start, end);
    end = Math.min(end, this.length);
    if (end - start > CAPACITY.stringBytes) throw TOO_LONG_TO_READ;
    let bytes = '';
    for (const [from, to] of this.stretches(start, end))
      bytes += '\0'.repeat(from - start - bytes.length) + fromArray(this.array.subarray(from, to));
    return bytes + '\0'.repeat(end - start - bytes.length);
  }

  /** Between these offsets, all else is zeros. */
  stretches(start = 0, end = this.length): Stretch[] {
    return this.pages?.within(start, end) ?? [[start, end]];
  }

  /** Written at their offsets, these make the string. */
  *pieces(): Generator<[offset: number, bytes: Bytes]> {
    for (const [start, end] of this.stretches())
      for (let at = start; at < end; at += PIECE_BYTES)
        yield [at, this.slice(at, Math.min(end, at + PIECE_BYTES))];
  }

  /** Pads it with zeros up to `end`, and gives the array, to be written in between these offsets. */
  edit(start = 0, end = this.length): Uint8Array {
    let { array } = this;
    if (end > this.capacity) this.capacity = stringCapacity(end + Math.min(end, LARGEST_SPARE_BYTES), true);
    if (end > CAPACITY.unpaddedStringBytes && start > this.length + PAGE_BYTES && !this.pages)
      (this.pages = new WrittenPages()).mark(0, this.length);
    if (end > array.length)
      this.buffer = array = this.copiedTo(
        Math.max(end, Math.min(array.length * 2, CAPACITY.editedStringBytes)),
      );
    this.pages?.mark(start, end);
    this.length = Math.max(this.length, end);
    this.text = undefined;
    this.encoding = 'raw';
    return array;
  }

  write(offset: number, bytes: Bytes): void {
    const array = this.edit(offset, offset + bytes.length);
    for (let index = 0; index < bytes.length; index++) array[offset + index] = bytes.charCodeAt(index);
  }

  /** Puts these bytes in place of `count` others, moving the rest to fit. */
  splice(start: number, count: number, bytes: readonly number[]): void {
    const oldLength = this.length;
    const length = oldLength - count + bytes.length;
    const array = this.edit(start, Math.max(length, oldLength));
    array.copyWithin(start + bytes.length, start + count, oldLength).set(bytes, start);
    array.fill(0, length, oldLength);
    this.length = length;
  }

  /** It takes the array over. */
  replaceWith(array: Uint8Array): void {
    this.text = this.pages = undefined;
    this.buffer = array;
    this.length = array.length;
    this.capacity = stringCapacity(array.length);
  }

  copy(): MutableString {
    const copy = new MutableString(this.text ?? this.copiedTo(this.length), this.encoding);
    if (!this.pages) return copy;
    copy.pages = new WrittenPages();
    for (const [start, end] of this.stretches()) copy.pages.mark(start, end);
    return copy;
  }

  private copiedTo(arrayLength: number): Uint8Array {
    const copy = new Uint8Array(arrayLength);
    for (const [start, end] of this.stretches()) copy.set(this.array.subarray(start, end), start);
    return copy;
  }
}

export function bytesOf(value: StringValue): Bytes {
  return typeof value === 'string' ? value : value.bytes;
}
