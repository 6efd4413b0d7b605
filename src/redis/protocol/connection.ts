import type { Bytes } from '../../sim/bytes.ts';
import type { CloseReason, Host, Socket, SocketHandler } from '../../sim/host.ts';
import { Queue } from '../../sim/queue.ts';
import { encodeCommand } from './encode.ts';
import { ReplyParser } from './reply-parser.ts';
import { Push, type Reply } from './reply.ts';

/** Gets undefined when the peer went away first. After our own `close` it is never called. */
export type ReplyCallback = (reply: Reply | undefined) => void;

export interface ConnectionEvents {
  onOpen?(): void;
  /** Comes before the callbacks of unanswered commands. */
  onClose?(reason: CloseReason): void;
  /** A push, or a reply that no command waits for, as after SUBSCRIBE or MONITOR. */
  onPush?(reply: Reply): void;
}

/** The calling side of a RESP connection: commands go out, and replies come back in order. */
export class Connection implements SocketHandler {
  readonly socket: Socket;
  isClosed = false;
  private readonly parser = new ReplyParser();
  private readonly waiting = new Queue<ReplyCallback>();
  private takesPush: WeakSet<ReplyCallback> | undefined;

  constructor(
    host: Host,
    address: string,
    port: number,
    purpose: string,
    private readonly events: ConnectionEvents = {},
  ) {
    this.socket = host.connect(address, port, purpose, this);
  }

  get pendingCount(): number {
    return this.waiting.length;
  }

  send(args: readonly Bytes[], onReply: ReplyCallback): void {
    this.waiting.push(onReply);
    this.socket.send(encodeCommand(args));
  }

  /** For SUBSCRIBE and its kin, which RESP3 confirms by a push in place of a reply. */
  sendForPush(args: readonly Bytes[], onReply: ReplyCallback): void {
    (this.takesPush ??= new WeakSet()).add(onReply);
    this.send(args, onReply);
  }

  /** Sends them in one write. The callback gets each reply in turn. */
  sendAll(commands: readonly (readonly Bytes[])[], onReply: ReplyCallback): void {
    let bytes = '';
    for (const command of commands) {
      this.waiting.push(onReply);
      bytes += encodeCommand(command);
    }
    this.socket.send(bytes);
  }

  close(): void {
    this.isClosed = true;
    this.socket.close();
  }

  onOpen(): void {
    this.events.onOpen?.();
  }

  onData(bytes: Bytes): void {
    this.parser.feed(bytes);
    for (let reply = this.parser.next(); reply !== undefined; reply = this.parser.next()) {
      const isUnasked = reply instanceof Push && !this.takesPush?.has(this.waiting.peek() as ReplyCallback);
      const onReply = isUnasked ? undefined : this.waiting.shift();
      if (onReply) onReply(reply);
      else this.events.onPush?.(reply);
      if (this.isClosed) return;
    }
    if (this.parser.isBroken) this.onClose('reset');
  }

  onClose(reason: CloseReason): void {
    this.close();
    this.events.onClose?.(reason);
    while (this.waiting.length > 0) this.waiting.shift()?.(undefined);
  }
}
