import type { ConfigValues } from '../../config/directives.ts';
import type { Value } from '../../store/value.ts';
import { RdbError, ValueCode } from './format.ts';
import type { RdbReader } from './reader.ts';

/** Undefined for an empty collection, which old versions of Redis could save. */
export function readValue(reader: RdbReader, code: number, _config: ConfigValues): Value | undefined {
  if (code === ValueCode.string) return reader.string();
  throw new RdbError(`Unknown RDB encoding type ${code}`);
}

const NAME_ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** A module's id is nine letters of six bits, and a version. */
export function moduleName(reader: RdbReader): string {
  const id = BigInt(reader.exactLength());
  return Array.from({ length: 9 }, (_, at) => NAME_ALPHABET[Number((id >> BigInt(58 - 6 * at)) & 63n)]).join(
    '',
  );
}
