import type { Bytes } from '../../sim/bytes.ts';
import { RdbError } from '../persistence/rdb/format.ts';
import type { RdbReader } from '../persistence/rdb/reader.ts';
import type { RdbWriter } from '../persistence/rdb/writer.ts';
import { type Int64, parseInt64, toUint64 } from '../protocol/numbers.ts';
import { type ElementForm, floatElement, formOf, LONGEST_SHORT_STRING } from '../store/array-element.ts';
import { type ArrayIndex, distanceBetween, LAST_INDEX, plus } from '../store/array-index.ts';
import type { ArrayLimits } from '../store/array-slice.ts';
import { SparseArray } from '../store/sparse-array.ts';
import { inBatches } from './batches.ts';
import type { ValueTypeSpec } from './table.ts';

const RDB_CODE = 28;
/** By their number in an RDB. */
const FORMS: readonly ElementForm[] = ['string', 'integer', 'float', 'shortString'];
/** Redis hashes every empty index, for ever if need be. Past this many we hash how many there are. */
const MOST_DIGESTED_HOLES = 100_000;
const HOLE = '(null)';

export const arrayType: ValueTypeSpec<SparseArray> = {
  name: 'array',
  rdbReaders: { [RDB_CODE]: readArray },
  rdbCode: () => RDB_CODE,
  writeRdb: writeArray,
  asCommands(key, array) {
    const words: Bytes[] = [];
    array.scan(
      0,
      LAST_INDEX,
      (element, start, offset) => void words.push(String(plus(start, offset)), element),
    );
    const seek = array.cursor === 0 ? [] : [['ARSEEK', key, String(array.cursor)]];
    return [...inBatches('ARMSET', key, words, 1), ...seek];
  },
  digestCode: 7,
  addToDigest(digest, array) {
    let [next, holesLeft]: [ArrayIndex, number] = [0, MOST_DIGESTED_HOLES];
    array.scan(0, LAST_INDEX, (element, start, offset) => {
      const index = plus(start, offset);
      const holes = distanceBetween(index, next);
      if (holes > holesLeft) digest.chain(HOLE, String(index));
      else for (let left = holes; left > 0; left--, holesLeft--) digest.chain(HOLE);
      digest.chain(element);
      next = plus(index, 1);
    });
  },
  preview(array, { mostElements, show }) {
    const lines: string[] = [];
    array.scan(
      0,
      LAST_INDEX,
      (element, start, offset) => lines.push(`${plus(start, offset)}: ${show(element)}`) >= mostElements,
    );
    return lines;
  },
};

/** The count, whether anything was inserted and at which index, and then each element with its index and form. */
function writeArray(writer: RdbWriter, array: SparseArray): void {
  writer.length(array.length);
  writer.length(Number(array.cursor !== 0));
  if (array.cursor !== 0) writer.length(plus(array.cursor, -1));
  array.scan(0, LAST_INDEX, (element, start, offset) => {
    const form = formOf(element);
    writer.length(plus(start, offset));
    writer.length(FORMS.indexOf(form));
    if (form === 'integer') writer.littleEndian(parseInt64(element) as Int64, 8);
    else if (form === 'float') writer.double(Number(element));
    else writer.string(element);
  });
}

function readArray(reader: RdbReader, limits: ArrayLimits): SparseArray {
  const array = new SparseArray(limits['array-slice-size']);
  const count = reader.length();
  const hasCursor = reader.length();
  if (count === 0 || hasCursor > 1) throw new RdbError('Invalid array header');
  if (hasCursor) array.cursor = plus(readIndex(reader), 1);
  for (let left = count; left > 0; left--) array.set(readIndex(reader), readElement(reader), limits);
  return array;
}

function readIndex(reader: RdbReader): ArrayIndex {
  const length = reader.exactLength();
  if (typeof length === 'number' && length >= 0) return length;
  const index = BigInt.asUintN(64, BigInt(length));
  if (index > LAST_INDEX) throw new RdbError('Invalid array index');
  return toUint64(index);
}

function readElement(reader: RdbReader): Bytes {
  const form = FORMS.at(reader.length());
  if (form === 'integer') return String(reader.signed64());
  if (form === 'float') return floatElement(reader.double());
  const element = form && reader.string();
  if (element === undefined || (form === 'shortString' && element.length > LONGEST_SHORT_STRING))
    throw new RdbError('Invalid array element');
  return element;
}
