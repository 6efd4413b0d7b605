import { ValueCode } from '../persistence/rdb/format.ts';
import { bytesOf, type StringValue } from '../store/mutable-string.ts';
import type { ValueTypeSpec } from './table.ts';

export const stringType: ValueTypeSpec<StringValue> = {
  name: 'string',
  rdbReaders: { [ValueCode.string]: (reader) => reader.stringValue() },
  rdbCode: () => ValueCode.string,
  writeRdb: (writer, value) => writer.stringValue(value),
  asCommands(key, value) {
    if (typeof value === 'string' || !value.isPiecemeal) return [['SET', key, bytesOf(value)]];
    // The last piece comes first, so that the string is made at its full length.
    return Array.from(value.pieces(), ([offset, bytes]) => [
      'SETRANGE',
      key,
      String(offset),
      bytes,
    ]).reverse();
  },
  digestCode: 0,
  addToDigest: (digest, value) => digest.chain(bytesOf(value)),
  preview: (value, { mostBytes, show }) => [show(value.slice(0, Math.min(value.length, mostBytes + 1)))],
};
