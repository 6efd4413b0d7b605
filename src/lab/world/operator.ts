import { type Bytes, fromText } from '../../sim/bytes.ts';
import type { Process } from '../../sim/process.ts';
import { Signal } from '../../sim/signal.ts';
import { msToNs } from '../../sim/time.ts';
import { Connection } from '../../redis/protocol/connection.ts';
import { splitWords } from '../../redis/protocol/quoting.ts';
import { type Reply, ReplyError } from '../../redis/protocol/reply.ts';
import { ConnectionState, MOST_REDIRECTS } from '../../clients/cli/connection-state.ts';
import { CLI_KEEPALIVE, closeMessage } from '../../clients/cli/link.ts';
import { type Redirect, redirectOf } from '../../clients/library/redirect.ts';
import type { Address } from '../../clients/library/request.ts';
import type { ActionOf } from '../scenario/action-schema.ts';
import type { RedisNode } from './redis-node.ts';

/** One `run` action and what has come of it. */
export interface Exchange {
  readonly action: ActionOf<'run'>;
  readonly sentNs: number;
  /** Where it went last: after a redirect that was followed, not where the action says. */
  node: string;
  reply: Reply | undefined;
  /** The reply came from the server, and is not the error of a connection that failed. */
  isAnswered: boolean;
}

interface NodeConnection {
  readonly client: string | undefined;
  readonly connection: Connection;
  /** After a restart it dials afresh, without waiting to hear the old connection close. */
  readonly peer: Process | undefined;
  last: Exchange;
  /** It has sent something that may never give the connection back. */
  isTaken: boolean;
  /** No more is sent on it, and it closes after its last reply. */
  isAbandoned: boolean;
  problem: string;
  readonly state: ConnectionState;
}

/** The error that a command gets when its client hangs up. */
export const INTERRUPTED = 'Interrupted';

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
  readonly redirected = new Signal<Exchange, Redirect>();
  private readonly current = new Map<string, NodeConnection>();

  constructor(
    readonly host: Process,
    private readonly nodeAt: (address: Address) => RedisNode | undefined,
    private readonly greetingFor: (node: RedisNode) => Bytes[][],
  ) {}

  run(action: ActionOf<'run'>, node: RedisNode): Exchange {
    const exchange: Exchange = {
      action,
      sentNs: this.host.nowNs(),
      node: node.name,
      reply: undefined,
      isAnswered: false,
    };
    this.send(exchange, node, false, 0);
    this.sent.emit(exchange);
    return exchange;
  }

  /** Of the connection that the client's next line to that node would use. */
  stateOf(client: string, node: RedisNode): ConnectionState {
    return this.usable(client, node)?.state ?? new ConnectionState();
  }

  hangUp(client: string): void {
    for (const line of this.current.values()) if (line.client === client) this.drop(line, INTERRUPTED);
  }

  private send(exchange: Exchange, node: RedisNode, isAsking: boolean, redirectCount: number): void {
    const { action } = exchange;
    const args = splitWords(fromText(action.run)) as Bytes[];
    const line = this.lineFor(exchange, node);
    exchange.node = node.name;
    line.last = exchange;
    line.isTaken ||= TAKES_CONNECTION.test(args[0]);
    const timer = this.host.timer(() =>
      this.drop(line, `No reply from ${node.name} in ${action.timeout} ms`),
    );
    if (action.timeout !== undefined) timer.start(msToNs(action.timeout));
    const onReply = (answer?: Reply): void => {
      const reply = answer === undefined ? new ReplyError(line.problem) : answer;
      timer.stop();
      line.state.note(args, reply);
      const redirect = action.follow && redirectCount < MOST_REDIRECTS && redirectOf(reply, node.address);
      const target = redirect && this.nodeAt(redirect.address);
      if (redirect && target) {
        // redis-cli follows a redirect on a new connection, so no transaction outlives one.
        for (const each of [line, this.usable(action.client, target)])
          if (each && (each.state.isInTransaction || each.isAbandoned)) this.abandon(each, exchange);
        this.redirected.emit(exchange, redirect);
        return this.send(exchange, target, redirect.code === 'ASK', redirectCount + 1);
      }
      if (action.stopsReading && answer !== undefined) {
        line.isTaken = true;
        line.connection.socket.pauseReading();
      }
      exchange.reply = reply;
      exchange.isAnswered = answer !== undefined;
      if (line.isAbandoned && line.last === exchange) line.connection.close();
      this.answered.emit(exchange);
    };
    if (isAsking) line.connection.send(['ASKING'], () => {});
    // Under RESP3 these are answered by a push, like any message.
    if (/subscribe$/i.test(args[0])) line.connection.sendForPush(args, onReply);
    else line.connection.send(args, onReply);
  }

  private abandon(line: NodeConnection, redirected: Exchange): void {
    line.isAbandoned = true;
    if (line.last === redirected || line.last.reply !== undefined) line.connection.close();
  }

  private drop(line: NodeConnection, problem: string): void {
    line.problem = problem;
    line.connection.onClose('closed');
  }

  private lineFor(exchange: Exchange, node: RedisNode): NodeConnection {
    const { client } = exchange.action;
    const kept = this.usable(client, node);
    if (kept) return kept;
    const { host, port } = node.address;
    const line: NodeConnection = {
      client,
      peer: node.process,
      last: exchange,
      isTaken: false,
      isAbandoned: false,
      problem: '',
      state: new ConnectionState(),
      connection: new Connection(this.host, host, port, 'operator', {
        onPush: (reply) => {
          line.state.notePush(reply);
          this.pushed.emit(line.last, reply);
        },
        onClose: (reason) => {
          line.problem ||= closeMessage(node.address, reason);
          if (line.isTaken) this.pushed.emit(line.last, new ReplyError(line.problem));
        },
      }),
    };
    line.connection.socket.setKeepalive(CLI_KEEPALIVE);
    for (const command of this.greetingFor(node)) line.connection.send(command, () => {});
    this.current.set(`${client ?? ''}/${node.name}`, line);
    return line;
  }

  private usable(client: string | undefined, node: RedisNode): NodeConnection | undefined {
    const kept = this.current.get(`${client ?? ''}/${node.name}`);
    const isOpen = kept && kept.peer === node.process && !kept.connection.isClosed && !kept.isAbandoned;
    return isOpen && !this.isInTheWay(kept) ? kept : undefined;
  }

  /** Steps with no client name share a connection, but never wait behind one that is stuck. */
  private isInTheWay({ client, last, isTaken }: NodeConnection): boolean {
    if (client !== undefined) return false;
    return (
      isTaken || mayHoldConnection(last.action.run, last.reply === undefined, last.sentNs < this.host.nowNs())
    );
  }
}
