import type { Checkers } from '../checkers/checkers.ts';
import { judgeAtEnd } from './judge.ts';
import type { Run } from '../run.ts';
import type { Step } from '../scenario/action-schema.ts';
import type { Condition } from '../scenario/condition-schema.ts';
import { nsToMs } from '../../sim/time.ts';
import { amount, spell, spellAction } from './spelling.ts';

const MOST_STEPS_NAMED = 5;

/**
 * A line for each expectation that the run, ended now, does not meet. Expectations are written for all of
 * a scenario's steps, so a step that never ran fails them too.
 */
export function failuresOf(checkers: Checkers): string[] {
  const { expect = [] } = checkers.run.scenario;
  const unmet = expect.length === 0 ? [] : [...unmetAmong(expect, checkers), ...stepsNeverRun(checkers.run)];
  return [...unparsedCode(checkers.run), ...unmet];
}

/** Such code is a mistake in the scenario, whatever it expects, though only a run can find it. */
function unparsedCode({ transcript }: Run): string[] {
  return [...transcript.programFaults.values()]
    .filter(({ fault }) => fault === 'syntax')
    .map(
      ({ program, line, text }) =>
        `the code of ${program} cannot run${line ? `, because of line ${line}` : ''}: ${text}`,
    );
}

export function unmetAmong(conditions: readonly Condition[], checkers: Checkers): string[] {
  const nowMs = checkers.sample();
  return conditions.flatMap((condition) => {
    const { isMet, found } = judgeAtEnd(condition, checkers, nowMs);
    return isMet ? [] : spellUnmet(condition, found);
  });
}

export function spellUnmet(condition: Condition, found: string): string {
  return `expected ${spell(condition)}, but found ${found}`;
}

/** A line for each of the first few. */
export function stepsNeverRun({ skipped, pendingSteps, nowNs }: Run): string[] {
  const tooLate = `the run ended at ${amount(nsToMs(nowNs), 'ms')}; raise until`;
  const missed = [...skipped, ...pendingSteps.map((step) => ({ step, reason: tooLate }))];
  const lines = missed.slice(0, MOST_STEPS_NAMED).map(({ step, reason }) => neverRan(step, reason));
  const moreCount = missed.length - lines.length;
  return moreCount > 0 ? [...lines, `and ${moreCount} more never ran`] : lines;
}

function neverRan({ at, ...action }: Step, reason: string): string {
  return `the step ${spellAction(action)} at ${amount(at, 'ms')} never ran: ${reason}`;
}
