import type { OutputLine } from '../shared/programs.ts';
import { toText } from '../sim/bytes.ts';
import type { LogLevel } from '../sim/host.ts';
import { Queue } from '../sim/queue.ts';
import { Signal } from '../sim/signal.ts';
import { nsToMs } from '../sim/time.ts';
import { type PlainReply, toPlain } from '../redis/protocol/plain.ts';
import type { Outcome } from '../clients/library/request.ts';
import { type RefusedLine, refusedLineOf } from './engines/refused-line.ts';
import { KEPT } from './limits.ts';
import type { CliJob } from './world/cli-jobs.ts';
import type { Exchange } from './world/operator.ts';
import type { World } from './world/world.ts';

export interface LogLine {
  /** Virtual milliseconds. */
  at: number;
  node: string;
  /** Without pid, role, date or level. */
  text: string;
}

export interface RecordedReply {
  /** When the command was sent. */
  at: number;
  node: string;
  command: string;
  reply: PlainReply;
  /** In a report, when it was refused because another version or a module has what it asks for. */
  note?: string;
}

/** A `run` step, from the moment that it is sent. */
export interface SentCommand extends Omit<RecordedReply, 'reply' | 'note'> {
  /** How many were sent before it. */
  order: number;
  answer?: Answer;
}

export interface Answer {
  at: number;
  reply: PlainReply;
  /** False for the client's own error: the connection was refused, closed or given up. */
  isFromServer: boolean;
}

/** One run of redis-cli. */
export interface RecordedProgram {
  at: number;
  command: string;
  /** Null while it still runs, and 130 when it was interrupted. */
  status: number | null;
  endedAt: number | null;
  output: string;
}

/** What was said from time 0 on: log lines, the operator's replies, and how requests ended. The oldest is dropped. */
export class Transcript {
  readonly lines = new Queue<LogLine & { level: LogLevel }>();
  readonly replies = new Queue<RecordedReply>();
  readonly cliJobs = new Queue<CliJob>();
  readonly programOutput = new Queue<OutputLine>();
  /** By program, the latest fault that stopped it. */
  readonly programFaults = new Map<string, OutputLine>();
  readonly requests: Record<Outcome, number> = { ok: 0, failed: 0, unknown: 0 };
  readonly logged = new Signal<LogLine>();
  readonly commandSent = new Signal<SentCommand>();
  readonly commandAnswered = new Signal<SentCommand, Answer>();
  /** Entries up to these times may have been dropped. */
  readonly forgottenMs = { lines: -Infinity, replies: -Infinity, programs: -Infinity };
  droppedLineCount = 0;
  readonly refusals = new WeakMap<RecordedReply, RefusedLine>();
  private readonly unanswered = new Map<Exchange, SentCommand>();
  private readonly answered = new WeakMap<RecordedReply, SentCommand>();
  private sentCount = 0;
  private replyCharacters = 0;
  private cliCharacters = 0;

  constructor(private readonly world: World) {
    const { simulation, operator, cli, code, requestDone } = world;
    const nowMs = (): number => nsToMs(simulation.scheduler.nowNs);
    // A deployment that boots from its own files may fail to, so each warning of that time is kept once, at time 0.
    const bootWarnings = world.scenario.start === 'booted' ? new Set<string>() : undefined;
    const isNewWarning = (line: string): boolean =>
      bootWarnings?.has(line) === false && !!bootWarnings.add(line);
    simulation.logged.on(({ name }, text, level) => {
      if (nowMs() >= 0 || (level === 'warning' && isNewWarning(`${name} ${text}`)))
        this.noteLine({ at: Math.max(0, nowMs()), node: name, text: toText(text), level });
    });
    operator.sent.on((exchange) => exchange.reply === undefined && this.noteSent(exchange));
    operator.answered.on((exchange) => this.noteAnswer(exchange, nowMs()));
    cli.started.on((job) => {
      this.cliJobs.push(job);
      if (this.cliJobs.length > KEPT.cliJobs) this.dropProgram();
    });
    cli.ended.on(
      ({ output }) => (this.cliCharacters += output.length) > KEPT.allCliCharacters && this.trimPrograms(),
    );
    code.printed.on((line) => {
      this.programOutput.push(line);
      if (line.fault) this.programFaults.set(line.program, line);
      if (this.programOutput.length > KEPT.outputLines) this.programOutput.shift();
    });
    requestDone.on((_, { outcome = 'failed' }) => this.requests[outcome]++);
  }

  /** Answered or not, in the order in which they were sent. */
  commands(): SentCommand[] {
    const answered = this.replies.toArray().flatMap((reply) => this.answered.get(reply) ?? []);
    return [...answered, ...this.unanswered.values()].sort((a, b) => a.order - b.order);
  }

  programs(): RecordedProgram[] {
    return this.cliJobs.toArray().map(({ startedNs, line, status = null, process, output }) => ({
      at: nsToMs(startedNs),
      command: line,
      status,
      endedAt: status === null ? null : nsToMs(process.endedNs),
      output,
    }));
  }

  logs(): LogLine[] {
    return this.lines.toArray().map(({ at, node, text }) => ({ at, node, text }));
  }

  private noteLine(line: LogLine & { level: LogLevel }): void {
    this.lines.push(line);
    if (this.lines.length > KEPT.logLines) {
      this.forgottenMs.lines = this.lines.at(0).at;
      this.lines.shift();
      this.droppedLineCount++;
    }
    this.logged.emit(line);
  }

  private noteSent(exchange: Exchange): SentCommand {
    const { action, sentNs } = exchange;
    const sent = { at: nsToMs(sentNs), node: action.node, command: action.run, order: this.sentCount++ };
    this.unanswered.set(exchange, sent);
    this.commandSent.emit(sent);
    return sent;
  }

  private noteAnswer(exchange: Exchange, nowMs: number): void {
    const sent = this.unanswered.get(exchange) ?? this.noteSent(exchange);
    const reply = toPlain(exchange.reply ?? null);
    const recorded = { at: sent.at, node: sent.node, command: sent.command, reply };
    sent.answer = { at: nowMs, reply, isFromServer: exchange.isAnswered };
    this.unanswered.delete(exchange);
    this.answered.set(recorded, sent);
    const refused = refusedLineOf(exchange, exchange.reply, this.world);
    if (refused) this.refusals.set(recorded, refused);
    this.replies.push(recorded);
    this.replyCharacters += sizeOf(reply);
    const isFull = (): boolean =>
      this.replies.length > KEPT.replies || this.replyCharacters > KEPT.replyCharacters;
    while (this.replies.length > 1 && isFull()) {
      const oldest = this.replies.at(0);
      this.replies.shift();
      this.replyCharacters -= sizeOf(oldest.reply);
      this.forgottenMs.replies = Math.max(this.forgottenMs.replies, oldest.at);
    }
    this.commandAnswered.emit(sent, sent.answer);
  }

  private trimPrograms(): void {
    this.cliCharacters = this.cliJobs.toArray().reduce((sum, { output }) => sum + output.length, 0);
    while (this.cliCharacters > KEPT.allCliCharacters) this.cliCharacters -= this.dropProgram().output.length;
  }

  private dropProgram(): CliJob {
    const oldest = this.cliJobs.at(0);
    const endedMs = oldest.status === undefined ? Infinity : nsToMs(oldest.process.endedNs);
    this.cliJobs.shift();
    this.forgottenMs.programs = Math.max(this.forgottenMs.programs, endedMs);
    return oldest;
  }
}

function sizeOf(reply: PlainReply): number {
  if (Array.isArray(reply)) return reply.reduce<number>((sum, item) => sum + sizeOf(item), 1);
  return typeof reply === 'string' ? reply.length + 1 : 1;
}
