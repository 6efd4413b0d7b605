import { task } from '../../sim/scheduler.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import type { Checkers } from '../checkers/checkers.ts';
import { figureNamed, FIGURES, type Unit } from '../conditions/figures.ts';
import { judge } from '../conditions/judge.ts';
import type { ProbeContext } from '../probes/probe.ts';
import type { Run } from '../run.ts';
import { DEFAULT_UNTIL_MS } from '../scenario/schema.ts';
import type { Caption } from './schema.ts';

export type Value = string | { amount: number; unit: Unit };

/** The moment that a caption waited for, and what its `{names}` stood for then. */
export interface Cue {
  atMs: number;
  values: Record<string, Value>;
}

/** Finds each caption's moment as the run goes by, in order. It only listens, and stops the scheduler there. */
export class Cues {
  readonly reached: Cue[] = [];
  private readonly captions: readonly Caption[];

  constructor(
    private readonly run: Run,
    private readonly record: { checkers: Checkers },
  ) {
    this.captions = run.scenario.lesson?.captions ?? [];
    if (this.captions.length === 0) return;
    const { scheduler, world } = run;
    const { ledger } = record.checkers;
    for (const { when, values = {}, goals = [] } of this.captions) {
      ledger.watch([...(when ? [when] : []), ...Object.values(values)]);
      // Goals count from their caption's moment, but a check must have seen the whole run.
      for (const goal of goals) ledger.watchChecks(goal.when);
    }
    const look = (): void => this.look();
    const pending = task(look);
    // Once whatever gave the signal has finished, and has been recorded.
    const lookSoon = (): void => {
      if (run.nowNs >= 0 && this.reached.length < this.captions.length)
        scheduler.schedule(pending, run.nowNs);
    };
    for (const signal of [
      world.simulation.logged,
      world.operator.answered,
      record.checkers.sampled,
      run.acted,
    ])
      signal.on(lookSoon);
    for (const { at } of this.captions) if (at) scheduler.schedule(task(look), msToNs(at));
  }

  /** A caption that has not come by the scenario's end is taken never to come. */
  get deadlineNs(): number {
    return Math.max(this.run.nowNs, msToNs(this.run.scenario.until ?? DEFAULT_UNTIL_MS));
  }

  /** The first moment after that time, if the run has got to one. */
  nextAfter(ms: number): number {
    return this.reached.find(({ atMs }) => atMs > ms)?.atMs ?? Infinity;
  }

  private look(): void {
    const { checkers } = this.record;
    const atMs = nsToMs(this.run.nowNs);
    for (const caption of this.captions.slice(this.reached.length)) {
      const { at = 0, when, goals = [] } = caption;
      if (this.run.nowNs < msToNs(at)) return;
      const verdict = when && judge(when, checkers, atMs);
      if (verdict && !verdict.isMet) return;
      checkers.ledger.watch(
        goals.map((goal) => goal.when),
        atMs,
      );
      const names = JSON.stringify(caption.say).match(/(?<=\{)[\w.-]+(?=\})/g) ?? [];
      const values = names.map((name) => [
        name,
        name === 'who' && verdict?.who ? verdict.who : this.valueOf(name, caption, atMs),
      ]);
      this.reached.push({ atMs, values: Object.fromEntries(values) as Cue['values'] });
      this.run.scheduler.interrupt();
    }
  }

  private valueOf(name: string, { values = {} }: Caption, atMs: number): Value | undefined {
    const { ledger } = this.record.checkers;
    const asked = Object.hasOwn(values, name) ? values[name] : undefined;
    if (asked || Object.hasOwn(FIGURES, name)) {
      const { figure = name, of, after = 0, before = atMs, peak } = asked ?? {};
      const amount = ledger.value(figure, { of, fromMs: after, toMs: Math.min(before, atMs) }, peak);
      return { amount, unit: figureNamed(figure).unit };
    }
    return name === 'master' ? ledger.mastersAt(atMs).join(', ') : undefined;
  }
}

/** The cues up to the playhead. */
export const cuesProbe = {
  fromJournal: ({ history, nowMs }: ProbeContext, _: unknown): Cue[] =>
    history.recorder(Cues).reached.filter(({ atMs }) => atMs <= nowMs),
};
