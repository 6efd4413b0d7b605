// A database is slow and finite. It serves so many connections at once, and the rest queue. It does
// not notice that a caller has hung up until it has the answer. Each waiting query holds memory.

import type { Bytes } from '../../sim/bytes.ts';
import type { Host, Socket, SocketHandler } from '../../sim/host.ts';
import { Queue } from '../../sim/queue.ts';
import { encodeReply } from '../../redis/protocol/encode.ts';
import { ReplyParser } from '../../redis/protocol/reply-parser.ts';
import type { Reply } from '../../redis/protocol/reply.ts';
import { report } from '../events.ts';
import { type Catalogue, HOT_ID } from './catalogue.ts';
import { Cores } from './cores.ts';

export const DATABASE_PORT = 5432;
/** What a shell reports of a process that the kernel killed. */
const OUT_OF_MEMORY_STATUS = 137;
/** Reading rows in order costs this share of looking each one up. */
const RANGE_ROW_SHARE = 0.002;

export interface DatabaseSettings {
  cores: number;
  /** Served at once. */
  connections: number;
  /** The waiting queries that its memory holds. */
  queue: number;
  queryNs: number;
  hotQueryNs: number;
}

export interface DatabaseTally {
  /** A query is `wasted` if it is answered after its caller has gone. */
  readonly counts: Record<'queries' | 'hotQueries' | 'wasted' | 'collapses', number>;
  longestQueue: number;
}

/** `SELECT id`, `SELECT first last` or `UPDATE id`. */
interface Query {
  socket: Socket;
  isUpdate: boolean;
  id: number;
  lastId: number | undefined;
}

export class Database implements SocketHandler {
  /** Of the queries that run or wait, those whose caller has gone. */
  abandonedCount = 0;
  private readonly waiting = new Queue<Query>();
  private readonly cores: Cores<Query>;
  private readonly unanswered = new Set<Socket>();
  private readonly parser = new ReplyParser();
  private trouble: 'none' | 'queueing' | 'wasting' = 'none';

  constructor(
    private readonly host: Host,
    private readonly settings: DatabaseSettings,
    private readonly catalogue: Catalogue,
    private readonly tally: DatabaseTally,
  ) {
    this.cores = new Cores(host, settings.cores, (query) => this.finish(query));
    host.listen(DATABASE_PORT, () => this);
    report(host, { type: 'databaseReady' });
  }

  get runningCount(): number {
    return this.cores.jobCount;
  }

  get waitingCount(): number {
    return this.waiting.length;
  }

  /** A pool sends each query in one write, and one at a time. */
  onData(bytes: Bytes, socket: Socket): void {
    this.parser.feed(bytes);
    const [verb, id, lastId] = this.parser.next() as Bytes[];
    const query = {
      socket,
      isUpdate: verb === 'UPDATE',
      id: Number(id),
      lastId: lastId ? Number(lastId) : undefined,
    };
    this.tally.counts.queries++;
    if (query.id === HOT_ID && !query.isUpdate) this.tally.counts.hotQueries++;
    this.unanswered.add(socket);
    if (this.runningCount < this.settings.connections) this.start(query);
    else if (this.waiting.length < this.settings.queue) this.enqueue(query);
    else this.collapse();
  }

  onClose(_: unknown, socket: Socket): void {
    if (this.unanswered.delete(socket)) this.abandonedCount++;
  }

  private enqueue(query: Query): void {
    this.waiting.push(query);
    this.tally.longestQueue = Math.max(this.tally.longestQueue, this.waiting.length);
    if (this.trouble !== 'none' || this.waiting.length < this.settings.connections) return;
    this.trouble = 'queueing';
    report(this.host, { type: 'databaseQueueing', connections: this.settings.connections });
  }

  private start(query: Query): void {
    const { queryNs, hotQueryNs } = this.settings;
    const { id, lastId = id, isUpdate } = query;
    const workNs =
      (id === HOT_ID && !isUpdate ? hotQueryNs : queryNs) + (lastId - id) * queryNs * RANGE_ROW_SHARE;
    this.cores.start(query, this.host.durationOf(workNs));
  }

  private finish(query: Query): void {
    const reply = this.execute(query);
    if (this.unanswered.delete(query.socket)) query.socket.send(encodeReply(reply, 2));
    else this.noteWaste();
    const next = this.waiting.shift();
    if (next) return this.start(next);
    if (this.trouble === 'none' || this.runningCount > this.settings.cores) return;
    this.trouble = 'none';
    report(this.host, { type: 'databaseDrained' });
  }

  private execute({ id, lastId, isUpdate }: Query): Reply {
    const { catalogue } = this;
    if (lastId === undefined) return isUpdate ? catalogue.update(id) : catalogue.versionOf(id);
    return Array.from({ length: lastId - id + 1 }, (_, offset) => catalogue.versionOf(id + offset));
  }

  private noteWaste(): void {
    this.abandonedCount--;
    this.tally.counts.wasted++;
    if (this.trouble === 'wasting') return;
    this.trouble = 'wasting';
    report(this.host, { type: 'databaseWasting' });
  }

  private collapse(): void {
    this.tally.counts.collapses++;
    report(this.host, { type: 'databaseCollapsed', waitingCount: this.waiting.length });
    this.host.exit(OUT_OF_MEMORY_STATUS);
  }
}
