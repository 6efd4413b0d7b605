import type { Bytes } from '../../../sim/bytes.ts';
import { encodeCommand } from '../../protocol/encode.ts';
import type { Server } from '../../server/server.ts';
import { bytesOf, isString, MutableString } from '../../store/mutable-string.ts';
import { type Entry, NEVER } from '../../store/value.ts';
import { collectionFormats } from '../collection-formats.ts';
import { Libraries } from '../libraries.ts';
import { timestampLine } from './appender.ts';

/** An AOF base without the RDB preamble: the commands that would build the dataset. */
export function datasetAsCommands(server: Server): Bytes {
  const pieces = server.config.values['aof-timestamp-enabled'] ? [timestampLine(server)] : [];
  const add = (args: Bytes[]): number => pieces.push(encodeCommand(args));
  for (const source of server.part(Libraries).sources) add(['FUNCTION', 'LOAD', source]);
  for (const db of server.databases) {
    if (db.size > 0) add(['SELECT', String(db.index)]);
    for (const entry of db.keyspace.entries.values) {
      for (const args of commandsFor(entry)) add(args);
      if (entry.expiresAtMs !== NEVER) add(['PEXPIREAT', entry.key, String(entry.expiresAtMs)]);
    }
  }
  return pieces.join('');
}

function commandsFor({ key, value }: Entry): Bytes[][] {
  // The last piece comes first, so that the string is made at its full length.
  if (value instanceof MutableString && value.isPiecemeal)
    return Array.from(value.pieces(), ([offset, bytes]) => [
      'SETRANGE',
      key,
      String(offset),
      bytes,
    ]).reverse();
  return isString(value) ? [['SET', key, bytesOf(value)]] : collectionFormats.asCommands(key, value);
}
