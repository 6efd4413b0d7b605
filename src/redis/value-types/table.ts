import { assert } from '../../sim/assert.ts';
import type { Bytes } from '../../sim/bytes.ts';
import type { Digest } from '../admin/debug/digest.ts';
import type { ConfigValues } from '../config/directives.ts';
import type { RdbReader } from '../persistence/rdb/reader.ts';
import type { RdbWriter } from '../persistence/rdb/writer.ts';
import type { Int64 } from '../protocol/numbers.ts';
import { typeOf, type Value, type ValueType } from '../store/value.ts';

/** A value takes the encoding that this server's limits give it, whatever it had when it was saved. */
export type ValueReader<V extends Value = Value> = (reader: RdbReader, config: ConfigValues) => V;

export interface PreviewOptions {
  readonly mostElements: number;
  /** Of one element. `show` cuts off what is longer. */
  readonly mostBytes: number;
  show(this: void, bytes: Bytes): string;
}

/**
 * How one type of value is saved, loaded, fingerprinted and shown. A feature lists it in `valueTypes`.
 * The value itself, as a `Container`, tells its memory, encoding and cost of freeing, and makes its copy.
 */
export interface ValueTypeSpec<V extends Value = Value> {
  /** What TYPE answers, and what its values have as their `type`. */
  readonly name: ValueType;
  /** By the first byte of a key's record in an RDB, with the encodings that only older versions write. */
  readonly rdbReaders: Readonly<Record<number, ValueReader<V>>>;
  rdbCode(value: V): number;
  writeRdb(writer: RdbWriter, value: V): void;
  /** The commands that would build it, for an AOF without the RDB preamble. */
  asCommands(key: Bytes, value: V): Bytes[][];
  /** Redis's number for the type, with which DEBUG DIGEST starts. */
  readonly digestCode: number;
  addToDigest(digest: Digest, value: V): void;
  /** Its first elements, one to a line, for a person to read. */
  preview(value: V, options: PreviewOptions): string[];
  /** When each of those first elements expires, or NEVER. Undefined if none of its elements will. */
  deadlinesOf?(value: V, count: number): Int64[] | undefined;
  /** The fields that DEBUG OBJECT has for this type alone. */
  debugFields?(value: V, config: ConfigValues): string[];
}

/** Every value type of one profile. A later type replaces an earlier one of its name. */
export class ValueTypeTable {
  private readonly byName: ReadonlyMap<ValueType, ValueTypeSpec>;
  private readonly readers: (ValueReader | undefined)[] = [];

  constructor(specs: readonly ValueTypeSpec[]) {
    this.byName = new Map(specs.map((spec) => [spec.name, spec]));
    for (const { rdbReaders } of this.byName.values()) {
      for (const [code, read] of Object.entries(rdbReaders)) {
        assert(!this.readers[Number(code)], `two value types read RDB code ${code}`);
        this.readers[Number(code)] = read;
      }
    }
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  of(value: Value): ValueTypeSpec {
    const spec = this.byName.get(typeOf(value));
    if (!spec) throw new Error(`No feature registers the value type ${typeOf(value)}`);
    return spec;
  }

  readerOf(rdbCode: number): ValueReader | undefined {
    return this.readers[rdbCode];
  }
}
