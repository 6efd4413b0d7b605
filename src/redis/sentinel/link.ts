import type { Bytes } from '../../sim/bytes.ts';
import { Queue } from '../../sim/queue.ts';
import { Connection } from '../protocol/connection.ts';
import { type Reply, ReplyError } from '../protocol/reply.ts';
import { Cost } from '../server/cost.ts';
import type { Address } from './addresses.ts';
import type { Sentinel } from './sentinel.ts';

/** As a time, longer ago than any timeout. */
export const NEVER = -Infinity;

export type Request = readonly Bytes[];
export type OnReply = (reply: Reply) => void;

/**
 * The connections to one process, and how it has been answering. A data node has a second
 * connection, subscribed to hellos. A peer has one link however many masters it shares with us.
 */
export class Link {
  userCount = 1;
  commands: Connection | undefined;
  subscription: Connection | undefined;
  /** All its connections are dialled, if perhaps not yet answered. */
  isUp = false;
  dialledMs = NEVER;
  commandsDialledMs = NEVER;
  subscribedMs = NEVER;
  subscriptionHeardMs = NEVER;
  pingSentMs = NEVER;
  /** When the oldest PING without a good reply was sent. A new link owes one from the start. */
  owedSinceMs: number | undefined;
  /** The reply owed has outlasted a tick, so views have been told. */
  isLate = false;
  pingAnsweredMs = NEVER;
  pingAnsweredWellMs = NEVER;
  private unwritten: Request[] = [];
  private awaited = new Queue<OnReply | undefined>();

  constructor(private readonly sentinel: Sentinel) {
    this.startAfresh();
  }

  get pendingCount(): number {
    return this.awaited.length;
  }

  /** What down-after is counted from, if it is running. */
  get silentSinceMs(): number | undefined {
    return this.owedSinceMs ?? (this.isUp ? undefined : this.pingAnsweredWellMs);
  }

  startAfresh(): void {
    this.close();
    this.pingSentMs = NEVER;
    this.owedSinceMs = this.pingAnsweredMs = this.pingAnsweredWellMs = this.sentinel.nowMs;
  }

  dialCommands({ ip, port }: Address, purpose: string): void {
    const { sentinel } = this;
    this.commandsDialledMs = sentinel.nowMs;
    this.commands = new Connection(sentinel.server.host, ip, port, purpose, {
      onOpen: () => sentinel.noteChange(),
      onClose: (reason) => {
        if (reason === 'closed' || reason === 'reset') sentinel.noteChange();
        this.closeCommands();
      },
    });
  }

  /** The last request is the SUBSCRIBE. If that is refused, as for a wrong password, it hangs up. */
  subscribe({ ip, port }: Address, requests: Request[], onMessage: OnReply): void {
    const { sentinel } = this;
    const hear = (reply: Reply | undefined): void => {
      if (reply === undefined) return;
      this.wake();
      this.subscriptionHeardMs = sentinel.nowMs;
      if (reply instanceof ReplyError && this.subscription?.pendingCount === 0) this.closeSubscription();
      else onMessage(reply);
    };
    this.subscribedMs = sentinel.nowMs;
    this.subscription = new Connection(sentinel.server.host, ip, port, 'sentinel-pubsub', {
      onPush: hear,
      onClose: () => this.closeSubscription(),
    });
    this.subscription.sendAll(requests, hear);
  }

  /** A turn's requests leave together when it ends, and so after any save that it made. */
  send(request: Request, onReply?: OnReply): void {
    if (!this.commands) return;
    if (this.unwritten.push(request) === 1) this.sentinel.writeLater(this);
    this.awaited.push(onReply);
  }

  write(): void {
    if (this.unwritten.length === 0) return;
    this.sentinel.server.host.work(Cost.write);
    this.commands?.sendAll(this.unwritten, this.receive);
    this.unwritten = [];
  }

  closeCommands(): void {
    if (this.commands?.socket.isOpen) this.sentinel.noteChange();
    this.commands?.close();
    this.commands = undefined;
    this.isUp = false;
    this.unwritten = [];
    this.awaited = new Queue();
  }

  closeSubscription(): void {
    this.subscription?.close();
    this.subscription = undefined;
    this.isUp = false;
  }

  close(): void {
    this.closeCommands();
    this.closeSubscription();
  }

  release(): void {
    if (--this.userCount === 0) this.close();
  }

  private readonly receive = (reply: Reply | undefined): void => {
    if (reply === undefined) return;
    this.wake();
    this.awaited.shift()?.(reply);
  };

  private wake(): void {
    const { server } = this.sentinel;
    server.host.work(Cost.read);
    server.readClock();
  }
}
