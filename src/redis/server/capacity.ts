import { ABORT_STATUS, type LabLimitEvent } from '../../sim/host.ts';
import { ReplyError } from '../protocol/reply.ts';
import type { Value } from '../store/value.ts';
import type { Client } from './client.ts';
import type { Server } from './server.ts';

const MB = 2 ** 20;

/** What the real machine underneath can hold. Bytes are those of the memory model. */
export const CAPACITY = {
  /** In one piece: an argument, or what one command reads of a value. */
  stringBytes: 256 * MB,
  /** A value that is edited in place. It is what Redis allows by default. */
  editedStringBytes: 512 * MB,
  /** In a longer value, the zeros that pad it are kept track of and take no real memory. */
  unpaddedStringBytes: 16 * MB,
  /** A snapshot has to fit one JavaScript string. */
  serverBytes: 384 * MB,
  labBytes: 1024 * MB,
  /** However small, each takes about 200 bytes of real heap. */
  labKeysAndElements: 8_000_000,
  /** A reply is built whole. These bound the ones that can be far larger than the data. */
  replyItems: 10_000_000,
  repeatedPicks: 1_000_000,
  /** The product of two strings' lengths. It is what Redis allows by default. */
  lcsCells: 2 ** 27,
  unsentBytes: 1024 * MB,
  databases: 10_000,
  /** What one script may leave for replicas and the AOF, which get nothing until it ends. */
  scriptEffectBytes: 256 * MB,
} as const;

/** Padding takes only addresses, and a little room in snapshots. */
const SHARE_OF_PADDING = 1 / 8;
/** A keyspace is looked at again when it has changed by this much. */
const RECHECK_BYTES = 128 * 1024;
/** Replicas follow their master a little past the point at which it starts to refuse. */
const LOADING_ALLOWANCE = 1.25;

export const refusal = (limit: string): ReplyError =>
  new ReplyError(`OOM command not allowed: Redscope holds ${limit}`);
const SERVER_FULL = refusal(`${CAPACITY.serverBytes / MB} MB of data on one server`);
const LAB_LIMIT = `${CAPACITY.labBytes / MB} MB of data and ${CAPACITY.labKeysAndElements} keys and elements on all servers together`;
const LAB_FULL = refusal(LAB_LIMIT);
export const TOO_LONG_TO_READ = new ReplyError(
  `ERR Redscope reads at most ${CAPACITY.stringBytes / MB} MB of a string at once: use GETRANGE for a part`,
);
export const TOO_MANY_ITEMS = refusal(`${CAPACITY.replyItems} items in one result`);
export const TOO_MANY_EFFECTS = refusal(`${CAPACITY.scriptEffectBytes / MB} MB of one script's writes`);

export function stringTooLong(longestBytes: number): ReplyError {
  return new ReplyError(`ERR string exceeds maximum allowed size (${longestBytes / MB} MB in Redscope)`);
}

/** What that much data counts towards the limits, when some of it is padding. */
export function countedBytes(bytes: number, blankBytes: number): number {
  return bytes - blankBytes * (1 - SHARE_OF_PADDING);
}

/** The running servers, which all draw on one real heap. */
class Tenants {
  readonly servers = new Set<Server>();

  /** Above 1 when they would be over a limit with that much more. */
  fullness(addedBytes = 0, addedCount = 0): number {
    let [bytes, count] = [addedBytes, addedCount];
    for (const { databases } of this.servers) {
      for (const { keyspace } of databases) {
        bytes += countedBytes(keyspace.entryBytes, keyspace.blankBytes);
        count += keyspace.entries.size + keyspace.elementCount;
      }
    }
    return Math.max(bytes / CAPACITY.labBytes, count / CAPACITY.labKeysAndElements);
  }
}

/** Refuses growth before the page or the program runs out of memory, whatever `maxmemory` says. */
export class Capacity {
  private readonly tenants: Tenants;

  constructor(private readonly server: Server) {
    this.tenants = server.host.shared(Tenants);
    this.tenants.servers.add(server);
    server.host.onEnded(() => this.tenants.servers.delete(server));
  }

  /** Loading and a master's stream cannot be refused, so they end as Redis does when memory runs out. Returns true if it has. */
  abortIfExhausted(): boolean {
    if (this.tenants.fullness() <= LOADING_ALLOWANCE) return false;
    const event: LabLimitEvent = { type: 'labLimitReached', limit: `Redscope holds ${LAB_LIMIT}` };
    this.server.warn(`Out Of Memory loading the dataset: ${event.limit}`);
    this.server.host.report(event);
    this.server.exit(ABORT_STATUS);
    return true;
  }

  /** Throws unless there is room to store the value once more. */
  requireFor(client: Client, value: Value): void {
    if (typeof value === 'string') return this.require(client, value.length);
    const bytes = countedBytes(value.memoryBytes, value.blankBytes ?? 0);
    this.require(client, bytes, value.type === 'string' ? 0 : value.length);
  }

  /** Throws unless there is room. A command that can add far more than its own size says how much. */
  require({ db: { keyspace }, isObeyed, args }: Client, addedBytes = 0, addedCount = 0): void {
    // One large write reaches every replica before any of them has grown.
    if (isObeyed) for (const { length } of args) addedBytes += length;
    const bytes = countedBytes(keyspace.entryBytes, keyspace.blankBytes);
    if (Math.abs(bytes - keyspace.checkedBytes) + addedBytes < RECHECK_BYTES) return;
    if (isObeyed) {
      keyspace.checkedBytes = bytes;
      return void this.abortIfExhausted();
    }
    const { databases, memory } = this.server;
    const blankBytes = databases.reduce((total, db) => total + db.keyspace.blankBytes, 0);
    if (countedBytes(memory.keyBytes, blankBytes) + addedBytes > CAPACITY.serverBytes) throw SERVER_FULL;
    if (this.tenants.fullness(addedBytes, addedCount) > 1) throw LAB_FULL;
    keyspace.checkedBytes = bytes;
  }
}
