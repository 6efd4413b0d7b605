import type { Scenario } from '../../lab/scenario/schema.ts';
import { type Account, runStepsOf } from './account.ts';
import { describe, type Milestone, milestonesIn, type Phase, phasesOf } from './milestones.ts';

/** Real processes wait for a core and for their disk, which moves any event by about this much. */
const SLACK_MS = 50;

/** `place` counts from 1 in that run's order. */
type Sighting = { place: number; ms: number; node: string } | null;

export interface MilestoneRow {
  event: string;
  real: Sighting;
  /** In the scenario's own seed. */
  lab: Sighting;
  /** Over all the seeds that had it. */
  seeds: { count: number; fromMs: number; toMs: number } | null;
  /** How the real run was unlike every seed. */
  difference: string | null;
}

export interface ReplyRow {
  at: number;
  command: string;
  real: string | null;
  lab: string | null;
  /** Some seed gave the real reply. */
  agrees: boolean;
}

export interface Comparison {
  seedCount: number;
  phases: { title: string; at: number; milestones: MilestoneRow[] }[];
  replies: ReplyRow[];
}

/**
 * The real run is one draw from timers and random delays, and so is each seed. It differs only
 * where it did what no seed did. The first of `seeds` is the scenario's own.
 */
export function compareAccounts(scenario: Scenario, real: Account, seeds: readonly Account[]): Comparison {
  return {
    seedCount: seeds.length,
    phases: phasesOf(scenario)
      .map((phase) => ({ title: phase.title, at: phase.startMs, milestones: rowsOf(phase, real, seeds) }))
      .filter(({ title, milestones }) => title !== 'start' || milestones.length > 0),
    replies: runStepsOf(scenario).map((step, index) => ({
      at: step.at,
      command: describe(step),
      real: real.replies[index] ?? null,
      lab: seeds[0].replies[index] ?? null,
      agrees: seeds.some(({ replies }) => replies[index] === real.replies[index]),
    })),
  };
}

function rowsOf(phase: Phase, realAccount: Account, accounts: readonly Account[]): MilestoneRow[] {
  const real = milestonesIn(realAccount.logs, phase);
  const seeds = accounts.map(({ logs }) => milestonesIn(logs, phase));
  const byTime = [...real, ...seeds[0].filter(({ event }) => !sightingOf(event, real))].sort(
    (a, b) => a.ms - b.ms,
  );
  return byTime.map(({ event }) => {
    const times = seeds.flatMap((seed) => sightingOf(event, seed)?.ms ?? []);
    const range = { count: times.length, fromMs: Math.min(...times), toMs: Math.max(...times) };
    const row = { event, real: sightingOf(event, real), lab: sightingOf(event, seeds[0]) };
    return {
      ...row,
      seeds: times.length > 0 ? range : null,
      difference: oddTime(row.real, range, seeds.length) ?? oddOrder(event, real, seeds),
    };
  });
}

function sightingOf(event: string, milestones: readonly Milestone[]): Sighting {
  const index = milestones.findIndex((each) => each.event === event);
  return index < 0 ? null : { place: index + 1, ms: milestones[index].ms, node: milestones[index].node };
}

function oddTime(
  real: Sighting,
  range: NonNullable<MilestoneRow['seeds']>,
  seedCount: number,
): string | null {
  if (!real) return range.count === seedCount ? 'only in the lab' : null;
  if (range.count === 0) return 'only on real Redis';
  if (real.ms < range.fromMs - SLACK_MS) return 'earlier than any seed';
  return real.ms > range.toMs + SLACK_MS ? 'later than any seed' : null;
}

function oddOrder(event: string, real: readonly Milestone[], seeds: readonly Milestone[][]): string | null {
  const own = sightingOf(event, real);
  if (!own) return null;
  // Two processes' near-simultaneous lines have no order to speak of.
  const earlier = real
    .slice(0, own.place - 1)
    .filter(({ ms, node }) => node === own.node || own.ms - ms > SLACK_MS);
  const overtaker = earlier.find((other) => {
    const gaps = seeds.flatMap((seed) => {
      const [mine, theirs] = [event, other.event].map((each) => sightingOf(each, seed));
      return mine && theirs ? [mine.place - theirs.place] : [];
    });
    return gaps.length > 0 && gaps.every((gap) => gap < 0);
  });
  return overtaker ? `after "${overtaker.event}", unlike any seed` : null;
}
