import type { Bytes } from '../../sim/bytes.ts';
import type { ConfigValues } from '../config/directives.ts';
import { type Int64, parseInt64 } from '../protocol/numbers.ts';
import {
  allocated,
  listpackEntryBytes,
  listpackValueBytes,
  OBJECT_BYTES,
  stringBytes,
} from './allocation.ts';
import { ABSENT, Dict } from './dict.ts';
import { TableSize } from './table-size.ts';
import type { Container } from './value.ts';

export type SetEncoding = 'intset' | 'listpack' | 'hashtable';
export type SetLimits = Pick<
  ConfigValues,
  'set-max-intset-entries' | 'set-max-listpack-entries' | 'set-max-listpack-value'
>;

const INTSET_HEADER_BYTES = 8;
const MINUS = 45;

/** A set. As an intset it is in numeric order, and as a listpack in the order the members came. */
export class MemberSet implements Container {
  readonly type = 'set';
  /** Absent for an intset, which is searched by halving. */
  private dict: Dict<null> | undefined;
  private items: Bytes[];
  /** For an intset, the width of each integer, which never shrinks. Otherwise the members' total. */
  private contentBytes: number;
  table: TableSize | undefined;

  constructor(
    public encoding: SetEncoding = 'intset',
    expectedCount = 0,
  ) {
    this.table = encoding === 'hashtable' ? new TableSize(expectedCount) : undefined;
    this.dict = encoding === 'intset' ? undefined : new Dict();
    this.items = this.dict?.keys ?? [];
    this.contentBytes = encoding === 'intset' ? 2 : 0;
  }

  /** An empty set in the encoding that suits that many members like this one. */
  static suiting(member: Bytes, count: number, limits: SetLimits): MemberSet {
    if (count <= limits['set-max-intset-entries'] && parseInt64(member) !== undefined) return new MemberSet();
    return new MemberSet(count <= limits['set-max-listpack-entries'] ? 'listpack' : 'hashtable', count);
  }

  /** It starts in that encoding and converts as the members require. */
  static of(members: readonly Bytes[], encoding: SetEncoding, limits: SetLimits): MemberSet {
    const set = new MemberSet(encoding);
    for (const member of members) set.add(member, limits);
    return set;
  }

  get length(): number {
    return this.items.length;
  }

  get members(): readonly Bytes[] {
    return this.items;
  }

  get memoryBytes(): number {
    if (this.encoding === 'listpack') return listpackValueBytes(this.contentBytes);
    if (this.table) return this.table.valueBytes(this.length, this.contentBytes);
    return OBJECT_BYTES + allocated(INTSET_HEADER_BYTES + this.length * this.contentBytes);
  }

  get allocationCount(): number {
    return this.encoding === 'hashtable' ? this.length : 1;
  }

  has(member: Bytes): boolean {
    return this.indexOf(member) !== ABSENT;
  }

  /** Returns true when the member is new. */
  add(member: Bytes, limits: SetLimits): boolean {
    if (!this.dict) {
      const integer = parseInt64(member);
      if (integer !== undefined) return this.addInteger(member, integer, limits);
      const widest = Math.max(this.items[0]?.length ?? 0, this.items.at(-1)?.length ?? 0);
      this.convert(widest > limits['set-max-listpack-value'] ? 'hashtable' : 'listpack');
    }
    const dict = this.dict as Dict<null>;
    if (dict.has(member)) return false;
    dict.add(member, null);
    this.contentBytes += this.weigh(member);
    this.table?.afterWrite(dict.size);
    if (this.encoding === 'listpack') {
      const isTooLong = member.length > limits['set-max-listpack-value'];
      if (isTooLong || dict.size > limits['set-max-listpack-entries']) this.convert('hashtable');
    }
    return true;
  }

  delete(member: Bytes): boolean {
    const index = this.indexOf(member);
    if (index !== ABSENT) this.takeAt(index);
    return index !== ABSENT;
  }

  takeAt(index: number): Bytes {
    const { dict } = this;
    if (!dict) return this.items.splice(index, 1)[0];
    const member = this.items[index];
    this.contentBytes -= this.weigh(member);
    if (this.encoding === 'listpack') dict.deleteInOrderAt(index);
    else dict.deleteAt(index);
    this.table?.afterDelete(dict.size);
    return member;
  }

  /** Makes room, and leaves a small encoding ahead of time, when that many members are about to be added. */
  expect(count: number, limits: SetLimits): void {
    const most = limits[this.dict ? 'set-max-listpack-entries' : 'set-max-intset-entries'];
    if (this.encoding !== 'hashtable' && count > most) this.convert('hashtable', count);
    this.dict?.reserve(count);
  }

  copy(): MemberSet {
    const copy = new MemberSet(this.encoding, this.length);
    copy.dict = this.dict?.copy();
    copy.items = copy.dict?.keys ?? [...this.items];
    copy.contentBytes = this.contentBytes;
    return copy;
  }

  private indexOf(member: Bytes): number {
    if (this.dict) return this.dict.indexOf(member);
    const index = rankAmongIntegers(this.items, member);
    return index < this.items.length && this.items[index] === member ? index : ABSENT;
  }

  private addInteger(member: Bytes, integer: Int64, limits: SetLimits): boolean {
    const { items } = this;
    const index = rankAmongIntegers(items, member);
    if (index === items.length) items.push(member);
    else if (items[index] === member) return false;
    else items.splice(index, 0, member);
    this.contentBytes = Math.max(this.contentBytes, intsetWidthOf(integer));
    if (items.length > limits['set-max-intset-entries']) this.convert('hashtable');
    return true;
  }

  private convert(encoding: 'listpack' | 'hashtable', expectedCount = 0): void {
    if (encoding === 'hashtable') this.table = new TableSize(Math.max(expectedCount, this.length));
    this.encoding = encoding;
    this.contentBytes = this.items.reduce((total, member) => total + this.weigh(member), 0);
    if (this.dict) return;
    this.dict = new Dict();
    for (const member of this.items) this.dict.add(member, null);
    this.items = this.dict.keys;
  }

  private weigh(member: Bytes): number {
    return this.encoding === 'listpack' ? listpackEntryBytes(member) : stringBytes(member.length);
  }
}

/** The bytes that an intset needs for each integer if it is to hold this one. */
export function intsetWidthOf(integer: Int64): number {
  if (integer >= -(2 ** 15) && integer < 2 ** 15) return 2;
  return integer >= -(2 ** 31) && integer < 2 ** 31 ? 4 : 8;
}

/** How many of the sorted integers are below this one. */
function rankAmongIntegers(sorted: readonly Bytes[], digits: Bytes): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (isIntegerBelow(sorted[middle], digits)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Integers have one spelling each, so sign, length and digits order them exactly at any size. */
function isIntegerBelow(a: Bytes, b: Bytes): boolean {
  const isNegative = a.charCodeAt(0) === MINUS;
  if (isNegative !== (b.charCodeAt(0) === MINUS)) return isNegative;
  if (a.length !== b.length) return a.length < b.length !== isNegative;
  return isNegative ? a > b : a < b;
}
