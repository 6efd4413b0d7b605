import type { Schedule, Trial } from '../../shared/search.ts';
import { msToNs } from '../../sim/time.ts';
import { LOOK_EVERY_MS, WaitForCalm } from '../chaos/calm.ts';
import { disorderIn } from '../chaos/convergence.ts';
import { Checkers } from '../checkers/checkers.ts';
import { judge, judgeAtEnd, spell } from '../conditions/judge.ts';
import { Run } from '../run.ts';
import type { Condition } from '../scenario/condition-schema.ts';
import { InputError } from '../scenario/problems.ts';
import { DEFAULT_UNTIL_MS } from '../scenario/schema.ts';
import type { SearchPlan } from './plan.ts';
import { endOf, scheduleOf, withSchedule } from './schedule.ts';
import { Striker } from './striker.ts';

export interface Played {
  schedule: Schedule;
  /** The expectations that were not met, and `RECOVERY` if it never recovered. */
  broken: string[];
  endMs: number;
}

export const RECOVERY = 'recovery';
const HARMS = ['lostWrites', 'appliedTwice', 'twoMasters'];

/** The run of one trial, which is looked at every few seconds to see whether it has its verdict. */
export class TrialRun {
  private readonly checkers: Checkers;
  private readonly striker: Striker | undefined;
  private readonly schedule: Schedule;
  private readonly expect: readonly Condition[];
  private readonly wait: WaitForCalm;
  private readonly mustBreakByMs: number;
  private nowMs = 0;

  /** With `stopsEarly`, it ends as soon as the verdict is certain. */
  constructor(
    private readonly plan: SearchPlan,
    trial: Trial,
    private readonly stopsEarly: boolean,
  ) {
    const given = scheduleOf(trial, plan);
    const run = new Run(withSchedule(plan.scenario, given));
    this.checkers = new Checkers(run, false);
    if ('index' in trial)
      this.striker = new Striker(run, this.checkers.account, trial.index, plan.options, plan.window);
    this.schedule = { seed: given.seed, faults: this.striker?.faults ?? given.faults };
    this.expect = plan.scenario.expect ?? [];
    this.wait = new WaitForCalm(plan.recovery?.patienceMs ?? Infinity);
    this.mustBreakByMs = ('seed' in trial ? trial.mustBreakByMs : undefined) ?? Infinity;
  }

  async play(): Promise<Played> {
    const { recovery, scenario } = this.plan;
    const untilMs = recovery ? Infinity : (scenario.until ?? DEFAULT_UNTIL_MS);
    for (;;) {
      await this.advanceTo(Math.min(this.nowMs + LOOK_EVERY_MS, untilMs));
      const ending = this.lookForCalm();
      if (ending === 'givenUp') return this.played([...this.unmetAtEnd(), RECOVERY]);
      if (ending === 'calm' || this.nowMs >= untilMs) return this.played(this.unmetAtEnd());
      const broken = this.stopsEarly ? this.brokenForGood() : [];
      if (broken.length > 0 || this.nowMs >= this.mustBreakByMs) return this.played(broken);
    }
  }

  private async advanceTo(ms: number): Promise<void> {
    try {
      await this.checkers.run.advanceTo(msToNs(ms));
      this.nowMs = ms;
    } catch (error) {
      // Counting a run that outgrew the lab as a pass would be a guess.
      if (!(error instanceof InputError)) throw error;
      throw new InputError([{ path: [], message: `with seed ${this.schedule.seed}, ${error.message}` }]);
    }
  }

  private lookForCalm(): ReturnType<WaitForCalm['look']> {
    const {
      plan: { recovery, scenario },
      schedule: { faults },
      nowMs,
    } = this;
    const endsWhenCalm =
      recovery !== undefined || (this.stopsEarly && faults.length > 0 && this.expect.every(isAboutHarm));
    if (!endsWhenCalm || this.striker?.isDone === false) return undefined;
    const waitedMs = nowMs - Math.max(endOf(faults), scenario.steps?.at(-1)?.at ?? 0);
    return this.wait.look(waitedMs > 0 && isCalm(this.checkers, nowMs, recovery), waitedMs);
  }

  private unmetAtEnd(): string[] {
    const { checkers, nowMs } = this;
    checkers.sample();
    return this.expect.filter((condition) => !judgeAtEnd(condition, checkers, nowMs).isMet).map(spell);
  }

  private brokenForGood(): string[] {
    const isBroken = (condition: Condition): boolean => {
      const { isMet, isSettled, doubt } = judge(condition, this.checkers, this.nowMs);
      return !isMet && isSettled === true && !doubt;
    };
    return this.expect.filter(isBroken).map(spell);
  }

  private played(broken: string[]): Played {
    return { schedule: this.schedule, broken, endMs: this.nowMs };
  }
}

/** Such a figure changes only while a deployment is in trouble, so the rest of a run that has calmed down can be skipped. */
function isAboutHarm(condition: Condition): boolean {
  const isWholeRun = condition.after === undefined && condition.before === undefined;
  return isWholeRun && 'figure' in condition && HARMS.includes(condition.figure);
}

function isCalm({ account, run }: Checkers, nowMs: number, recovery: SearchPlan['recovery']): boolean {
  const { world } = run;
  if (account.outages.msWithin(nowMs - LOOK_EVERY_MS, nowMs) > 0) return false;
  // What still waits for TCP's next retry may yet do harm when it arrives.
  const isDataWaiting = [...world.simulation.network.stalls.values()].some(
    ({ sender, hasData }) => hasData && sender.purpose === 'client',
  );
  return !isDataWaiting && (recovery?.needsOrder === false || !disorderIn(world));
}
