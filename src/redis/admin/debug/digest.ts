import { sha1 } from '@noble/hashes/legacy';
import { bytesToHex } from '@noble/hashes/utils';
import { type Bytes, toArray } from '../../../sim/bytes.ts';
import { formatShortest } from '../../protocol/doubles.ts';
import type { Database } from '../../store/database.ts';
import { Hash } from '../../store/hash.ts';
import { List } from '../../store/list.ts';
import { MemberSet } from '../../store/member-set.ts';
import { bytesOf, type StringValue } from '../../store/mutable-string.ts';
import { SortedSet } from '../../store/sorted-set.ts';
import { Stream } from '../../store/stream.ts';
import { type Entry, NEVER, type Value } from '../../store/value.ts';

const DIGEST_BYTES = 20;
const TYPE_CODES = { string: 0, list: 1, set: 2, zset: 3, hash: 4, stream: 6 };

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
class Digest {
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

  chainEntry({ type, value, expiresAtMs }: Entry): this {
    this.chainNumber(TYPE_CODES[type]);
    this.addValue(value);
    return expiresAtMs === NEVER ? this : this.include(toArray('!!expire!!'));
  }

  private addValue(value: Value): void {
    const includePair = (name: Bytes, content: Bytes): this =>
      this.include(this.fresh().chain(name, content).bytes);
    if (value instanceof List) {
      for (const element of value.slice()) this.chain(element);
    } else if (value instanceof MemberSet) {
      for (const member of value.members) this.include(toArray(member));
    } else if (value instanceof SortedSet) {
      value.forEach((member, score) => void includePair(member, formatShortest(score)));
    } else if (value instanceof Hash) {
      value.fields.forEach((field, index) => includePair(field, value.values[index]));
    } else if (value instanceof Stream) {
      for (const { id, fields } of value.range()) {
        for (const item of [id.toString().replace('-', '.'), ...fields]) this.chain(item);
      }
    } else {
      this.chain(bytesOf(value as StringValue));
    }
  }
}

export function digestOfValue(entry: Entry | undefined): string {
  return bytesToHex((entry ? new Digest().chainEntry(entry) : new Digest()).bytes);
}

export function digestOfData(databases: readonly Database[]): string {
  const digest = new Digest();
  for (const { index, size, keyspace } of databases) {
    if (size > 0) digest.chainNumber(index);
    for (const entry of keyspace.entries.values)
      digest.include(digest.fresh().chain(entry.key).chainEntry(entry).bytes);
  }
  return bytesToHex(digest.bytes);
}
