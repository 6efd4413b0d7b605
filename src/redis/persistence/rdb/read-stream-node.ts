import type { Bytes } from '../../../sim/bytes.ts';
import { type Int64, parseInt64, toUint64, type Uint64 } from '../../protocol/numbers.ts';
import { StreamId } from '../../store/stream-id.ts';
import { StreamNode } from '../../store/stream-node.ts';
import { EntryFlag, RdbError } from './format.ts';

function corrupt(): RdbError {
  return new RdbError('Stream listpack integrity check failed.');
}

class Elements {
  position = 0;

  constructor(private readonly all: readonly Bytes[]) {}

  get isAtEnd(): boolean {
    return this.position === this.all.length;
  }

  take(count: number): Bytes[] {
    return this.all.slice(this.skip(count), this.position);
  }

  /** Each name, and then its value. */
  takeValuesOf(names: readonly Bytes[]): Bytes[] {
    const start = this.skip(names.length);
    // An array that is pushed to keeps room for 16 more.
    const fields = new Array<Bytes>(2 * names.length);
    for (let index = 0; index < names.length; index++) {
      fields[2 * index] = names[index];
      fields[2 * index + 1] = this.all[start + index];
    }
    return fields;
  }

  integer(): Int64 {
    const value = parseInt64(this.all[this.position++] ?? '');
    if (value === undefined) throw corrupt();
    return value;
  }

  count(): number {
    return Number(this.integer());
  }

  /** Returns where the skipped elements began. */
  private skip(count: number): number {
    if (count < 0 || count > this.all.length - this.position) throw corrupt();
    this.position += count;
    return this.position - count;
  }
}

export function readStreamNode(base: StreamId, listpack: readonly Bytes[]): StreamNode {
  const elements = new Elements(listpack);
  const [liveCount, deletedCount] = [elements.count(), elements.count()];
  const node = new StreamNode(base, elements.take(elements.count()));
  if (elements.count() !== 0) throw corrupt();
  while (!elements.isAtEnd) readEntry(elements, node);
  if (node.entries.length !== liveCount || node.addedCount !== liveCount + deletedCount) throw corrupt();
  return node;
}

function readEntry(elements: Elements, node: StreamNode): void {
  const start = elements.position;
  const flags = elements.count();
  const id = new StreamId(sum(node.id.ms, elements.integer()), sum(node.id.seq, elements.integer()));
  const fields =
    flags & EntryFlag.sameNames ? elements.takeValuesOf(node.names) : elements.take(elements.count() * 2);
  const isInOrder = node.addedCount === 0 ? !id.isBefore(node.id) : node.lastId.isBefore(id);
  if (elements.position - start !== elements.count() || !isInOrder || fields.length === 0) throw corrupt();
  // A deleted entry still takes its room in the node.
  node.append({ id, fields });
  if (flags & EntryFlag.deleted) node.entries.pop();
}

function sum(base: Uint64, difference: Int64): Uint64 {
  const value = typeof base === 'number' && typeof difference === 'number' ? base + difference : -1;
  if (value >= 0 && Number.isSafeInteger(value)) return value;
  return toUint64(BigInt.asUintN(64, BigInt(base) + BigInt(difference)));
}
