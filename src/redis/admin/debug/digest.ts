import { sha1 } from '@noble/hashes/legacy';
import { bytesToHex } from '@noble/hashes/utils';
import { type Bytes, toArray } from '../../../sim/bytes.ts';
import type { Server } from '../../server/server.ts';
import { type Entry, NEVER } from '../../store/value.ts';
import type { ValueTypeTable } from '../../value-types/table.ts';

const DIGEST_BYTES = 20;

/** One SHA-1 used over and over: making a new one costs several times more than a short hash. */
class Hasher {
  private readonly blank = sha1.create();
  private readonly state = sha1.create();
  private readonly output = new Uint8Array(DIGEST_BYTES);

  /** The result is valid until the next call. */
  hash(data: Uint8Array): Uint8Array {
    this.blank._cloneInto(this.state).update(data).digestInto(this.output);
    return this.output;
  }
}

/** Redis's fingerprint of data, which is the same whatever the encoding or the order in a table. */
export class Digest {
  readonly bytes = new Uint8Array(DIGEST_BYTES);

  constructor(private readonly hasher = new Hasher()) {}

  /** For a part that is then included. */
  fresh(): Digest {
    return new Digest(this.hasher);
  }

  /** The order of what is included makes no difference. */
  include(data: Uint8Array): this {
    const hash = this.hasher.hash(data);
    for (let index = 0; index < DIGEST_BYTES; index++) this.bytes[index] ^= hash[index];
    return this;
  }

  /** The order of what is chained does. */
  chain(...items: Bytes[]): this {
    for (const item of items) this.bytes.set(this.hasher.hash(this.include(toArray(item)).bytes));
    return this;
  }

  chainNumber(value: number): this {
    return this.chain(
      String.fromCharCode(value >>> 24, (value >> 16) & 255, (value >> 8) & 255, value & 255),
    );
  }

  /** Pairs may come in any order, but each name stays with its content. */
  includePair(name: Bytes, content: Bytes): void {
    this.include(this.fresh().chain(name, content).bytes);
  }

  chainEntry({ value, expiresAtMs }: Entry, types: ValueTypeTable): this {
    const type = types.of(value);
    type.addToDigest(this.chainNumber(type.digestCode), value);
    return expiresAtMs === NEVER ? this : this.include(toArray('!!expire!!'));
  }
}

export function digestOfValue({ profile }: Server, entry: Entry | undefined): string {
  return bytesToHex((entry ? new Digest().chainEntry(entry, profile.valueTypes) : new Digest()).bytes);
}

export function digestOfData({ databases, profile }: Server): string {
  const digest = new Digest();
  for (const { index, size, keyspace } of databases) {
    if (size > 0) digest.chainNumber(index);
    for (const entry of keyspace.entries.values)
      digest.include(digest.fresh().chain(entry.key).chainEntry(entry, profile.valueTypes).bytes);
  }
  return bytesToHex(digest.bytes);
}
