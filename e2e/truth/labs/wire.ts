import type { Endpoint } from '../../../src/sim/endpoint.ts';
import { Signal } from '../../../src/sim/signal.ts';
import { nsToMs } from '../../../src/sim/time.ts';
import { type PlainReply, toPlain } from '../../../src/redis/protocol/plain.ts';
import { ReplyParser } from '../../../src/redis/protocol/reply-parser.ts';
import type { Run } from '../../../src/lab/run.ts';

export interface WireCommand {
  args: string[];
  /** The two ends of its connection. */
  client: Endpoint;
  server: Endpoint;
}

/** Reads the commands and replies that cross the network, as a packet capture would. */
export class Wire {
  readonly sent = new Signal<WireCommand>();
  readonly delivered = new Signal<WireCommand>();
  /** The server has put its reply on the wire, at that time. */
  readonly answered = new Signal<WireCommand, PlainReply, number>();
  private readonly connections = new WeakMap<Endpoint, Connection>();

  /** It follows the connections of clients to the members that `isWatched` names. */
  constructor({ world, scheduler }: Run, isWatched: (member: string) => boolean) {
    const { network } = world.simulation;
    network.sent.on(({ from, payload }) => {
      const to = from.peer as Endpoint;
      if (typeof payload !== 'string' || !['client', 'operator'].includes(from.purpose)) return;
      if (isWatched(to.process.name)) {
        const commands = read(this.connectionOf(from).requests, payload).map((args) => ({
          args: args as string[],
          client: from,
          server: to,
        }));
        this.connectionOf(from).inFlight.push(commands);
        for (const each of commands) this.sent.emit(each);
      } else if (isWatched(from.process.name)) {
        const { replies, unanswered } = this.connectionOf(to);
        for (const reply of read(replies, payload))
          this.answered.emit(unanswered.shift() as WireCommand, reply, nsToMs(scheduler.nowNs));
      }
    });
    network.delivered.on(({ from }) => {
      const connection = this.connections.get(from);
      for (const each of connection?.inFlight.shift() ?? []) {
        connection?.unanswered.push(each);
        this.delivered.emit(each);
      }
    });
  }

  private connectionOf(client: Endpoint): Connection {
    const connection = this.connections.get(client) ?? new Connection();
    this.connections.set(client, connection);
    return connection;
  }
}

class Connection {
  /** A command is an array of strings, so the parser of replies reads it too. */
  readonly requests = new ReplyParser();
  readonly replies = new ReplyParser();
  /** The commands that end in each segment. */
  readonly inFlight: WireCommand[][] = [];
  readonly unanswered: WireCommand[] = [];
}

function read(parser: ReplyParser, bytes: string): PlainReply[] {
  parser.feed(bytes);
  const values: PlainReply[] = [];
  for (let value = parser.next(); value !== undefined; value = parser.next())
    values.push(toPlain(value, String));
  return values;
}
