import type { OutputLine, ProgramFault } from '../../shared/programs.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import { Checkers } from '../checkers/checkers.ts';
import { spellUnmet, stepsNeverRun } from '../conditions/failures.ts';
import { figureNamed, type Unit } from '../conditions/figures.ts';
import { judge, judgeAtEnd, type Verdict } from '../conditions/judge.ts';
import { WHOLE_RUN, windowOf } from '../conditions/windows.ts';
import type { Member } from '../world/member.ts';
import { type Advance, Run } from '../run.ts';
import type { Condition } from '../scenario/condition-schema.ts';
import { InputError } from '../scenario/problems.ts';
import { DEFAULT_UNTIL_MS, type Scenario } from '../scenario/schema.ts';

/** How one run did on one condition of `expect`. */
export interface Finding {
  isMet: boolean;
  /** In English, to follow "but found". */
  found: string;
  /** For a condition that bounds an amount. */
  measured?: { amount: number; unit: Unit };
  /** From when it was no longer met or, if it never was, when its time was up. */
  failedAtMs?: number;
}

export interface CodeError extends ProgramFault {
  /** The program whose code it is. For a copy, that is its original. */
  program: string;
}

export interface SeedVerdict {
  seed: number;
  passed: boolean;
  /** One for each condition, or none if the run could not be finished. */
  findings: Finding[];
  /** A line for each reason that it failed, as `redscope run` prints them. */
  failures: string[];
  /** In a run that failed, the first error in any program's code. It may well be the cause. */
  codeError?: CodeError;
  /** The first lines that the programs printed, if they printed any. */
  output?: OutputLine[];
  /** The first failing moment. */
  failedAtMs?: number;
}

/** The search for a failing moment looks at no more moments than this. */
const MOST_MOMENTS = 200;
const MOST_OUTPUT_LINES = 100;

/** Runs an answered challenge under one seed. A run that outgrows the lab's limits fails. */
export async function judgeSeed(
  scenario: Scenario,
  seed: number,
  advance: Advance = (run, untilNs) => run.advanceTo(untilNs),
): Promise<SeedVerdict> {
  const { expect = [], until = DEFAULT_UNTIL_MS } = scenario;
  const run = new Run({ ...scenario, seed });
  const checkers = new Checkers(run, false);
  let codeError: CodeError | undefined;
  const noteError = ({ name }: Member, fault: ProgramFault): void => {
    const program = scenario.programs?.find(({ copies }) => copies?.includes(name))?.name ?? name;
    codeError ??= { ...fault, program };
  };
  for (const signal of [run.world.code.failed, run.world.code.threw]) signal.on(noteError);
  const output: OutputLine[] = [];
  run.world.code.printed.on((line) => output.length < MOST_OUTPUT_LINES && output.push(line));
  try {
    await advance(run, msToNs(until));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const failedAtMs = Math.max(0, nsToMs(run.nowNs));
    return { seed, passed: false, findings: [], failures: [error.message], failedAtMs };
  }
  const endMs = checkers.sample();
  const findings = expect.map((condition) => findingOn(condition, checkers, endMs));
  const failures = [
    ...findings.flatMap(({ isMet, found }, index) => (isMet ? [] : spellUnmet(expect[index], found))),
    ...stepsNeverRun(run),
  ];
  const verdict = { seed, findings, failures, ...(output.length > 0 && { output }) };
  if (failures.length === 0) return { ...verdict, passed: true };
  const failedAtMs = Math.min(endMs, ...findings.flatMap((finding) => finding.failedAtMs ?? []));
  if (codeError) failures.unshift(spellCodeError(codeError));
  return { ...verdict, passed: false, failedAtMs, ...(codeError && { codeError }) };
}

function spellCodeError({ program, line, message }: CodeError): string {
  return `${program}${line ? `, line ${line}` : ''}: ${message}`;
}

function findingOn(condition: Condition, checkers: Checkers, endMs: number): Finding {
  const { isMet, found, doubt } = judgeAtEnd(condition, checkers, endMs);
  const { fromMs, toMs } = windowOf(condition, WHOLE_RUN);
  const span = { fromMs, toMs: Math.min(toMs, endMs) };
  const finding: Finding = { isMet, found };
  if (!doubt && 'figure' in condition) {
    const { figure, of, peak } = condition;
    const amount = checkers.ledger.value(figure, { of, ...span }, peak);
    finding.measured = { amount, unit: figureNamed(figure).unit };
  }
  if (!doubt && 'error' in condition) {
    const amount = checkers.ledger.errorCount(condition.error, { of: condition.of, ...span });
    finding.measured = { amount, unit: 'count' };
  }
  if (!doubt && 'tally' in condition) {
    const amount = checkers.ledger.tally(condition.tally, { of: condition.of, ...span });
    finding.measured = { amount, unit: 'count' };
  }
  if (!isMet) finding.failedAtMs = failingMomentOf(condition, checkers, span.fromMs, span.toMs);
  return finding;
}

/** Walks back from the end of the window to the last moment at which the condition still held. */
function failingMomentOf(condition: Condition, checkers: Checkers, fromMs: number, toMs: number): number {
  const { intervalMs } = checkers;
  const stepMs = intervalMs * Math.max(1, Math.ceil((toMs - fromMs) / intervalMs / MOST_MOMENTS));
  // An upper bound holds for as long as there is nothing to measure.
  const holds = ({ isMet, doubt }: Verdict): boolean =>
    isMet || (doubt === 'unseen' && 'atMost' in condition);
  for (let failingMs = toMs; failingMs > fromMs; failingMs -= stepMs)
    if (holds(judge(condition, checkers, Math.max(fromMs, failingMs - stepMs)))) return failingMs;
  return toMs;
}
