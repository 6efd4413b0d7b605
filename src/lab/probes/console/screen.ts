import { API_CLIENT, CLI_CLIENT, CONSOLE_CLIENT, isProgramLine } from '../../../shared/console.ts';
import { Signal } from '../../../sim/signal.ts';
import { nsToMs } from '../../../sim/time.ts';
import { type Reply, ReplyError } from '../../../redis/protocol/reply.ts';
import { redirectNotice } from '../../../clients/cli/connection-state.ts';
import { formatReply } from '../../../clients/cli/format-reply.ts';
import { labelOf } from '../../../clients/library/request.ts';
import { type RefusedLine, refusedLineOf } from '../../engines/refused-line.ts';
import { Track } from '../../history/track.ts';
import type { Run } from '../../run.ts';
import type { ActionOf, Step } from '../../scenario/action-schema.ts';
import type { CliJob } from '../../world/cli-jobs.ts';
import { type Exchange, INTERRUPTED } from '../../world/operator.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import { type ConsoleBlock, Scrollback } from './scrollback.ts';
import type { ProbeContext } from '../probe.ts';

/** One run of redis-cli that the console or a button started. */
export interface ConsoleProgram {
  id: number;
  isRunning: boolean;
  /** What it said when it failed. */
  refusal: string | undefined;
}

export interface ConsoleStatus {
  atMs: number;
  /** By node, where it is not the plain one. */
  prompts: Record<string, string>;
  /** What a redis-cli program asks. The next line answers it. */
  question: string | undefined;
  /** What Ctrl-C would end. */
  activity: 'waiting' | 'running' | 'listening' | undefined;
  /** Where the last command ended up. */
  node: string | undefined;
  /** The latest few, oldest first. */
  programs: ConsoleProgram[];
}

export interface ConsoleScreen {
  nowMs: number;
  blocks: ConsoleBlock[];
  status: ConsoleStatus;
}

const IDLE: ConsoleStatus = {
  atMs: 0,
  prompts: {},
  question: undefined,
  activity: undefined,
  node: undefined,
  programs: [],
};
const KEPT_STATUSES = 20_000;
const KEPT_PROGRAMS = 8;
/** Commands that tell a server where another is. Tutorials run them all on one machine. */
const NAMES_LOOPBACK =
  /^\s*(?:replicaof|slaveof|migrate|cluster\s+meet|sentinel\s+monitor\s+\S+)\s+(127\.0\.0\.1|localhost)\s+(\d+)/i;

/** What the console has printed, with the lines of other named clients and of every redis-cli. */
export class ConsoleRecorder {
  readonly scrollback = new Scrollback();
  readonly statuses = new Track<ConsoleStatus>(KEPT_STATUSES);
  readonly changed = new Signal();
  private readonly unanswered = new Set<Exchange>();
  private readonly visited = new Set<string>();
  private programs: { id: number; job: CliJob }[] = [];
  private last: Exchange | undefined;
  private lastOfOthers: Exchange | undefined;
  /** Other named clients that have sent a command since they last hung up. */
  private readonly otherClients = new Set<string>();

  constructor(private readonly run: Run) {
    const { operator, cli, simulation } = run.world;
    run.acting.on((step) => this.echo(step));
    run.acted.on(() => this.noteStatus());
    operator.sent.on((exchange) => {
      if (isOurs(exchange)) this.unanswered.add((this.last = exchange));
      this.lastOfOthers = otherClientOf(exchange.action) ? exchange : undefined;
    });
    operator.redirected.on(
      (exchange, redirect) =>
        isShown(exchange) && this.print('note', redirectNotice(redirect), otherClientOf(exchange.action)),
    );
    operator.answered.on((exchange) => {
      if (otherClientOf(exchange.action)) return this.show(exchange, exchange.reply ?? null);
      if (!this.unanswered.delete(exchange)) return;
      this.show(exchange, exchange.reply ?? null);
      this.explainLoopback(exchange);
    });
    operator.pushed.on((exchange, reply) => isShown(exchange) && this.show(exchange, reply));
    cli.started.on((job) => {
      this.print('input', `$ ${job.line}`, otherClientOf(job));
      if (job.client !== CONSOLE_CLIENT) return;
      const id = (this.programs.at(-1)?.id ?? 0) + 1;
      this.programs = [...this.programs, { id, job }].slice(-KEPT_PROGRAMS);
    });
    cli.wrote.on((job, text, tone) => this.scrollback.add(nsToMs(run.nowNs), tone, text, otherClientOf(job)));
    cli.asked.on(() => this.noteStatus());
    cli.beganListening.on(() => this.noteStatus());
    cli.couldNotReach.on(({ line }, address) => {
      const label = labelOf(address);
      // An address that a node has passed on may be that of one since removed, and was not the user's mistake.
      const wasTyped = line.includes(address.host) || line.includes(`${address.port}`);
      if (wasTyped && ![...run.world.nodes.values()].some((node) => labelOf(node.address) === label))
        this.print('unknownAddress', label);
    });
    cli.ended.on(
      (job) => job.status === 1 && this.print('note', `(exit status ${job.status})`, otherClientOf(job)),
    );
    // That is how a program ends, and how a server's connections do.
    simulation.exited.on(() => this.noteStatus());
  }

  get status(): ConsoleStatus {
    return this.statuses.last ?? IDLE;
  }

  /** The latest command came from another named client, and has no reply yet. */
  get isOtherClientWaiting(): boolean {
    return this.lastOfOthers !== undefined && this.lastOfOthers.reply === undefined;
  }

  private print(kind: ConsoleBlock['kind'], line: string, client?: string, refused?: RefusedLine): void {
    this.scrollback.add(nsToMs(this.run.nowNs), kind, `${line}\n`, client, refused);
  }

  private echo(step: Step): void {
    const { question, activity } = this.status;
    if ('hangUp' in step && step.hangUp === CONSOLE_CLIENT && (activity ?? question))
      this.print('input', '^C');
    if ('hangUp' in step && this.otherClients.delete(step.hangUp)) this.print('input', '^C', step.hangUp);
    if (!('run' in step)) return;
    const client = otherClientOf(step);
    if (client) return this.echoOther(client, step);
    if (step.client !== CONSOLE_CLIENT) return;
    if (question !== undefined || !isProgramLine(step.run))
      this.print(
        'input',
        (question ?? this.promptAt(this.run.world.nodes.get(step.node) as RedisNode)) + step.run,
      );
  }

  private echoOther(client: string, { run: line, node }: ActionOf<'run'>): void {
    const { cli, nodes } = this.run.world;
    const question = cli.of(client).find((job) => job.question)?.question?.prompt;
    this.otherClients.add(client);
    if (question !== undefined || !isProgramLine(line))
      this.print('input', (question ?? this.promptAt(nodes.get(node) as RedisNode, client)) + line, client);
  }

  private show(exchange: Exchange, reply: Reply): void {
    const { action, node } = exchange;
    const isError = reply instanceof ReplyError;
    const client = otherClientOf(action);
    if (!client) this.visited.add(node);
    if (!isError || reply.message !== INTERRUPTED)
      this.print(
        isError ? 'error' : 'output',
        formatReply(reply, action.run),
        client,
        refusedLineOf(exchange, reply, this.run.world),
      );
    this.noteStatus();
  }

  private explainLoopback({ action, node }: Exchange): void {
    const [, host, port] = NAMES_LOOPBACK.exec(action.run) ?? [];
    if (!host) return;
    const { nodes } = this.run.world;
    const asked = nodes.get(node);
    const isNeighbour = (other: RedisNode): boolean =>
      other !== asked && other.machine === asked?.machine && other.port === Number(port);
    if (![...nodes.values()].some(isNeighbour)) this.print('unknownAddress', `${host}:${port}`);
  }

  private promptAt(node: RedisNode, client = CONSOLE_CLIENT): string {
    return this.run.world.operator.stateOf(client, node).promptAt(`${node.name}:${node.port}`);
  }

  private noteStatus(): void {
    const { cli, nodes, operator } = this.run.world;
    const jobs = cli.of(CONSOLE_CLIENT);
    const visited = [...this.visited].flatMap((name) => nodes.get(name) ?? []);
    const isListening =
      jobs.some((job) => job.isListening) ||
      visited
        .map((node) => operator.stateOf(CONSOLE_CLIENT, node))
        .some(({ isSubscribed, isMonitoring }) => isSubscribed || isMonitoring);
    const isRunning = jobs.some((job) => !job.question && !job.isListening);
    const status: ConsoleStatus = {
      atMs: this.status.atMs,
      prompts: Object.fromEntries(visited.map((node) => [node.name, this.promptAt(node)])),
      question: jobs.find((job) => job.question)?.question?.prompt,
      activity: isRunning
        ? 'running'
        : this.unanswered.size > 0
          ? 'waiting'
          : isListening
            ? 'listening'
            : undefined,
      node: this.last?.node,
      programs: this.programs.map(({ id, job }) => ({
        id,
        isRunning: job.status === undefined,
        refusal: job.status === 1 ? job.errors.join('\n') : undefined,
      })),
    };
    if (JSON.stringify(status) !== JSON.stringify(this.status))
      this.statuses.add({ ...status, atMs: nsToMs(this.run.nowNs) });
    this.changed.emit();
  }
}

function isOurs({ action }: Exchange): boolean {
  return action.client === CONSOLE_CLIENT;
}

/** A client that the scenario has named. The console shows its lines under that name. */
function otherClientOf({ client }: { client?: string }): string | undefined {
  return client === CONSOLE_CLIENT || client === CLI_CLIENT || client === API_CLIENT ? undefined : client;
}

function isShown(exchange: Exchange): boolean {
  return isOurs(exchange) || otherClientOf(exchange.action) !== undefined;
}

export const consoleProbe = {
  fromJournal({ history, nowMs }: ProbeContext, { isStatusOnly }: { isStatusOnly?: boolean }): ConsoleScreen {
    const { scrollback, statuses } = history.recorder(ConsoleRecorder);
    return { nowMs, blocks: isStatusOnly ? [] : scrollback.at(nowMs), status: statuses.at(nowMs) ?? IDLE };
  },
};
