import type { Bytes } from '../../../sim/bytes.ts';
import type { ConfigValues } from '../../config/directives.ts';
import type { Value } from '../../store/value.ts';
import { ValueCode } from './format.ts';
import type { RdbWriter } from './writer.ts';

/** The value's code, the key if there is one, and the value. */
export function writeValue(writer: RdbWriter, value: Value, _config: ConfigValues, key?: Bytes): void {
  if (typeof value !== 'string') throw new Error(`No RDB form for a ${value.type}`);
  writer.byte(ValueCode.string);
  if (key !== undefined) writer.string(key);
  writer.string(value);
}
