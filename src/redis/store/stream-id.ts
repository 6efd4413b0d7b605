import type { Bytes } from '../../sim/bytes.ts';
import { toUint64, type Uint64, UINT64_MAX } from '../protocol/numbers.ts';

function plus(value: Uint64, step: 1 | -1): Uint64 {
  if (typeof value === 'number' && value < Number.MAX_SAFE_INTEGER) return value + step;
  return toUint64(BigInt(value) + BigInt(step));
}

/** The 128-bit name of a stream entry. Pass each half through `toUint64` if it may be a small bigint. */
export class StreamId {
  static readonly ZERO = new StreamId(0, 0);
  static readonly MAX = new StreamId(UINT64_MAX, UINT64_MAX);

  constructor(
    readonly ms: Uint64,
    readonly seq: Uint64,
  ) {}

  get isZero(): boolean {
    return this.ms === 0 && this.seq === 0;
  }

  equals(other: StreamId): boolean {
    return this.ms === other.ms && this.seq === other.seq;
  }

  isBefore(other: StreamId): boolean {
    return this.ms === other.ms ? this.seq < other.seq : this.ms < other.ms;
  }

  /** Undefined past the highest id. */
  next(): StreamId | undefined {
    if (this.seq !== UINT64_MAX) return new StreamId(this.ms, plus(this.seq, 1));
    return this.ms === UINT64_MAX ? undefined : new StreamId(plus(this.ms, 1), 0);
  }

  /** Undefined below zero. */
  previous(): StreamId | undefined {
    if (this.seq !== 0) return new StreamId(this.ms, plus(this.seq, -1));
    return this.ms === 0 ? undefined : new StreamId(plus(this.ms, -1), UINT64_MAX);
  }

  toString(): Bytes {
    return `${this.ms}-${this.seq}`;
  }
}
