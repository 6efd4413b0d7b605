import type { Diagnosis } from '../shared/diagnosis.ts';
import { elsewhereText } from '../shared/elsewhere.ts';
import type { OutputLine } from '../shared/programs.ts';
import { msToNs } from '../sim/time.ts';
import type { Outcome } from '../clients/library/request.ts';
import type { UnsyncedReplica } from './account/syncs.ts';
import type { AppFigures } from './app/journal.ts';
import { Checkers } from './checkers/checkers.ts';
import { failuresOf, stepsNeverRun } from './conditions/failures.ts';
import { spellAction } from './conditions/spelling.ts';
import type { Outage } from './account/outages.ts';
import type { LockSummary } from './locks/rig.ts';
import { type Advance, Run } from './run.ts';
import { checkVariant } from './scenario/check.ts';
import { DEFAULT_SEED, DEFAULT_UNTIL_MS, type Scenario } from './scenario/schema.ts';
import { absentSteps, sharedWith, withSteps } from './scenario/variants.ts';
import type { LogLine, RecordedProgram, RecordedReply } from './transcript.ts';

/** A figure is null where it is unknown, because some client is `unobserved`. */
export interface Summary {
  requests: Record<Outcome, number> | null;
  lostWrites: number;
  /** Writes that a program called once, and the servers applied more than once. */
  appliedTwice: number | null;
  staleReads: number;
  /** How long any shard had two writable masters. */
  twoMastersMs: number;
  /** All outages together. */
  outageMs: number | null;
  /** Those of the clients whose calls the lab can see. */
  outages: Outage[];
  /** The clients whose calls the lab cannot see. It is absent when there are none. */
  unobserved?: string[];
  /** The rightful masters that are running at the end. */
  masters: string[];
  /** Why each shard that ends without a working master has no new one. */
  diagnoses?: Diagnosis[];
  unsyncedReplicas?: UnsyncedReplica[];
  app?: AppFigures;
  locks?: LockSummary;
}

export interface Report {
  seed: number;
  digest: string;
  passed: boolean;
  /** A line for each expectation that was not met. */
  failures: string[];
  /** A line for each step that lay past the end, or had become impossible. */
  stepsNeverRun?: string[];
  logs: LogLine[];
  replies: RecordedReply[];
  /** The runs of redis-cli. */
  programs: RecordedProgram[];
  /** What users' programs printed, and the faults that stopped them. */
  programOutput: OutputLine[];
  summary: Summary;
  /** Their failures are among the scenario's. */
  variants?: VariantReport[];
}

export interface VariantReport extends Pick<Report, 'digest' | 'summary' | 'stepsNeverRun'> {
  name: string;
}

/** Runs a scenario, and each of its variants, to its `until` under the checkers. */
export async function runToEnd(
  scenario: Scenario,
  advance: Advance = (run, untilNs) => run.advanceTo(untilNs),
): Promise<Report> {
  const report = await runAlone(scenario, advance);
  for (const variant of scenario.variants ?? []) {
    const { digest, summary, failures, stepsNeverRun } = await runAlone(
      withSteps(checkVariant(scenario, variant), sharedWith(variant, scenario.steps)),
      advance,
    );
    (report.variants ??= []).push({
      name: variant.name,
      digest,
      summary,
      ...(stepsNeverRun && { stepsNeverRun }),
    });
    // Otherwise a slip in naming the step would compare the scenario with itself.
    for (const step of absentSteps(variant, scenario.steps))
      failures.push(`the scenario has no step ${spellAction(step)} to leave out or replace`);
    report.failures.push(...failures.map((failure) => `${variant.name}: ${failure}`));
  }
  return { ...report, passed: report.failures.length === 0 };
}

async function runAlone(scenario: Scenario, advance: Advance): Promise<Report> {
  const run = new Run(scenario);
  const checkers = new Checkers(run, false);
  await advance(run, msToNs(scenario.until ?? DEFAULT_UNTIL_MS));
  const report = reportOn(checkers);
  for (const [index, recorded] of report.replies.entries()) {
    const refused = run.transcript.refusals.get(recorded);
    const elsewhere = refused && (await (await import('./engines/foreign-commands.ts')).elsewhereOf(refused));
    if (elsewhere) report.replies[index] = { ...recorded, note: elsewhereText(elsewhere).en };
  }
  return report;
}

/** On the run so far. */
export function reportOn(checkers: Checkers): Report {
  const { scenario, transcript, digest } = checkers.run;
  const missedSteps = stepsNeverRun(checkers.run);
  const failures = failuresOf(checkers);
  return {
    seed: scenario.seed ?? DEFAULT_SEED,
    digest,
    passed: failures.length === 0,
    failures,
    ...(missedSteps.length > 0 && { stepsNeverRun: missedSteps }),
    logs: transcript.logs(),
    replies: transcript.replies.toArray().sort((a, b) => a.at - b.at),
    programs: transcript.programs(),
    programOutput: transcript.programOutput.toArray(),
    summary: summaryOf(checkers),
  };
}

export function summaryOf(checkers: Checkers): Summary {
  const { transcript, world } = checkers.run;
  const nowMs = checkers.sample();
  const { account } = checkers;
  const [diagnoses, { unsynced }] = [account.diagnose(), account.syncs];
  const unobserved = world.unobserved.at(nowMs);
  const ifKnown = <T>(figure: T): T | null => (unobserved.length > 0 ? null : figure);
  return {
    requests: ifKnown(transcript.requests),
    lostWrites: account.lostWrites.countAt(nowMs),
    appliedTwice: ifKnown(account.doubledWrites.countAt(nowMs)),
    staleReads: account.staleReads.total,
    twoMastersMs: account.twoMastersMs,
    outageMs: ifKnown(account.outages.msWithin(0, nowMs)),
    outages: account.outages.allAt(nowMs),
    ...(unobserved.length > 0 && { unobserved }),
    masters: account.masters.at(nowMs)?.masters ?? [],
    ...(diagnoses.length > 0 && { diagnoses }),
    ...(unsynced.length > 0 && { unsyncedReplicas: unsynced }),
    ...(checkers.app && { app: checkers.app.figures(0, nowMs) }),
    ...(world.locks && { locks: world.locks.summary }),
  };
}
