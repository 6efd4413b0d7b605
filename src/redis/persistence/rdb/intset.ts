import type { Bytes } from '../../../sim/bytes.ts';
import { parseInt64 } from '../../protocol/numbers.ts';
import { intsetWidthOf } from '../../store/member-set.ts';
import { ByteReader } from './byte-reader.ts';
import { ByteWriter } from './byte-writer.ts';
import { RdbError } from './format.ts';

/** The width of each integer, their count, and the integers in ascending order. */
export function packIntset(members: readonly Bytes[]): Bytes {
  const integers = members.map((member) => parseInt64(member) ?? 0);
  const width = Math.max(intsetWidthOf(integers[0]), intsetWidthOf(integers[integers.length - 1]));
  const writer = new ByteWriter();
  writer.littleEndian(width, 4);
  writer.littleEndian(integers.length, 4);
  for (const integer of integers) writer.littleEndian(integer, width);
  return writer.toBytes();
}

function corrupt(): RdbError {
  return new RdbError('Intset integrity check failed.');
}

export function unpackIntset(bytes: Bytes): Bytes[] {
  const reader = new ByteReader(bytes, corrupt);
  const width = reader.unsigned(4);
  const count = reader.unsigned(4);
  if (![2, 4, 8].includes(width) || count === 0 || count * width !== bytes.length - reader.position)
    throw corrupt();
  return Array.from({ length: count }, () => reader.digits(width));
}
