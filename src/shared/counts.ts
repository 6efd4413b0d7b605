const wholeNumbers = new Intl.NumberFormat('en', { maximumFractionDigits: 0, signDisplay: 'negative' });
const pluralRules = new Intl.PluralRules('en', { maximumFractionDigits: 0 });

/** Rounded to a whole number, with its thousands separated. */
export function formatCount(count: number): string {
  return wholeNumbers.format(count);
}

/** The English words that agree with a count, as `formatCount` rounds it: `plural(1, 'has', 'have')` is "has". */
export function plural(count: number, one: string, other = `${one}s`): string {
  return pluralRules.select(count) === 'one' ? one : other;
}

/** A count and the English words that follow it: "1 key", "2,000 keys", or `countOf(1, 'slot has', 'slots have')`. */
export function countOf(count: number, one: string, other?: string): string {
  return `${formatCount(count)} ${plural(count, one, other)}`;
}
