import { nsToMs } from '../sim/time.ts';
import { History } from '../lab/history/history.ts';
import { Cues } from '../lab/lesson/cues.ts';
import { RECORDERS } from '../lab/probes/probes.ts';
import { Run } from '../lab/run.ts';
import type { Scenario } from '../lab/scenario/schema.ts';

let runCount = 0;

/** A run, and the journal from which any of its instants can be shown. */
export class JournaledRun {
  readonly id = ++runCount;
  readonly run: Run;
  readonly history: History;

  constructor(scenario: Scenario) {
    this.run = new Run(scenario);
    this.history = new History(this.run, RECORDERS);
  }

  get cues(): Cues {
    return this.history.recorder(Cues);
  }

  get endMs(): number {
    return nsToMs(this.run.nowNs);
  }
}
