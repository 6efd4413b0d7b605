import type { Scheduler } from '../sim/scheduler.ts';
import { Signal } from '../sim/signal.ts';
import { msToNs, nsToMs } from '../sim/time.ts';
import { withEngines } from '../redis/profiles/engines.ts';
import { applyAction, noteAction, problemsWithAction } from './actions/actions.ts';
import { LIMITS } from './limits.ts';
import { watchForOverload } from './overload.ts';
import type { CheckedAction, Step } from './scenario/action-schema.ts';
import { Inventory } from './scenario/inventory.ts';
import { checkAction } from './scenario/check.ts';
import { refuse } from './scenario/problems.ts';
import type { Scenario } from './scenario/schema.ts';
import { Transcript } from './transcript.ts';
import { launchAll, warmUpNs, warmUpShareAfter } from './world/start.ts';
import { World, type WorldOptions } from './world/world.ts';

/** A planned step that something done by hand made impossible, as by removing the node that it names. */
export interface SkippedStep {
  step: Step;
  reason: string;
}

/** A caller's own way to move a run on, as with a progress bar. It may throw an InputError to give the run up. */
export type Advance = (run: Run, untilNs: number) => Promise<void>;

/** The steps that a run of that scenario would not skip, once it had applied those that are `done`. */
export function possibleAmong(
  steps: readonly Step[],
  scenario: Scenario,
  done: readonly Step[] = [],
): Step[] {
  const inventory = new Inventory(scenario);
  for (const step of done) noteAction(step, inventory);
  return steps.filter((step) => {
    const isPossible = problemsWithAction(step, inventory).length === 0;
    if (isPossible) noteAction(step, inventory);
    return isPossible;
  });
}

/**
 * One run: a pure function of its scenario, seed and actions.
 *
 * A scenario's steps and actions done by hand take the same path. Each is applied after all events
 * due at its instant, so how the time between was divided into calls makes no difference.
 * Attach observers first, then `advanceTo(0)` to warm up.
 */
export class Run {
  readonly world: World;
  readonly transcript: Transcript;
  readonly scheduler: Scheduler;
  readonly inventory: Inventory;
  /** Just before an action takes effect, and just after. */
  readonly acting = new Signal<Step>();
  readonly acted = new Signal<Step>();
  readonly applied: Step[] = [];
  /** In order of time. The recording leaves them out, as a scenario that held them would be refused. */
  readonly skipped: SkippedStep[] = [];
  readonly stepSkipped = new Signal<SkippedStep>();
  /** How many actions were done by hand. */
  unplannedCount = 0;
  /** Why it can go no further. */
  overload: string | undefined;
  private readonly startNs: number;
  private planned: readonly Step[];
  private nextPlanned = 0;
  private actionCharacters = 0;

  constructor(
    /** Its variants may be changed: they have no effect on this run. */
    public scenario: Scenario,
    options: WorldOptions = {},
  ) {
    this.startNs = 0 - warmUpNs(scenario);
    this.world = new World(scenario, this.startNs, options);
    this.scheduler = this.world.simulation.scheduler;
    this.transcript = new Transcript(this.world);
    this.inventory = new Inventory(scenario);
    this.inventory.admitRealClients(options.realClients ?? []);
    this.planned = scenario.steps ?? [];
    watchForOverload(this.world, (reason) => {
      this.overload ??= `the run stopped at ${Math.round(nsToMs(this.nowNs)) / 1000} s: ${reason}`;
      this.scheduler.interrupt();
    });
    launchAll(this.world);
  }

  get nowNs(): number {
    return this.scheduler.nowNs;
  }

  /** How much of the work of warming up is done, from 0 to 1. */
  get warmUpShare(): number {
    return this.nowNs >= 0 ? 1 : warmUpShareAfter(this.world, this.nowNs - this.startNs, -this.startNs);
  }

  /** When anything will next happen. */
  get nextDueNs(): number {
    return Math.min(this.scheduler.nextDueNs, this.nextStepNs);
  }

  get digest(): string {
    return this.world.simulation.digest.toString();
  }

  /** The planned steps whose time has not come, whether or not they are still possible. */
  get pendingSteps(): readonly Step[] {
    return this.planned.slice(this.nextPlanned);
  }

  /** Everything that is due by that time has happened. */
  hasReached(timeNs: number): boolean {
    return (
      this.nowNs > timeNs || (this.nowNs === timeNs && this.nextDueNs > timeNs && !this.scheduler.heldBy)
    );
  }

  private get nextStepNs(): number {
    return this.nextPlanned < this.planned.length ? msToNs(this.planned[this.nextPlanned].at) : Infinity;
  }

  /**
   * False when it stopped short: interrupted, held by real work, or after `taskLimit` events.
   * Throws an InputError once the run has outgrown its limits.
   */
  tryAdvanceTo(untilNs: number, taskLimit = Infinity): boolean {
    for (let stepNs = this.nextStepNs; stepNs <= untilNs; stepNs = this.nextStepNs) {
      if (!this.runUntil(stepNs, taskLimit)) return false;
      const step = this.planned[this.nextPlanned++];
      const [problem] = problemsWithAction(step, this.inventory);
      if (problem) this.skip({ step, reason: problem.message });
      else this.apply(step);
    }
    return this.runUntil(untilNs, taskLimit);
  }

  /** Runs to that time or, once `isDone` says so after an interruption, to the end of that instant. */
  async advanceTo(untilNs: number, isDone?: () => boolean): Promise<void> {
    while (!this.tryAdvanceTo(isDone?.() ? this.nowNs : untilNs)) await this.scheduler.heldBy;
  }

  /** Applies an action now. Rejects with an InputError, having changed nothing, if it is invalid. */
  async do(input: unknown): Promise<void> {
    await this.advanceTo(this.nowNs);
    const action = await withEngines(() => checkAction(input, this.inventory));
    this.requireRoomFor(action);
    this.unplannedCount++;
    this.apply({ at: nsToMs(this.nowNs), ...action });
    await this.advanceTo(this.nowNs);
  }

  /** A scenario that replays this run, with the steps that are still to come. */
  recording(): Scenario {
    return { ...this.scenario, steps: [...this.applied, ...this.stepsToCome()] };
  }

  /** Adds steps to come, none of them earlier than the present. */
  plan(steps: readonly Step[]): void {
    this.planned = [...this.pendingSteps, ...steps].sort((a, b) => a.at - b.at);
    this.nextPlanned = 0;
  }

  /** Drops the steps still to come, but for those that `keep` spares. */
  replan(keep: (step: Step) => boolean): void {
    this.planned = this.pendingSteps.filter(keep);
    this.nextPlanned = 0;
  }

  private runUntil(untilNs: number, taskLimit: number): boolean {
    if (this.overload) refuse(this.overload);
    return this.scheduler.runUntil(untilNs, taskLimit);
  }

  private requireRoomFor(action: CheckedAction): void {
    const texts = Object.values(action).filter((value) => typeof value === 'string');
    const characters = texts.reduce((sum, text) => sum + text.length, this.actionCharacters);
    const stepCount = this.applied.length + this.planned.length - this.nextPlanned;
    if (stepCount >= LIMITS.steps || characters > LIMITS.actionCharacters) {
      const [count, length] = [LIMITS.steps, LIMITS.actionCharacters].map((most) =>
        most.toLocaleString('en'),
      );
      refuse(`a run takes at most ${count} actions and commands, of ${length} characters in all`);
    }
    this.actionCharacters = characters;
  }

  /** The steps to come, without those that something done by hand has made impossible. */
  private stepsToCome(): Step[] {
    if (this.nextPlanned === this.planned.length) return [];
    return possibleAmong(this.pendingSteps, this.scenario, this.applied);
  }

  private skip(skipped: SkippedStep): void {
    this.skipped.push(skipped);
    this.stepSkipped.emit(skipped);
  }

  private apply(step: Step): void {
    const { at: _, ...action } = step;
    this.acting.emit(step);
    this.applied.push(step);
    applyAction(action, this.world, this.inventory);
    this.acted.emit(step);
  }
}
