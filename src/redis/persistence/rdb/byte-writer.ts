import { type Bytes, fromArray } from '../../../sim/bytes.ts';
import type { Int64 } from '../../protocol/numbers.ts';

/** A buffer that grows as it is written to. */
export class ByteWriter {
  size = 0;
  private array = new Uint8Array(64);

  byte(value: number): void {
    if (this.size === this.array.length) this.reserve(1);
    this.array[this.size++] = value;
  }

  bytes(bytes: Bytes, start = 0, end = bytes.length): void {
    this.reserve(end - start);
    const { array } = this;
    let { size } = this;
    for (let index = start; index < end; index++) array[size++] = bytes.charCodeAt(index);
    this.size = size;
  }

  copy(source: ByteWriter): void {
    this.reserve(source.size);
    this.array.set(source.array.subarray(0, source.size), this.size);
    this.size += source.size;
  }

  /** Signed or not, in `width` bytes. */
  littleEndian(value: Int64, width: number): void {
    const low = typeof value === 'number' ? value : Number(value & 0xffffffffn);
    const high = typeof value === 'number' ? Math.floor(value / 2 ** 32) : Number(value >> 32n);
    for (let index = 0; index < width; index++) this.byte((index < 4 ? low : high) >> (8 * (index & 3)));
  }

  bigEndian(value: Int64, width: number): void {
    this.littleEndian(value, width);
    this.array.subarray(this.size - width, this.size).reverse();
  }

  double(value: number): void {
    this.reserve(8);
    new DataView(this.array.buffer).setFloat64(this.size, value, true);
    this.size += 8;
  }

  toBytes(): Bytes {
    return fromArray(this.array.subarray(0, this.size));
  }

  private reserve(count: number): void {
    if (this.size + count <= this.array.length) return;
    const larger = new Uint8Array(Math.max(this.size + count, this.size * 2));
    larger.set(this.array);
    this.array = larger;
  }
}
