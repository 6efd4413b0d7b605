import { type Bytes, fromText } from '../../sim/bytes.ts';
import type { Process } from '../../sim/process.ts';
import { Signal } from '../../sim/signal.ts';
import { msToNs } from '../../sim/time.ts';
import { Connection } from '../../redis/protocol/connection.ts';
import { splitWords } from '../../redis/protocol/quoting.ts';
import { type Reply, ReplyError } from '../../redis/protocol/reply.ts';
import type { ActionOf } from '../scenario/action-schema.ts';
import type { RedisNode } from './redis-node.ts';

/** One `run` action and what has come of it. */
export interface Exchange {
  readonly action: ActionOf<'run'>;
  readonly sentNs: number;
  reply: Reply | undefined;
}

interface Line {
  readonly client: string | undefined;
  readonly connection: Connection;
  /** After a restart it dials afresh, without waiting to hear the old connection close. */
  readonly peer: Process | undefined;
  last: Exchange;
  /** It has sent something that may never give the connection back. */
  isTaken: boolean;
  problem: string;
}

const TAKES_CONNECTION = /^([ps]?subscribe|monitor|p?sync)$/i;
const MAY_BLOCK = /^(b[lrz].*|xread.*|wait.*)$/i;

/** Whether a command sent after this line might never get its turn on the same connection. */
export function mayHoldConnection(line: string, isWaiting: boolean, wasSentEarlier: boolean): boolean {
  const [name] = line.split(' ');
  return TAKES_CONNECTION.test(name) || (isWaiting && (wasSentEarlier || MAY_BLOCK.test(name)));
}

/** The person at the terminal: a client that no cut affects, with one connection per name and node. */
export class Operator {
  readonly sent = new Signal<Exchange>();
  readonly answered = new Signal<Exchange>();
  /** A message or a MONITOR line, with the last command sent on its connection. */
  readonly pushed = new Signal<Exchange, Reply>();
  private readonly current = new Map<string, Line>();

  constructor(readonly host: Process) {}

  run(action: ActionOf<'run'>, node: RedisNode): Exchange {
    const args = splitWords(fromText(action.run)) as Bytes[];
    const exchange: Exchange = { action, sentNs: this.host.nowNs(), reply: undefined };
    const line = this.lineFor(exchange, node);
    line.last = exchange;
    line.isTaken ||= TAKES_CONNECTION.test(args[0]);
    const timer = this.host.timer(() =>
      this.drop(line, `No reply from ${node.name} in ${action.timeout} ms`),
    );
    if (action.timeout !== undefined) timer.start(msToNs(action.timeout));
    line.connection.send(args, (reply) => {
      timer.stop();
      exchange.reply = reply === undefined ? new ReplyError(line.problem) : reply;
      this.answered.emit(exchange);
    });
    this.sent.emit(exchange);
    return exchange;
  }

  hangUp(client: string): void {
    for (const line of this.current.values()) if (line.client === client) this.drop(line, 'Interrupted');
  }

  private drop(line: Line, problem: string): void {
    line.problem = problem;
    line.connection.onClose('closed');
  }

  private lineFor(exchange: Exchange, node: RedisNode): Line {
    const { client } = exchange.action;
    const key = `${client ?? ''}/${node.name}`;
    const kept = this.current.get(key);
    if (kept && kept.peer === node.process && !kept.connection.isClosed && !this.isInTheWay(kept))
      return kept;
    const { host, port } = node.address;
    const line: Line = {
      client,
      peer: node.process,
      last: exchange,
      isTaken: false,
      problem: '',
      connection: new Connection(this.host, host, port, 'operator', {
        onPush: (reply) => this.pushed.emit(line.last, reply),
        onClose: (reason) => {
          const refusal = `Could not connect to Redis at ${host}:${port}: Connection ${reason === 'timeout' ? 'timed out' : 'refused'}`;
          line.problem ||=
            reason === 'closed' || reason === 'reset' ? 'Server closed the connection' : refusal;
          if (line.isTaken) this.pushed.emit(line.last, new ReplyError(line.problem));
        },
      }),
    };
    this.current.set(key, line);
    return line;
  }

  /** Steps with no client name share a connection, but never wait behind one that is stuck. */
  private isInTheWay({ client, last, isTaken }: Line): boolean {
    if (client !== undefined) return false;
    return (
      isTaken || mayHoldConnection(last.action.run, last.reply === undefined, last.sentNs < this.host.nowNs())
    );
  }
}
