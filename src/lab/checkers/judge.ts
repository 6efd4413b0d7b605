import type { PlainReply } from '../../redis/protocol/plain.ts';
import {
  type Bounds,
  type Condition,
  type ConditionOf,
  type Kind,
  kindOf,
} from '../scenario/condition-schema.ts';
import type { LogLine } from '../transcript.ts';
import type { Checkers } from './checkers.ts';
import { figureNamed, type Unit } from './figures.ts';

export interface Verdict {
  isMet: boolean;
  /** What there was, in English, to follow "but found". */
  found: string;
}

/** From `fromMs` to `toMs`, both included. */
interface Span {
  fromMs: number;
  toMs: number;
}

type Judges = { [K in Kind]: (condition: ConditionOf<K>, checkers: Checkers, span: Span) => Verdict };

const LONGEST_QUOTE = 200;

const JUDGES: Judges = {
  log({ log, node, ...bounds }, checkers, span) {
    const wanted = [log].flat();
    let count = 0;
    for (const { text } of linesIn(checkers, span, node))
      if (text.includes(wanted[count % wanted.length])) count++;
    const rounds = Math.floor(count / wanted.length);
    const isPartial = rounds === 0 && count > 0;
    const found = isPartial
      ? `no ${quoted(wanted[count])} after ${quoted(wanted[count - 1])}`
      : times(rounds);
    return { isMet: isWithin(rounds, bounds), found };
  },
  noLog({ noLog, node }, checkers, span) {
    const line = linesIn(checkers, span, node).find(({ text }) => text.includes(noLog));
    return {
      isMet: !line,
      found: line ? `${quoted(line.text)} from ${line.node} at ${amount(line.at, 'ms')}` : 'none',
    };
  },
  figure({ figure, of, peak, ...bounds }, { ledger }, span) {
    const value = ledger.value(figure, { of, ...span }, peak);
    return { isMet: isWithin(value, bounds), found: amount(value, figureNamed(figure).unit) };
  },
  error({ error, of, ...bounds }, { ledger }, span) {
    const count = ledger.errorCount(error, { of, ...span });
    return { isMet: isWithin(count, bounds), found: times(count) };
  },
  master({ master }, { mastery }, { toMs }) {
    const masters = mastery.at(toMs)?.masters ?? [];
    return {
      isMet: [master].flat().some((name) => masters.includes(name)),
      found: masters.join(', ') || 'no master',
    };
  },
  reply({ reply: start, node, is, contains, ...bounds }, { run }, { fromMs, toMs }) {
    const exchange = run.transcript.replies.toArray().findLast((each) => {
      const isInSpan = each.at >= fromMs && each.at <= toMs;
      return (
        isInSpan &&
        (node ?? each.node) === each.node &&
        each.command.toLowerCase().startsWith(start.toLowerCase())
      );
    });
    if (!exchange) return { isMet: false, found: 'no reply to such a command' };
    const text = textOf(exchange.reply);
    const isBounded = bounds.atLeast !== undefined || bounds.atMost !== undefined;
    const isMet =
      (is === undefined || JSON.stringify(spelt(is)) === JSON.stringify(spelt(exchange.reply))) &&
      (contains === undefined || text.includes(contains)) &&
      (!isBounded || isWithin(text === '' ? NaN : Number(text), bounds));
    return { isMet, found: quoted(exchange.reply) };
  },
  printed({ printed }, { run }, { fromMs, toMs }) {
    const ended = run.transcript
      .programs()
      .filter(({ endedAt }) => endedAt !== null && endedAt >= fromMs && endedAt <= toMs);
    const lastLine = ended.at(-1)?.output.trimEnd().split('\n').at(-1);
    const found = lastLine === undefined ? 'that no redis-cli ended' : `output that ends ${quoted(lastLine)}`;
    return { isMet: ended.some(({ output }) => output.includes(printed)), found };
  },
  did({ did, node, ...bounds }, { actions }, { fromMs, toMs }) {
    const count = actions.items.filter(({ atMs, step }) => {
      const fields = step as Record<string, unknown>;
      const names = [fields[did], fields.node].flat(2);
      return atMs >= fromMs && atMs <= toMs && did in step && (node === undefined || names.includes(node));
    }).length;
    return { isMet: isWithin(count, bounds), found: times(count) };
  },
  any({ any }, checkers, { fromMs, toMs }) {
    const verdicts = any.map((each) => judge(each, checkers, toMs, fromMs));
    return (
      verdicts.find(({ isMet }) => isMet) ?? {
        isMet: false,
        found: verdicts.map(({ found }) => found).join('; '),
      }
    );
  },
  all({ all }, checkers, { fromMs, toMs }) {
    const verdicts = all.map((each) => judge(each, checkers, toMs, fromMs));
    return (
      verdicts.find(({ isMet }) => !isMet) ?? {
        isMet: true,
        found: verdicts.map(({ found }) => found).join('; '),
      }
    );
  },
  not({ not }, checkers, { fromMs, toMs }) {
    const { isMet, found } = judge(not, checkers, toMs, fromMs);
    return { isMet: !isMet, found };
  },
};

/** Whether a condition holds at `nowMs`, counting nothing from before `fromMs`. It reads only the record. */
export function judge(condition: Condition, checkers: Checkers, nowMs: number, fromMs = 0): Verdict {
  const span = {
    fromMs: Math.max(fromMs, condition.after ?? 0),
    toMs: Math.min(nowMs, condition.before ?? nowMs),
  };
  if (span.toMs < span.fromMs) return { isMet: false, found: 'that its time has not come' };
  const decide = JUDGES[kindOf(condition) as Kind] as (
    condition: Condition,
    checkers: Checkers,
    span: Span,
  ) => Verdict;
  return decide(condition, checkers, span);
}

function linesIn({ run }: Checkers, { fromMs, toMs }: Span, node: string | undefined): LogLine[] {
  const { lines } = run.transcript;
  const found: LogLine[] = [];
  for (let index = lines.length - 1; index >= 0 && lines.at(index).at >= fromMs; index--) {
    const line = lines.at(index);
    if (line.at <= toMs && (node ?? line.node) === line.node) found.push(line);
  }
  return found.reverse();
}

/** With no bounds, it must be more than nothing. */
function isWithin(value: number, { is, atLeast, atMost }: Bounds): boolean {
  if ((is ?? atLeast ?? atMost) === undefined) return value > 0;
  return value === (is ?? value) && value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
}

/** YAML makes numbers of what Redis sends as text, so replies are compared as they are spelt. */
function spelt(reply: unknown): unknown {
  return Array.isArray(reply) ? reply.map(spelt) : typeof reply === 'number' ? String(reply) : reply;
}

function textOf(reply: PlainReply): string {
  if (Array.isArray(reply)) return reply.map(textOf).join('\n');
  return typeof reply === 'object' ? (reply?.error ?? '') : String(reply);
}

function quoted(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

function times(count: number): string {
  return count === 0 ? 'none' : count === 1 ? 'it once' : `it ${count} times`;
}

export function amount(value: number, unit: Unit): string {
  if (Number.isNaN(value)) return 'nothing to measure';
  const rounded = (number: number): number => Number(number.toFixed(3));
  if (unit === 'share') return `${Number((value * 100).toFixed(1))}%`;
  if (unit === 'ms') return value >= 1000 ? `${rounded(value / 1000)}s` : `${rounded(value)}ms`;
  return unit === 'bytes' && value >= 2 ** 20 ? `${rounded(value / 2 ** 20)}mb` : String(rounded(value));
}

/** A condition as a scenario would spell it. */
export function spell(condition: Condition): string {
  const unit = 'figure' in condition ? figureNamed(condition.figure).unit : 'count';
  const spellField = (name: string, value: unknown): string => {
    if (name === 'not') return spell(value as Condition);
    if (name === 'any' || name === 'all') return `[${(value as Condition[]).map(spell).join(', ')}]`;
    if (typeof value === 'number') return amount(value, name === 'after' || name === 'before' ? 'ms' : unit);
    return typeof value === 'string' && /^\w+$/.test(value) ? value : JSON.stringify(value);
  };
  const fields = Object.entries(condition).map(([name, value]) => `${name}: ${spellField(name, value)}`);
  return `{ ${fields.join(', ')} }`;
}
