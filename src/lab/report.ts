import { msToNs } from '../sim/time.ts';
import type { Outcome } from '../clients/library/request.ts';
import type { AppFigures } from './app/journal.ts';
import { Checkers } from './checkers/checkers.ts';
import { judge, spell } from './checkers/judge.ts';
import type { Outage } from './checkers/outages.ts';
import type { LockSummary } from './locks/rig.ts';
import { Run } from './run.ts';
import { checkVariant } from './scenario/check.ts';
import { DEFAULT_SEED, DEFAULT_UNTIL_MS, type Scenario } from './scenario/schema.ts';
import { sharedWith, withSteps } from './scenario/variants.ts';
import type { LogLine, RecordedProgram, RecordedReply } from './transcript.ts';

export interface Summary {
  requests: Record<Outcome, number>;
  lostWrites: number;
  staleReads: number;
  /** How long any shard had two writable masters. */
  twoMastersMs: number;
  /** All outages together. */
  outageMs: number;
  outages: Outage[];
  /** The rightful masters that are running at the end. */
  masters: string[];
  app?: AppFigures;
  locks?: LockSummary;
}

export interface Report {
  seed: number;
  digest: string;
  passed: boolean;
  /** A line for each expectation that was not met. */
  failures: string[];
  logs: LogLine[];
  replies: RecordedReply[];
  programs: RecordedProgram[];
  summary: Summary;
  /** Each run on the same seed. Their failures are among the scenario's. */
  variants?: { name: string; digest: string; summary: Summary }[];
}

/** Runs a scenario, and each of its variants, to its `until` under the checkers. */
export async function runToEnd(scenario: Scenario): Promise<Report> {
  const report = await runAlone(scenario);
  for (const variant of scenario.variants ?? []) {
    const { digest, summary, failures } = await runAlone(
      withSteps(checkVariant(scenario, variant), sharedWith(variant, scenario.steps)),
    );
    (report.variants ??= []).push({ name: variant.name, digest, summary });
    report.failures.push(...failures.map((failure) => `${variant.name}: ${failure}`));
  }
  return { ...report, passed: report.failures.length === 0 };
}

async function runAlone(scenario: Scenario): Promise<Report> {
  const run = new Run(scenario);
  const checkers = new Checkers(run, false);
  await run.advanceTo(msToNs(scenario.until ?? DEFAULT_UNTIL_MS));
  return reportOn(checkers);
}

/** On the run so far. */
export function reportOn(checkers: Checkers): Report {
  const { scenario, transcript, digest, world } = checkers.run;
  const nowMs = checkers.sample();
  const failures = (scenario.expect ?? []).flatMap((condition) => {
    const { isMet, found } = judge(condition, checkers, nowMs);
    return isMet ? [] : `expected ${spell(condition)}, but found ${found}`;
  });
  return {
    seed: scenario.seed ?? DEFAULT_SEED,
    digest,
    passed: failures.length === 0,
    failures,
    logs: transcript.logs(),
    replies: transcript.replies.toArray().sort((a, b) => a.at - b.at),
    programs: transcript.programs(),
    summary: {
      requests: transcript.requests,
      lostWrites: checkers.lostWrites.countAt(nowMs),
      staleReads: checkers.staleReads.total,
      twoMastersMs: checkers.twoMastersMs,
      outageMs: checkers.outages.totalMs(),
      outages: checkers.outages.allAt(nowMs),
      masters: checkers.mastery.at(nowMs)?.masters ?? [],
      ...(checkers.app && { app: checkers.app.figures(0, nowMs) }),
      ...(world.locks && { locks: world.locks.summary }),
    },
  };
}
