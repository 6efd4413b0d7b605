import type { Bytes } from '../../../sim/bytes.ts';
import type { ConfigValues } from '../../config/directives.ts';
import { isString } from '../../store/mutable-string.ts';
import type { Value } from '../../store/value.ts';
import { collectionFormats } from '../collection-formats.ts';
import { ValueCode } from './format.ts';
import type { RdbReader } from './reader.ts';
import type { RdbWriter } from './writer.ts';

/** Undefined for an empty collection, which old versions of Redis could save. */
export function readValue(reader: RdbReader, code: number, config: ConfigValues): Value | undefined {
  if (code === ValueCode.string) return reader.stringValue();
  const value = collectionFormats.read(reader, code, config);
  return value.length > 0 || value.type === 'stream' ? value : undefined;
}

/** The value's code, the key if there is one, and the value. */
export function writeValue(writer: RdbWriter, value: Value, key?: Bytes): void {
  writer.byte(isString(value) ? ValueCode.string : collectionFormats.codeOf(value));
  if (key !== undefined) writer.string(key);
  if (isString(value)) writer.stringValue(value);
  else collectionFormats.write(writer, value);
}
