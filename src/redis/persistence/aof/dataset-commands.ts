import type { Bytes } from '../../../sim/bytes.ts';
import { encodeCommand } from '../../protocol/encode.ts';
import type { Server } from '../../server/server.ts';
import { NEVER } from '../../store/value.ts';
import { Libraries } from '../libraries.ts';
import { timestampLine } from './appender.ts';

/** An AOF base without the RDB preamble: the commands that would build the dataset. */
export function datasetAsCommands(server: Server): Bytes {
  const pieces = server.config.values['aof-timestamp-enabled'] ? [timestampLine(server)] : [];
  const add = (args: Bytes[]): number => pieces.push(encodeCommand(args));
  for (const source of server.part(Libraries).sources) add(['FUNCTION', 'LOAD', source]);
  for (const db of server.databases) {
    if (db.size > 0) add(['SELECT', String(db.index)]);
    for (const { key, value, expiresAtMs } of db.keyspace.entries.values) {
      for (const args of server.profile.valueTypes.of(value).asCommands(key, value)) add(args);
      if (expiresAtMs !== NEVER) add(['PEXPIREAT', key, String(expiresAtMs)]);
    }
  }
  return pieces.join('');
}
