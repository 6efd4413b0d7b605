import type { Bytes } from '../../sim/bytes.ts';
import { isArray, Push, type Reply, ReplyError } from '../../redis/protocol/reply.ts';
import type { Redirect } from '../library/redirect.ts';
import { labelOf } from '../library/request.ts';

/** What redis-cli remembers of a connection, to show in its prompt. */
export class ConnectionState {
  database = 0;
  isInTransaction = false;
  isMonitoring = false;
  /** Sharded channels are counted apart from the others. */
  private subscriptions = { plain: 0, sharded: 0 };
  /** A SELECT that is queued takes effect at EXEC. */
  private queuedDatabase: number | undefined;

  get isSubscribed(): boolean {
    return this.subscriptions.plain + this.subscriptions.sharded > 0;
  }

  promptAt(label: string): string {
    const database = this.database ? `[${this.database}]` : '';
    return `${label}${database}${this.isInTransaction ? '(TX)' : ''}${this.isSubscribed ? '(subscribed mode)' : ''}> `;
  }

  note(args: readonly Bytes[], reply: Reply): void {
    const name = args[0].toLowerCase();
    const hasFailed = reply instanceof ReplyError;
    if (name === 'exec' || name === 'discard') {
      if (name === 'exec' && isArray(reply)) this.database = this.queuedDatabase ?? this.database;
      this.isInTransaction = false;
      this.queuedDatabase = undefined;
    }
    if (hasFailed) return;
    if (name === 'multi') this.isInTransaction = true;
    else if (name === 'monitor') this.isMonitoring = true;
    else if (name === 'reset') Object.assign(this, new ConnectionState());
    else if (name === 'select') this[this.isInTransaction ? 'queuedDatabase' : 'database'] = Number(args[1]);
    else if (name.endsWith('subscribe')) this.notePush(reply);
  }

  notePush(reply: Reply): void {
    const [kind, , count] = reply instanceof Push ? reply.items : isArray(reply) ? reply : [];
    if (typeof kind !== 'string' || typeof count !== 'number' || !kind.endsWith('subscribe')) return;
    this.subscriptions[/^s(un)?subscribe/.test(kind) ? 'sharded' : 'plain'] = count;
  }
}

/** Two nodes that each name the other would otherwise be asked for ever. */
export const MOST_REDIRECTS = 16;

export function redirectNotice({ slot, address }: Redirect): string {
  return `-> Redirected to slot [${slot}] located at ${labelOf(address)}`;
}
