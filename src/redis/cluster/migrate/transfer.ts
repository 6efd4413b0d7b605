import { assert } from '../../../sim/assert.ts';
import type { Bytes } from '../../../sim/bytes.ts';
import type { Timer } from '../../../sim/host.ts';
import { msToNs } from '../../../sim/time.ts';
import { dumpValue } from '../../persistence/rdb/payload.ts';
import { OK, type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import { POSTPONED } from '../../server/gates.ts';
import { type Entry, NEVER } from '../../store/value.ts';
import { type Target, Targets } from './targets.ts';

export interface TransferOptions {
  host: Bytes;
  port: number;
  dbIndex: number;
  /** For each step, not for the whole. */
  timeoutMs: number;
  keepsKeys: boolean;
  replaces: boolean;
  credentials: Bytes[] | undefined;
}

/**
 * One MIGRATE. The thread blocks on the target's replies, so no client sees a key in both places or
 * in neither, and a slow target silences this server too. A key goes once the target has confirmed it.
 */
export class Transfer {
  private readonly timer: Timer;
  private readonly replies: Reply[] = [];
  /** Clients that became runnable in the turn that started the transfer. */
  private readonly held: Client[] = [];
  private openedTarget: Target | undefined;
  /** AUTH and SELECT come before the keys. */
  private preambleLength = 0;
  private mayRetry = true;

  constructor(
    private readonly client: Client,
    private readonly entries: readonly Entry[],
    private readonly options: TransferOptions,
  ) {
    this.timer = client.server.host.timer(() => this.finish(this.abandon()));
  }

  start(): void {
    const { server } = this.client;
    const { host, port, dbIndex, credentials, timeoutMs } = this.options;
    const target = (this.openedTarget = server.part(Targets).open(host, port));
    const preamble = [
      ...(credentials ? [['AUTH', ...credentials]] : []),
      ...(target.dbIndex === dbIndex ? [] : [['SELECT', `${dbIndex}`]]),
    ];
    this.preambleLength = preamble.length;
    this.replies.length = 0;
    target.connection.sendAll(
      [...preamble, ...this.entries.map((entry) => this.restoring(entry))],
      (reply) => {
        if (target === this.target && this.timer.isRunning) this.onReply(reply);
      },
    );
    this.timer.start(msToNs(timeoutMs));
    server.host.blockOn([target.connection.socket, this.timer]);
    server.gates.set('migrating', (client) => {
      this.held.push(client);
      return POSTPONED;
    });
  }

  private get target(): Target {
    assert(this.openedTarget, 'a transfer is started before it can end');
    return this.openedTarget;
  }

  private restoring({ key, value, expiresAtMs }: Entry): Bytes[] {
    const { client } = this;
    const { server } = client;
    const ttlMs = expiresAtMs === NEVER ? 0 : BigInt(expiresAtMs) - BigInt(server.nowMs) || 1;
    const payload = dumpValue(server, value);
    client.work(
      Cost.write + payload.length * Cost.byte + (typeof value === 'string' ? 0 : value.length * Cost.element),
    );
    const name = server.mode === 'cluster' ? 'RESTORE-ASKING' : 'RESTORE';
    return [name, key, `${ttlMs}`, payload, ...(this.options.replaces ? ['REPLACE'] : [])];
  }

  private onReply(reply: Reply | undefined): void {
    if (reply !== undefined) {
      this.timer.start(msToNs(this.options.timeoutMs));
      if (this.replies.push(reply) === this.preambleLength + this.entries.length) this.finish(OK);
    } else if (
      this.mayRetry &&
      this.target.state === 'accepted' &&
      this.replies.length <= this.preambleLength
    ) {
      // A kept connection may have died unnoticed.
      this.mayRetry = false;
      this.start();
    } else {
      this.finish(this.abandon());
    }
  }

  private abandon(): ReplyError {
    const { target } = this;
    this.client.server.part(Targets).close(target);
    if (target.state === 'unanswered')
      return new ReplyError('IOERR error or timeout connecting to the client');
    // Redis notices a refusal only when it first writes.
    const step = target.state === 'refused' || target.connection.socket.roomBytes < 0 ? 'writing' : 'reading';
    return new ReplyError(`IOERR error or timeout ${step} to target instance`);
  }

  private finish(outcome: Reply): void {
    const { client, replies } = this;
    const { server } = client;
    const refusal = replies.find((reply) => reply instanceof ReplyError);
    this.timer.stop();
    this.target.dbIndex = refusal ? undefined : this.options.dbIndex;
    server.readClock();
    if (!this.options.keepsKeys && !(refusal && replies.indexOf(refusal) < this.preambleLength))
      this.deleteConfirmed();
    server.gates.set('migrating', undefined);
    server.host.unblock();
    client.answer(
      refusal ? new ReplyError(`ERR Target instance replied with error: ${refusal.message}`) : outcome,
    );
    for (const other of this.held) other.resume();
  }

  private deleteConfirmed(): void {
    const { db, server } = this.client;
    const replies = this.replies.slice(this.preambleLength);
    const moved = new Set(
      this.entries.filter((_, index) => index < replies.length && !(replies[index] instanceof ReplyError)),
    );
    for (const entry of moved) db.delete(entry);
    if (moved.size > 0) server.propagation.add(db.index, ['DEL', ...Array.from(moved, ({ key }) => key)]);
  }
}
