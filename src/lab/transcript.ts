import { toText } from '../sim/bytes.ts';
import type { LogLevel } from '../sim/host.ts';
import { Queue } from '../sim/queue.ts';
import { nsToMs } from '../sim/time.ts';
import { type PlainReply, toPlain } from '../redis/protocol/plain.ts';
import type { Outcome } from '../clients/library/request.ts';
import { KEPT } from './limits.ts';
import type { CliJob } from './world/cli-jobs.ts';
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

/** What was said from time 0 on: log lines, the operator's replies, and how requests ended. */
export class Transcript {
  readonly lines = new Queue<LogLine & { level: LogLevel }>();
  readonly replies = new Queue<RecordedReply>();
  readonly requests: Record<Outcome, number> = { ok: 0, failed: 0, unknown: 0 };
  droppedLineCount = 0;
  private replyCharacters = 0;
  private readonly cliJobs = new Queue<CliJob>();
  private cliCharacters = 0;

  constructor({ simulation, operator, cli, requestDone }: World) {
    simulation.logged.on(({ name }, text, level) => {
      const at = nsToMs(simulation.scheduler.nowNs);
      if (at < 0) return;
      if (this.lines.length === KEPT.logLines) this.droppedLineCount++;
      keep(this.lines, { at, node: name, text: toText(text), level }, KEPT.logLines);
    });
    operator.answered.on(({ action, sentNs, reply = null }) => {
      const recorded = { at: nsToMs(sentNs), node: action.node, command: action.run, reply: toPlain(reply) };
      this.replies.push(recorded);
      this.replyCharacters += sizeOf(recorded.reply);
      const isFull = (): boolean =>
        this.replies.length > KEPT.replies || this.replyCharacters > KEPT.replyCharacters;
      while (this.replies.length > 1 && isFull())
        this.replyCharacters -= sizeOf(this.replies.shift()?.reply ?? null);
    });
    cli.started.on((job) => keep(this.cliJobs, job, KEPT.cliJobs));
    cli.ended.on(
      ({ output }) => (this.cliCharacters += output.length) > KEPT.allCliCharacters && this.trimPrograms(),
    );
    requestDone.on((_, { outcome }) => this.requests[outcome as Outcome]++);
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

  private trimPrograms(): void {
    this.cliCharacters = this.cliJobs.toArray().reduce((sum, { output }) => sum + output.length, 0);
    while (this.cliCharacters > KEPT.allCliCharacters)
      this.cliCharacters -= (this.cliJobs.shift() as CliJob).output.length;
  }
}

function sizeOf(reply: PlainReply): number {
  if (Array.isArray(reply)) return reply.reduce<number>((sum, item) => sum + sizeOf(item), 1);
  return typeof reply === 'string' ? reply.length + 1 : 1;
}

function keep<T>(queue: Queue<T>, item: T, most: number): void {
  queue.push(item);
  if (queue.length > most) queue.shift();
}
