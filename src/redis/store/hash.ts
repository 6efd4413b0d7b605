import type { Bytes } from '../../sim/bytes.ts';
import type { ConfigValues } from '../config/directives.ts';
import { listpackEntryBytes, listpackValueBytes, stringBytes, tableValueBytes } from './allocation.ts';
import { ABSENT, Dict } from './dict.ts';
import type { Container } from './value.ts';

export type HashLimits = Pick<ConfigValues, 'hash-max-listpack-entries' | 'hash-max-listpack-value'>;

/** Fields and their values. As a listpack it keeps the order in which the fields came. */
export class Hash implements Container {
  readonly type = 'hash';
  encoding: 'listpack' | 'hashtable' = 'listpack';
  private dict = new Dict<Bytes>();
  private contentBytes = 0;

  get length(): number {
    return this.dict.size;
  }

  /** `values[i]` belongs to `fields[i]`. */
  get fields(): readonly Bytes[] {
    return this.dict.keys;
  }

  get values(): readonly Bytes[] {
    return this.dict.values;
  }

  get memoryBytes(): number {
    if (this.encoding === 'listpack') return listpackValueBytes(this.contentBytes);
    return tableValueBytes(this.length, this.contentBytes);
  }

  get allocationCount(): number {
    return this.encoding === 'listpack' ? 1 : this.length;
  }

  get(field: Bytes): Bytes | undefined {
    return this.dict.get(field);
  }

  /** Returns true when the field is new. */
  set(field: Bytes, value: Bytes, limits: HashLimits): boolean {
    const { dict } = this;
    const index = dict.indexOf(field);
    if (index === ABSENT) {
      dict.add(field, value);
      this.contentBytes += this.weigh(field) + this.weigh(value);
    } else {
      this.contentBytes += this.weigh(value) - this.weigh(dict.values[index]);
      dict.values[index] = value;
    }
    if (this.encoding === 'listpack') {
      const isTooLong = Math.max(field.length, value.length) > limits['hash-max-listpack-value'];
      if (isTooLong || dict.size > limits['hash-max-listpack-entries']) this.convertToTable();
    }
    return index === ABSENT;
  }

  delete(field: Bytes): boolean {
    const { dict } = this;
    const index = dict.indexOf(field);
    if (index === ABSENT) return false;
    this.contentBytes -= this.weigh(field) + this.weigh(dict.values[index]);
    if (this.encoding === 'listpack') dict.deleteInOrderAt(index);
    else dict.deleteAt(index);
    return true;
  }

  convertToTable(): void {
    if (this.encoding === 'hashtable') return;
    this.encoding = 'hashtable';
    this.contentBytes = 0;
    for (const bytes of [...this.fields, ...this.values]) this.contentBytes += this.weigh(bytes);
  }

  copy(): Hash {
    const copy = new Hash();
    copy.encoding = this.encoding;
    copy.dict = this.dict.copy();
    copy.contentBytes = this.contentBytes;
    return copy;
  }

  private weigh(bytes: Bytes): number {
    return this.encoding === 'listpack' ? listpackEntryBytes(bytes) : stringBytes(bytes.length);
  }
}
