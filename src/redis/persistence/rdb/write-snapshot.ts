import type { Bytes } from '../../../sim/bytes.ts';
import type { Server } from '../../server/server.ts';
import type { Database } from '../../store/database.ts';
import { NEVER } from '../../store/value.ts';
import { Libraries } from '../libraries.ts';
import { headerOf, Opcode, type ReplicationInfo } from './format.ts';
import { Compressor } from './lzf.ts';
import { writeValue } from './values.ts';
import { RdbWriter } from './writer.ts';

/** A replica can ask for less than everything. */
export type Contents = 'all' | 'functions' | 'nothing';

export interface SnapshotOptions {
  readonly contents?: Contents;
  readonly replication?: ReplicationInfo;
  readonly isAofBase?: boolean;
}

export function writerFor(server: Server): RdbWriter {
  return new RdbWriter(server.config.values.rdbcompression ? server.host.shared(Compressor) : undefined);
}

export function writeLibraries(writer: RdbWriter, sources: readonly Bytes[]): void {
  for (const source of sources) {
    writer.byte(Opcode.library);
    writer.string(source);
  }
}

/** The dataset as an RDB file. */
export function writeSnapshot(server: Server, options: SnapshotOptions): Bytes {
  const { contents = 'all' } = options;
  const writer = writerFor(server);
  writer.bytes(headerOf(server.profile.rdbVersion));
  for (const [name, value] of Object.entries(auxFields(server, options))) {
    writer.byte(Opcode.aux);
    writer.string(name);
    writer.string(String(value));
  }
  if (contents !== 'nothing') writeLibraries(writer, server.part(Libraries).sources);
  if (contents === 'all')
    for (const db of server.databases) if (db.size > 0) writeDatabase(writer, server, db);
  writer.byte(Opcode.end);
  return writer.sealed(server.config.values.rdbchecksum);
}

function auxFields(
  server: Server,
  { replication, isAofBase }: SnapshotOptions,
): Record<string, Bytes | number> {
  return {
    'redis-ver': server.profile.version,
    'redis-bits': 64,
    ctime: Math.floor(server.host.wallMs() / 1000),
    'used-mem': server.memory.usedBytes,
    ...(replication && {
      'repl-stream-db': replication.dbIndex,
      'repl-id': replication.id,
      'repl-offset': replication.offset,
    }),
    'aof-base': isAofBase ? 1 : 0,
  };
}

function writeDatabase(
  writer: RdbWriter,
  { config, profile, usage }: Server,
  { index, keyspace }: Database,
): void {
  const savesIdleTime = config.values['maxmemory-policy'].endsWith('lru');
  writer.byte(Opcode.select);
  writer.length(index);
  writer.byte(Opcode.sizeHint);
  writer.length(keyspace.entries.size);
  writer.length(keyspace.expiring.size);
  for (const entry of keyspace.entries.values) {
    if (entry.expiresAtMs !== NEVER) {
      writer.byte(Opcode.expiryMs);
      writer.littleEndian(entry.expiresAtMs, 8);
    }
    if (savesIdleTime) {
      writer.byte(Opcode.idle);
      writer.length(usage.idleSeconds(entry));
    } else if (usage.countsFrequency) {
      writer.byte(Opcode.frequency);
      writer.byte(usage.frequency(entry));
    }
    writeValue(writer, entry.value, profile.valueTypes, entry.key);
  }
}
