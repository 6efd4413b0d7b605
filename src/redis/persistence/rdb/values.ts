import type { Bytes } from '../../../sim/bytes.ts';
import type { ConfigValues } from '../../config/directives.ts';
import { isEmptied, type Value } from '../../store/value.ts';
import type { ValueTypeTable } from '../../value-types/table.ts';
import { RdbError, ValueCode } from './format.ts';
import type { RdbReader } from './reader.ts';
import type { RdbWriter } from './writer.ts';

/** Undefined for an empty collection, which old versions of Redis could save. */
export function readValue(
  reader: RdbReader,
  code: number,
  types: ValueTypeTable,
  config: ConfigValues,
): Value | undefined {
  const read = types.readerOf(code);
  if (!read) throw new RdbError(whyUnreadable(reader, code));
  const value = read(reader, config);
  return typeof value !== 'string' && isEmptied(value) ? undefined : value;
}

/** The value's code, the key if there is one, and the value. */
export function writeValue(writer: RdbWriter, value: Value, types: ValueTypeTable, key?: Bytes): void {
  const type = types.of(value);
  writer.byte(type.rdbCode(value));
  if (key !== undefined) writer.string(key);
  type.writeRdb(writer, value);
}

function whyUnreadable(reader: RdbReader, code: number): string {
  if (code === ValueCode.earlyModule) return 'Pre-release module format not supported';
  if (code !== ValueCode.module) return `Unknown RDB encoding type ${code}`;
  return `The RDB file contains module data I can't load: no matching module type '${reader.moduleName()}'`;
}
