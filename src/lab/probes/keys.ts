import { inNaturalOrder } from '../../shared/natural-order.ts';
import { type Bytes, fromText, toText } from '../../sim/bytes.ts';
import { BlockedClients } from '../../redis/blocking/blocked-clients.ts';
import { encodingOf } from '../../redis/commands/keys/object.ts';
import { memoryUsageOf } from '../../redis/eviction/memory-command.ts';
import type { Profile } from '../../redis/profiles/profile.ts';
import { matchesGlob } from '../../redis/protocol/glob.ts';
import { quote } from '../../redis/protocol/quoting.ts';
import { PubSub } from '../../redis/pubsub/pubsub.ts';
import type { Server } from '../../redis/server/server.ts';
import { type Entry, NEVER, type Value, type ValueType } from '../../redis/store/value.ts';
import type { Run } from '../run.ts';
import type { ProbeContext } from './probe.ts';

export interface KeysQuery {
  node: string;
  /** A Redis pattern; plain text matches anywhere in the name. */
  pattern: string;
  /** The `id` of the row whose value is wanted. */
  opened: string | undefined;
}

type Ttls = (number | undefined)[] | undefined;

export interface KeyRow {
  id: string;
  db: number;
  /** Its slot is still arriving, or has left, so the server does not serve it. */
  isHidden?: boolean;
  name: string;
  type: ValueType;
  encoding: string;
  length: number;
  /** Below zero once it has expired and is not yet deleted. */
  ttlMs: number | undefined;
  memoryBytes: number;
  /** The first few elements of its value. A string has one. */
  glimpse: string[];
  /** How long each of those has left, if any of its elements will expire. */
  elementTtlsMs: Ttls;
}

/** Clients that wait to be sent something: by a channel, or from a key that they are blocked on. */
export interface Audience {
  kind: 'channel' | 'blocked';
  name: string;
  clientCount: number;
}

export interface KeysAnswer {
  isUp: boolean;
  keyCount: number;
  rows: KeyRow[];
  /** The first few. */
  audiences: Audience[];
  /** The search stopped before it had seen every key. */
  isPartial: boolean;
  /** The start of the opened key's value. */
  lines: string[] | undefined;
  lineTtlsMs?: Ttls;
}

const MOST_ROWS = 100;
const MOST_AUDIENCES = 6;
const MOST_SEARCHED = 50_000;
const MOST_ELEMENTS = 40;
const LONGEST_SHOWN = 400;
const GLIMPSE = { elements: 6, bytes: 40 };

/** Reads the store directly, so it touches no LRU clock and expires nothing. */
export const keysProbe = {
  fromRun(run: Run, _: ProbeContext, { node: name, pattern, opened }: KeysQuery): KeysAnswer {
    const node = run.world.nodes.get(name);
    const server = node?.isUp ? node.server : undefined;
    const glob = fromText(/[*?[]/.test(pattern) ? pattern : `*${pattern}*`);
    const answer: KeysAnswer = {
      isUp: server !== undefined,
      keyCount: 0,
      rows: [],
      audiences: [],
      isPartial: false,
      lines: undefined,
    };
    if (!server) return answer;
    for (const audience of audiencesOf(server)) if (answer.audiences.push(audience) === MOST_AUDIENCES) break;
    for (const { index: db, keyspace } of server.databases) {
      const entries = keyspace.entries.values;
      let searched = 0;
      for (
        ;
        searched < Math.min(entries.length, MOST_SEARCHED) && answer.rows.length < MOST_ROWS;
        searched++
      ) {
        const entry = entries[searched];
        if (pattern !== '' && !matchesGlob(glob, entry.key)) continue;
        const row = rowOf(entry, db, server.host.wallMs(), server.profile);
        if (server.hiddenKeys?.has(entry.key)) row.isHidden = true;
        if (row.id === opened) {
          answer.lines = linesOf(entry.value, server.profile);
          answer.lineTtlsMs = ttlsOf(entry.value, server.profile, MOST_ELEMENTS, server.host.wallMs());
        }
        answer.rows.push(row);
      }
      answer.keyCount += entries.length;
      answer.isPartial ||= searched < entries.length;
    }
    answer.rows.sort((a, b) => a.db - b.db || inNaturalOrder(a.name, b.name));
    return answer;
  },
};

function* audiencesOf(server: Server): Generator<Audience> {
  for (const [key, clientCount] of server.existingPart(BlockedClients)?.awaitedKeys() ?? [])
    yield { kind: 'blocked', name: readable(key, GLIMPSE.bytes), clientCount };
  for (const [channel, clients] of server.existingPart(PubSub)?.channels.byName ?? [])
    yield { kind: 'channel', name: readable(channel, GLIMPSE.bytes), clientCount: clients.size };
}

function rowOf(entry: Entry, db: number, wallMs: number, profile: Profile): KeyRow {
  const { key, type, value, expiresAtMs } = entry;
  const ttlMs = expiresAtMs === NEVER ? undefined : Number(expiresAtMs) - wallMs;
  const id = `${db} ${key.slice(0, LONGEST_SHOWN)}`;
  return {
    id,
    db,
    name: readable(key),
    type,
    encoding: encodingOf(entry, profile),
    length: value.length,
    ttlMs,
    memoryBytes: memoryUsageOf(entry),
    glimpse: glimpseOf(value, profile),
    elementTtlsMs: ttlsOf(value, profile, GLIMPSE.elements, wallMs),
  };
}

function ttlsOf(value: Value, { valueTypes }: Profile, count: number, wallMs: number): Ttls {
  const deadlines = valueTypes.of(value).deadlinesOf?.(value, count);
  return deadlines?.map((atMs) => (atMs === NEVER ? undefined : Number(atMs) - wallMs));
}

/** As text if it is text, and otherwise as redis-cli would escape it. */
export function readable(bytes: Bytes, mostBytes = LONGEST_SHOWN): string {
  const head = bytes.slice(0, mostBytes);
  const text = toText(head);
  return (
    (/^$|[\0-\x1f\x7f]|\ufffd(?!$)/.test(text) ? quote(head) : text) + (bytes.length > head.length ? '…' : '')
  );
}

export function glimpseOf(value: Value, profile: Profile): string[] {
  return linesOf(value, profile, GLIMPSE.elements, GLIMPSE.bytes);
}

function linesOf(
  value: Value,
  profile: Profile,
  mostElements = MOST_ELEMENTS,
  mostBytes = LONGEST_SHOWN,
): string[] {
  const options = { mostElements, mostBytes, show: (bytes: Bytes) => readable(bytes, mostBytes) };
  return profile.valueTypes.of(value).preview(value, options);
}
