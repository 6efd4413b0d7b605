import type { Bytes } from '../../../sim/bytes.ts';
import { slotOf } from '../../../sharding/slots.ts';
import { includes } from '../../../redis/cluster/slots/ranges.ts';
import { Config } from '../../../redis/config/config.ts';
import {
  HEADER_BYTES,
  headerOf,
  LAST_SHARED,
  Opcode,
  RdbError,
} from '../../../redis/persistence/rdb/format.ts';
import { REDIS_SIGNATURE } from '../../../redis/persistence/rdb/dialect.ts';
import { SnapshotReader } from '../../../redis/persistence/rdb/read-snapshot.ts';
import { RdbWriter } from '../../../redis/persistence/rdb/writer.ts';
import { profileOf } from '../../../redis/profiles/engines.ts';
import type { Profile } from '../../../redis/profiles/profile.ts';
import type { Words } from '../words.ts';
import { baseOf, folderOf, type SourceFile } from './files.ts';
import type { Findings, Instance } from './instance.ts';
import { IMPORT_LIMITS } from './limits.ts';
import { dataFileOf } from './node-files.ts';
import { FIX, refusal, WHY } from './reasons.ts';
import type { Status } from './report.ts';

const DEFAULT_DATABASES = 16;

/** One key as it stands in the file, with its expiry. */
interface Entry {
  database: number;
  key: Bytes;
  bytes: Bytes;
  /** That of its file, if only some engines can read such a file. */
  laterHeader: Bytes | undefined;
}

export interface StartingData {
  /** An RDB file in base64. */
  byMaster: Map<Instance, string>;
  /** When the newest dump was taken. Keys would have expired by any later time. */
  savedAtSeconds: number;
}

/** In a cluster each key goes to the owner of its slot; otherwise a dump goes to the shard whose folder it is in. */
export function startingDataOf(
  servers: readonly Instance[],
  { files, options, report }: Findings,
): StartingData {
  const masters = servers.filter(({ upstream, isSpare }) => !upstream && !isSpare);
  const held = new Map(masters.map((master) => [master, new Map<string, Entry>()]));
  let [roomBytes, savedAtSeconds] = [IMPORT_LIMITS.dataBytes as number, 0];
  for (const file of files.ofKind('rdb')) {
    const note = (status: Status, why: Words): void =>
      report.add(status, { file: file.name }, baseOf(file.path), why);
    const home = servers.find(({ folders }) =>
      folders.some((folder) => [file.path, folderOf(file.path).slice(0, -1)].includes(folder)),
    );
    const dump = readDump(file, profileOf((home?.root ?? masters.at(0))?.engine));
    if (dump instanceof RdbError) {
      // A project's folder may hold what earlier runs have left behind.
      const isLeftOver = !options.includeData && !file.isNamed && servers.some(({ container }) => container);
      if (!isLeftOver) note('refused', refusal(dump.explanation ?? dump.message, FIX.rdb));
      else if (home && dataFileOf(home) === baseOf(file.path)) note('unknown', WHY.unreadDump);
      else note('notModelled', WHY.unusedFile);
      continue;
    }
    if (!options.includeData) {
      note('assumed', WHY.dataLeftOut);
      continue;
    }
    let [keyCount, isCut] = [0, dump.isCut];
    for (const entry of dump.entries) {
      const owner = masters[0]?.slots
        ? masters.find(({ slots = [] }) => includes(slots, slotOf(entry.key)))
        : (home?.root ?? masters[0]);
      const entries = owner && held.get(owner);
      const id = `${entry.database} ${entry.key}`;
      if (
        !entries ||
        entry.database >=
          (owner.slots ? 1 : Number(owner.flags.databases ?? owner.config.databases ?? DEFAULT_DATABASES))
      ) {
        note('notModelled', WHY.otherDatabase);
        continue;
      }
      if (!entries.has(id)) {
        if ((isCut = entry.bytes.length > roomBytes)) break;
        roomBytes -= entry.bytes.length;
        entries.set(id, entry);
      }
      keyCount++;
    }
    savedAtSeconds = Math.max(savedAtSeconds, dump.savedAtSeconds);
    note('used', WHY.data(keyCount));
    if (isCut || dump.isCut) note('warning', WHY.dataCut);
    if (dump.hasLibraries) note('notModelled', WHY.library);
  }
  const filled = [...held].filter(([, entries]) => entries.size > 0);
  return {
    savedAtSeconds,
    byMaster: new Map(filled.map(([master, entries]) => [master, btoa(rdbOf([...entries.values()]))])),
  };
}

interface Dump {
  entries: Entry[];
  savedAtSeconds: number;
  hasLibraries: boolean;
  /** Only its start was read. */
  isCut: boolean;
}

function readDump({ text }: SourceFile, profile: Profile): Dump | RdbError {
  const dump: Dump = {
    entries: [],
    savedAtSeconds: 0,
    hasLibraries: false,
    isCut: text.length > IMPORT_LIMITS.fileBytes,
  };
  let [database, start] = [0, 0];
  const { values } = new Config(profile.directives);
  const reader: SnapshotReader = new SnapshotReader(text, profile, values, {
    onAux: (field, value) => field === 'ctime' && (dump.savedAtSeconds = Number(value) || 0),
    onLibrary: () => (dump.hasLibraries = true),
    onDatabase: (index) => (database = index),
    onKey: (key) =>
      dump.entries.push({
        database,
        key,
        bytes: text.slice(start, reader.position),
        laterHeader: reader.version > LAST_SHARED.version ? text.slice(0, HEADER_BYTES) : undefined,
      }),
  });
  const precedesKey = new Set<number>([Opcode.expiryMs, Opcode.expirySeconds, Opcode.idle, Opcode.frequency]);
  try {
    reader.readHeader();
    for (let code: number = Opcode.end; ;) {
      if (!precedesKey.has(code)) start = reader.position;
      code = text.charCodeAt(reader.position);
      if (!reader.readRecord()) break;
    }
    reader.readChecksum();
  } catch (error) {
    if (!(error instanceof RdbError)) throw error;
    return dump.isCut && error.message.startsWith('Unexpected EOF') ? dump : error;
  }
  return dump;
}

function rdbOf(entries: readonly Entry[]): Bytes {
  const writer = new RdbWriter();
  writer.bytes(
    entries.find(({ laterHeader }) => laterHeader)?.laterHeader ??
      headerOf(REDIS_SIGNATURE, LAST_SHARED.version),
  );
  for (const [index, { database, bytes }] of entries.entries()) {
    if (database !== entries[index - 1]?.database) {
      writer.byte(Opcode.select);
      writer.length(database);
    }
    writer.bytes(bytes);
  }
  writer.byte(Opcode.end);
  return writer.sealed(true);
}
