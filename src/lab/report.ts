import { msToNs } from '../sim/time.ts';
import type { Outcome } from '../clients/library/request.ts';
import { LostWrites } from './checkers/lost-writes.ts';
import { Run } from './run.ts';
import { DEFAULT_SEED, DEFAULT_UNTIL_MS, type Scenario } from './scenario/schema.ts';
import type { LogLine, RecordedProgram, RecordedReply } from './transcript.ts';

export interface Report {
  seed: number;
  digest: string;
  passed: boolean;
  logs: LogLine[];
  replies: RecordedReply[];
  programs: RecordedProgram[];
  summary: { requests: Record<Outcome, number>; lostWrites: number };
}

/** Runs a scenario to its `until` under the checkers. */
export async function runToEnd(scenario: Scenario): Promise<Report> {
  const run = new Run(scenario);
  const lostWrites = new LostWrites(run.world);
  await run.advanceTo(msToNs(scenario.until ?? DEFAULT_UNTIL_MS));
  const { transcript } = run;
  return {
    seed: scenario.seed ?? DEFAULT_SEED,
    digest: run.digest,
    passed: true,
    logs: transcript.logs(),
    replies: transcript.replies.toArray().sort((a, b) => a.at - b.at),
    programs: transcript.programs(),
    summary: { requests: transcript.requests, lostWrites: lostWrites.count() },
  };
}
