import { nsToMs } from '../../sim/time.ts';
import type { ConditionOf } from '../scenario/condition-schema.ts';
import type { CliJob } from '../world/cli-jobs.ts';
import { quoted } from './spelling.ts';
import { isInSpan, type Span, unseen } from './verdict.ts';
import { Watch } from './watch.ts';

/** Enough of an output's end to quote its last line. */
const SHORTEST_TAIL = 400;

/** Looks for its text in all that each redis-cli prints. Output belongs to the time at which its program ends. */
export class PrintedWatch extends Watch {
  private readonly outputs = new WeakMap<CliJob, { tail: string; hasText: boolean }>();

  constructor(
    private readonly condition: ConditionOf<'printed'>,
    window: Span,
  ) {
    super(window, unseen('that no redis-cli ended'));
  }

  onOutput(job: CliJob, text: string): void {
    const { printed } = this.condition;
    const { tail = '', hasText = false } = this.outputs.get(job) ?? {};
    const joined = tail + text;
    this.outputs.set(job, {
      tail: joined.slice(-Math.max(printed.length, SHORTEST_TAIL)),
      hasText: hasText || joined.includes(printed),
    });
  }

  onEnded(job: CliJob): void {
    const atMs = nsToMs(job.process.endedNs);
    if (this.latest.isMet || !isInSpan(atMs, this.window)) return;
    const { tail = '', hasText = false } = this.outputs.get(job) ?? {};
    const found = hasText
      ? `it in the output of ${quoted(job.line)}`
      : `output that ends ${quoted(tail.trimEnd().split('\n').at(-1))}`;
    this.note(atMs, { isMet: hasText, found, isSettled: hasText });
  }
}
