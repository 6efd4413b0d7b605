import type { ConditionOf } from '../scenario/condition-schema.ts';
import type { LogLine } from '../transcript.ts';
import { amount, quoted, times } from './spelling.ts';
import { isInSpan, onGrowing, type Span } from './verdict.ts';
import { Watch } from './watch.ts';

/** Counts how often its texts have been logged, all of them and in their order. */
export class LogWatch extends Watch {
  private readonly wanted: string[];
  private matchCount = 0;

  constructor(
    private readonly condition: ConditionOf<'log'>,
    window: Span,
  ) {
    super(window, onGrowing(0, condition, times(0)));
    this.wanted = [condition.log].flat();
  }

  onLine({ at, node, text }: LogLine): void {
    const { wanted, condition } = this;
    if (!isInSpan(at, this.window) || (condition.node ?? node) !== node) return;
    if (!text.includes(wanted[this.matchCount % wanted.length])) return;
    const count = ++this.matchCount;
    const rounds = Math.floor(count / wanted.length);
    const found =
      rounds > 0 ? times(rounds) : `no ${quoted(wanted[count])} after ${quoted(wanted[count - 1])}`;
    const who = count % wanted.length === 0 ? node : this.latest.who;
    this.note(at, { ...onGrowing(rounds, condition, found), who });
  }
}

export class NoLogWatch extends Watch {
  constructor(
    private readonly condition: ConditionOf<'noLog'>,
    window: Span,
  ) {
    super(window, { isMet: true, found: 'none' });
  }

  onLine({ at, node, text }: LogLine): void {
    const { noLog, node: only = node } = this.condition;
    if (!this.latest.isMet || !isInSpan(at, this.window) || only !== node || !text.includes(noLog)) return;
    this.note(at, {
      isMet: false,
      found: `${quoted(text)} from ${node} at ${amount(at, 'ms')}`,
      isSettled: true,
    });
  }
}
