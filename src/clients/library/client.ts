import type { Bytes } from '../../sim/bytes.ts';
import type { Host, Timer } from '../../sim/host.ts';
import { Queue } from '../../sim/queue.ts';
import { MILLISECOND, SECOND } from '../../sim/time.ts';
import { type Reply, ReplyError } from '../../redis/protocol/reply.ts';
import { BacklogShare } from './backlog.ts';
import type { Directory } from './directory.ts';
import { Pool, type PoolOwner, type PoolSettings } from './pool.ts';
import { type Redirect, redirectOf } from './redirect.ts';
import { type Address, labelOf, type Outcome, Request } from './request.ts';
import { Waits } from './waits.ts';

export interface ClientSettings extends PoolSettings {
  /** Further attempts after one that surely had no effect. Redirects do not count. */
  retries: number;
  readFrom: 'master' | 'replicas';
  /** When it looks the servers up again: after an error, also on Sentinel's word, or never. */
  refresh: 'on-error' | 'subscribe' | 'never';
}

const RETRY_DELAY_NS = 50 * MILLISECOND;
const REFRESH_GAP_NS = 100 * MILLISECOND;
/** No error tells of a replica that has joined or come back, so a client that reads from them asks this often. */
const REPLICA_SEARCH_NS = SECOND;
const MOST_REDIRECTS = 5;
const NO_ROUTE = new ReplyError('No server is known for this key');
/** The command did not run, and another server or a later moment may take it. */
const PASSING_ERRORS = new Set(['READONLY', 'LOADING', 'CLUSTERDOWN', 'TRYAGAIN', 'MASTERDOWN', 'BUSY']);

/** What an application links against: pooled connections, routing, timeouts and retries. */
export class RedisClient implements PoolOwner {
  readonly backlog: BacklogShare;
  readonly waits: Waits;
  private readonly pools = new Map<string, Pool>();
  private readonly poolByAddress = new WeakMap<Address, Pool>();
  private readonly toRetry = new Queue<Request>();
  private readonly retryTimer: Timer;
  private readonly refreshGap: Timer;
  private isRefreshing = false;
  private refreshedNs = 0;
  private readCount = 0;

  constructor(
    private readonly host: Host,
    private readonly directory: Directory,
    private readonly settings: ClientSettings,
  ) {
    this.backlog = new BacklogShare(host);
    this.waits = host.shared(Waits);
    this.retryTimer = host.timer(() => this.retryDue());
    this.refreshGap = host.timer(() => (this.isRefreshing = false));
    this.refresh();
    if (settings.refresh === 'subscribe') {
      directory.subscribe?.(() => this.pools.forEach((pool) => pool.closeIdle()));
    }
  }

  send(args: readonly Bytes[], key: Bytes, isWrite: boolean, onDone: (request: Request) => void): void {
    this.backlog.addRequests(1);
    this.attempt(new Request(args, key, isWrite, this.host.nowNs(), onDone));
  }

  onReply(request: Request, reply: Reply): void {
    this.waits.ended.emit(request);
    if (!(reply instanceof ReplyError)) return this.finish(request, 'ok', reply);
    const redirect = redirectOf(reply, request.address as Address);
    if (redirect && request.redirects++ < MOST_REDIRECTS) {
      this.follow(request, redirect);
    } else if (PASSING_ERRORS.has(reply.code)) {
      this.refreshIfAllowed();
      this.retry(request, reply);
    } else {
      this.finish(request, 'failed', reply);
    }
  }

  onTrouble(request: Request, trouble: ReplyError, wasSent: boolean): void {
    this.waits.ended.emit(request);
    this.refreshIfAllowed();
    // A write that was sent could be applied twice, and a caller who timed out has waited enough.
    if (wasSent && request.isWrite) this.finish(request, 'unknown', trouble);
    else if (request.deadlineNs <= this.host.nowNs()) this.finish(request, 'failed', trouble);
    else this.retry(request, trouble);
  }

  private attempt(request: Request): void {
    request.attempts++;
    request.isAsking = false;
    const shard = this.directory.shardOf(request.key);
    if (!shard) {
      this.refresh();
      return this.retry(request, NO_ROUTE);
    }
    const { replicas } = shard;
    const wantsReplica = this.settings.readFrom === 'replicas' && !request.isWrite;
    const usesReplica = wantsReplica && replicas.length > 0;
    if (wantsReplica && (!usesReplica || this.host.nowNs() - this.refreshedNs > REPLICA_SEARCH_NS))
      this.refreshIfAllowed();
    this.poolFor(usesReplica ? replicas[this.readCount++ % replicas.length] : shard.master).submit(request);
  }

  private follow(request: Request, { code, slot, address }: Redirect): void {
    request.isAsking = code === 'ASK';
    if (code === 'MOVED') {
      this.directory.noteMoved?.(slot, address);
      this.refreshIfAllowed();
    }
    this.poolFor(address).submit(request);
  }

  private retry(request: Request, error: ReplyError): void {
    if (request.attempts > this.settings.retries) return this.finish(request, 'failed', error);
    request.deadlineNs = this.host.nowNs() + RETRY_DELAY_NS;
    this.toRetry.push(request);
    if (!this.retryTimer.isRunning) this.retryTimer.start(RETRY_DELAY_NS);
  }

  private retryDue(): void {
    const nowNs = this.host.nowNs();
    for (let next = this.toRetry.peek(); next; next = this.toRetry.peek()) {
      if (next.deadlineNs > nowNs) return this.retryTimer.start(next.deadlineNs - nowNs);
      this.attempt(this.toRetry.shift() as Request);
    }
  }

  private finish(request: Request, outcome: Outcome, reply: Reply): void {
    this.backlog.addRequests(-1);
    request.outcome = outcome;
    request.reply = reply;
    request.onDone(request);
  }

  private refreshIfAllowed(): void {
    if (this.settings.refresh !== 'never') this.refresh();
  }

  private refresh(): void {
    if (this.isRefreshing) return;
    this.isRefreshing = true;
    this.refreshedNs = this.host.nowNs();
    this.directory.refresh(() => this.refreshGap.start(REFRESH_GAP_NS));
  }

  private poolFor(address: Address): Pool {
    let pool = this.poolByAddress.get(address);
    if (pool) return pool;
    const name = labelOf(address);
    pool = this.pools.get(name) ?? new Pool(this.host, address, this.settings, this);
    this.pools.set(name, pool);
    this.poolByAddress.set(address, pool);
    return pool;
  }
}
