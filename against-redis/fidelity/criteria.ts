import { max, mean, quantile, rollups } from 'd3';
import type { Observations } from './experiment.ts';

export interface Spread {
  n: number;
  p10: number;
  median: number;
  p90: number;
}

/** One experiment of `real.json`. */
export interface Reference {
  trials: number;
  milestones?: Record<string, (Spread & { interval: number[] }) | 'never'>;
  rates?: Record<string, number>;
  outcomes?: Record<string, Commonest>;
}

interface Commonest {
  value: string;
  n: number;
  of: number;
}

interface Judged<Value> {
  name: string;
  real: Value;
  /** Undefined when the experiment does not measure it. */
  lab: Value | undefined;
  agrees: boolean;
}

export interface Comparison {
  /** `spreadAgrees` is undefined when there were too few real trials to tell. */
  milestones: (Judged<Spread | 'never'> & { spreadAgrees: boolean | undefined })[];
  rates: Judged<number>[];
  outcomes: Judged<Commonest>[];
}

const MEDIAN_TOLERANCE = 0.05;
const MEDIAN_TOLERANCE_MS = 50;
const SPREAD_FACTOR = 2;
const FEWEST_TRIALS_FOR_SPREAD = 20;
const RATE_TOLERANCE = 0.1;

/** The share of each kind of check that must agree. */
export const REQUIRED = { medians: 0.95, spreads: 0.9, rates: 1, outcomes: 1 };

export function compare(reference: Reference, seeds: readonly Observations[]): Comparison {
  return {
    milestones: Object.entries(reference.milestones ?? {}).map(([name, real]) => {
      const isMeasured = seeds.some(({ milestones = {} }) => name in milestones);
      const lab = isMeasured
        ? spreadOf(seeds.flatMap(({ milestones }) => milestones?.[name] ?? []))
        : undefined;
      return { name, real, lab, agrees: mediansAgree(real, lab), spreadAgrees: spreadsAgree(real, lab) };
    }),
    rates: Object.entries(reference.rates ?? {}).map(([name, real]) => {
      const lab = mean(seeds, ({ rates }) => rates?.[name]);
      return { name, real, lab, agrees: lab !== undefined && Math.abs(lab - real) <= RATE_TOLERANCE * real };
    }),
    outcomes: Object.entries(reference.outcomes ?? {}).map(([name, real]) => {
      const lab = commonestOf(seeds.flatMap(({ outcomes }) => outcomes?.[name] ?? []));
      return { name, real, lab, agrees: lab?.value === real.value };
    }),
  };
}

/** For each kind of check: how many agree, and how many there are. */
export function score(comparisons: readonly Comparison[]): Record<keyof typeof REQUIRED, [number, number]> {
  const count = (verdicts: (boolean | undefined)[]): [number, number] => [
    verdicts.filter(Boolean).length,
    verdicts.filter((verdict) => verdict !== undefined).length,
  ];
  const milestones = comparisons.flatMap((each) => each.milestones);
  return {
    medians: count(milestones.map((each) => each.agrees)),
    spreads: count(milestones.map((each) => each.spreadAgrees)),
    rates: count(comparisons.flatMap(({ rates }) => rates.map((each) => each.agrees))),
    outcomes: count(comparisons.flatMap(({ outcomes }) => outcomes.map((each) => each.agrees))),
  };
}

function spreadOf(samples: readonly number[]): Spread | 'never' {
  const [p10, median, p90] = [0.1, 0.5, 0.9].map((share) => quantile(samples, share) as number);
  return samples.length > 0 ? { n: samples.length, p10, median, p90 } : 'never';
}

function commonestOf(values: readonly string[]): Commonest | undefined {
  const counts = rollups(
    values,
    (same) => same.length,
    (value) => value,
  );
  const most = max(counts, ([, n]) => n);
  const [value, n] = counts.find(([, each]) => each === most) ?? [];
  return value === undefined ? undefined : { value, n: n as number, of: values.length };
}

function mediansAgree(
  real: NonNullable<Reference['milestones']>[string],
  lab: Spread | 'never' | undefined,
): boolean {
  if (real === 'never' || lab === 'never' || !lab) return real === lab;
  const [low, high] = real.interval;
  const toleranceMs = Math.max(MEDIAN_TOLERANCE * real.median, MEDIAN_TOLERANCE_MS);
  return Math.abs(lab.median - real.median) <= toleranceMs || (lab.median >= low && lab.median <= high);
}

function spreadsAgree(real: Spread | 'never', lab: Spread | 'never' | undefined): boolean | undefined {
  if (real === 'never' || real.n < FEWEST_TRIALS_FOR_SPREAD) return undefined;
  if (lab === 'never' || !lab) return false;
  const widths = [real, lab].map(({ p10, p90 }) => p90 - p10);
  return Math.max(...widths) <= SPREAD_FACTOR * Math.min(...widths);
}
