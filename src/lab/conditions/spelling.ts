import { figureNamed, type Unit } from './figures.ts';
import type { Condition } from '../scenario/condition-schema.ts';

const LONGEST_QUOTE = 200;

export function quoted(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

export function times(count: number): string {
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
    return spellValue(value);
  };
  const fields = Object.entries(condition).map(([name, value]) => `${name}: ${spellField(name, value)}`);
  return `{ ${fields.join(', ')} }`;
}

export function spellAction(action: object): string {
  const fields = Object.entries(action).map(([name, value]) => `${name}: ${spellValue(value)}`);
  return `{ ${fields.join(', ')} }`;
}

export function spellValue(value: unknown): string {
  return typeof value === 'string' && /^\w{1,63}$/.test(value) ? value : quoted(value);
}

export function whyUnknown(unobserved: readonly string[]): string {
  return `the lab cannot see the calls of ${unobserved.join(', ')}`;
}
