import { connect, type Socket } from 'node:net';
import { LOOPBACK } from '../../sim/addresses.ts';
import type { Bytes } from '../../sim/bytes.ts';
import { encodeCommand } from '../../redis/protocol/encode.ts';
import { type PlainReply, toPlain } from '../../redis/protocol/plain.ts';
import { ReplyParser } from '../../redis/protocol/reply-parser.ts';
import { Push } from '../../redis/protocol/reply.ts';

/** A connection to a real server. Its failures are worded as the lab's operator words them. */
export class RealConnection {
  private readonly socket: Socket;
  private readonly parser = new ReplyParser();
  private readonly waiting: ((reply: PlainReply) => void)[] = [];
  private problem: string;

  constructor(port: number) {
    this.problem = `Could not connect to Redis at ${LOOPBACK}:${port}: Connection refused`;
    this.socket = connect({ host: LOOPBACK, port, noDelay: true })
      .setEncoding('latin1')
      .on('connect', () => (this.problem = 'Server closed the connection'))
      .on('data', (bytes: Bytes) => this.read(bytes))
      .on('error', () => {})
      .on('close', () => this.waiting.splice(0).forEach((onReply) => onReply({ error: this.problem })))
      .unref();
  }

  get isClosed(): boolean {
    return this.socket.destroyed;
  }

  get isWaiting(): boolean {
    return this.waiting.length > 0;
  }

  send(args: readonly Bytes[], onReply: (reply: PlainReply) => void): void {
    this.waiting.push(onReply);
    this.socket.write(encodeCommand(args), 'latin1');
  }

  drop(problem: string): void {
    this.problem = problem;
    this.socket.destroy();
  }

  private read(bytes: Bytes): void {
    this.parser.feed(bytes);
    for (let reply = this.parser.next(); reply !== undefined; reply = this.parser.next()) {
      if (!(reply instanceof Push)) this.waiting.shift()?.(toPlain(reply));
    }
  }
}
