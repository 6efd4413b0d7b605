import { ABORT_STATUS } from '../../sim/host.ts';
import { ReplyError } from '../protocol/reply.ts';
import type { Client } from './client.ts';
import type { Server } from './server.ts';

const MB = 2 ** 20;

/** What the real machine underneath can hold. Bytes are those of the memory model. */
export const CAPACITY = {
  stringBytes: 256 * MB,
  /** A snapshot has to fit one JavaScript string. */
  serverBytes: 384 * MB,
  labBytes: 1024 * MB,
  /** However small, each takes about 200 bytes of real heap. */
  labKeysAndElements: 8_000_000,
  /** A reply is built whole. This bounds those that can be far larger than the data. */
  replyItems: 10_000_000,
  unsentBytes: 1024 * MB,
  databases: 10_000,
  /** What one script may leave for replicas and the AOF, which get nothing until it ends. */
  scriptEffectBytes: 128 * MB,
} as const;

/** A keyspace is looked at again when it has changed by this much. */
const RECHECK_BYTES = 128 * 1024;
/** Replicas follow their master a little past the point at which it starts to refuse. */
const LOADING_ALLOWANCE = 1.25;

const refusal = (limit: string): ReplyError =>
  new ReplyError(`OOM command not allowed: Redscope holds ${limit}`);
const SERVER_FULL = refusal(`${CAPACITY.serverBytes / MB} MB of data on one server`);
const LAB_LIMIT = `${CAPACITY.labBytes / MB} MB of data and ${CAPACITY.labKeysAndElements} keys and elements on all servers together`;
const LAB_FULL = refusal(LAB_LIMIT);
export const STRING_TOO_LONG = new ReplyError(
  `ERR string exceeds maximum allowed size (${CAPACITY.stringBytes / MB} MB in Redscope)`,
);
export const TOO_MANY_ITEMS = refusal(`${CAPACITY.replyItems} items in one result`);
export const TOO_MANY_EFFECTS = refusal(`${CAPACITY.scriptEffectBytes / MB} MB of one script's writes`);

/** The running servers, which all draw on one real heap. */
class Tenants {
  readonly servers = new Set<Server>();

  /** Above 1 when they would be over a limit with that much more. */
  fullness(addedBytes = 0, addedCount = 0): number {
    let [bytes, count] = [addedBytes, addedCount];
    for (const { databases } of this.servers) {
      for (const { keyspace } of databases) {
        bytes += keyspace.entryBytes;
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

  /** Loading cannot be refused, so it ends as Redis does when memory runs out. Returns true if it has. */
  abortIfExhausted(): boolean {
    if (this.tenants.fullness() <= LOADING_ALLOWANCE) return false;
    this.server.warn(`Out Of Memory loading the dataset: Redscope holds ${LAB_LIMIT}`);
    this.server.exit(ABORT_STATUS);
    return true;
  }

  /** Throws unless there is room. A command that can add far more than its own size says how much. */
  require({ db: { keyspace }, isObeyed }: Client, addedBytes = 0, addedCount = 0): void {
    if (isObeyed) return;
    if (Math.abs(keyspace.entryBytes - keyspace.checkedBytes) + addedBytes < RECHECK_BYTES) return;
    if (this.server.memory.keyBytes + addedBytes > CAPACITY.serverBytes) throw SERVER_FULL;
    if (this.tenants.fullness(addedBytes, addedCount) > 1) throw LAB_FULL;
    keyspace.checkedBytes = keyspace.entryBytes;
  }
}
