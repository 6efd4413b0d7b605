import type { Bytes } from '../../sim/bytes.ts';
import { int64Argument, integerArgument } from '../commands/arguments.ts';
import type { CommandSpec } from '../commands/command.ts';
import { SYNTAX_ERROR } from '../commands/errors.ts';
import { key } from '../commands/key-specs.ts';
import { hasPassed } from '../commands/keys/deadlines.ts';
import { addInt64, type Int64 } from '../protocol/numbers.ts';
import { OK, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { NEVER } from '../store/value.ts';
import { PersistenceCost } from './cost.ts';
import { dumpValue, readDumpedValue } from './rdb/payload.ts';
import { KeyDetails } from './rdb/read-snapshot.ts';
import { restoredUsage } from './restored-usage.ts';

class RestoreOptions extends KeyDetails {
  replaces = false;
  isAbsolute = false;
}

function dump(client: Client, args: Bytes[]): Reply {
  const entry = client.db.read(args[1]);
  if (!entry) return null;
  client.work(entry.memoryBytes * PersistenceCost.dataByte);
  return dumpValue(client.server, entry.value);
}

function restore(client: Client, args: Bytes[]): Reply {
  const { db, server } = client;
  const options = parseOptions(args);
  const existing = db.write(args[1]);
  if (existing && !options.replaces) throw new ReplyError('BUSYKEY Target key name already exists.');
  const expiresAtMs = expiryOf(args[2], options.isAbsolute ? 0 : server.nowMs);
  // A value can be far larger than its payload, so reading stops as soon as it shows that there is no room.
  const value = readDumpedValue(server, args[3], (bytes, count) =>
    server.capacity.require(client, bytes, count),
  );
  server.capacity.requireFor(client, value);

  if (expiresAtMs !== NEVER && hasPassed(client, expiresAtMs)) {
    if (!existing) return OK;
    db.delete(existing);
    client.replicateAs([server.config.values['lazyfree-lazy-server-del'] ? 'UNLINK' : 'DEL', args[1]]);
    return OK;
  }
  if (existing) db.remove(existing);
  const entry = db.add(args[1], value);
  entry.usage = restoredUsage(server.usage, options);
  db.setExpiry(entry, expiresAtMs);
  db.changed(entry, 'generic', 'restore');
  if (existing) db.notifyOverwritten(entry, existing.value);
  client.work(entry.memoryBytes * PersistenceCost.dataByte);
  if (expiresAtMs !== NEVER && !options.isAbsolute)
    client.replicateAs([...args.with(2, String(expiresAtMs)), 'ABSTTL']);
  return OK;
}

function expiryOf(arg: Bytes, fromMs: number): Int64 {
  const ttlMs = int64Argument(arg);
  if (ttlMs < 0) throw new ReplyError('ERR Invalid TTL value, must be >= 0');
  // In Redis a sum that overflows lies in the past, and the next expiry cycle takes the key.
  return ttlMs === 0 ? NEVER : (addInt64(ttlMs, fromMs) ?? 0);
}

function parseOptions(args: Bytes[]): RestoreOptions {
  const options = new RestoreOptions();
  for (let index = 4; index < args.length; index++) {
    const word = args[index].toLowerCase();
    const hasValue = index + 1 < args.length;
    if (word === 'replace') {
      options.replaces = true;
    } else if (word === 'absttl') {
      options.isAbsolute = true;
    } else if (word === 'idletime' && hasValue && options.frequency === undefined) {
      options.idleSeconds = integerArgument(args[++index]);
      if (options.idleSeconds < 0) throw new ReplyError('ERR Invalid IDLETIME value, must be >= 0');
    } else if (word === 'freq' && hasValue && options.idleSeconds === undefined) {
      options.frequency = integerArgument(args[++index]);
      if (options.frequency < 0 || options.frequency > 255) {
        throw new ReplyError('ERR Invalid FREQ value, must be >= 0 and <= 255');
      }
    } else {
      throw SYNTAX_ERROR;
    }
  }
  return options;
}

export const DUMP: CommandSpec = {
  name: 'dump',
  arity: 2,
  flags: 'readonly',
  categories: 'keyspace',
  keys: [key(1, 'RO access')],
  tips: 'nondeterministic_output',
  syntax: 'key',
  summary: 'Gives a value in RDB form, for RESTORE.',
  run: dump,
};

export const RESTORE: CommandSpec = {
  name: 'restore',
  arity: -4,
  flags: 'write denyoom',
  categories: 'keyspace dangerous',
  keys: [key(1, 'OW update')],
  syntax: 'key ttl serialized-value [REPLACE] [ABSTTL] [IDLETIME seconds] [FREQ frequency]',
  summary: 'Makes a key from what DUMP gave.',
  run: restore,
};

export const RESTORE_ASKING: CommandSpec = {
  ...RESTORE,
  name: 'restore-asking',
  flags: 'write denyoom asking',
  summary: 'RESTORE into a slot that is being imported, as MIGRATE sends it.',
};
