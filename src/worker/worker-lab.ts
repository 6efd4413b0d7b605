import * as acting from './calls/acting.ts';
import * as building from './calls/building.ts';
import * as clips from './calls/clips.ts';
import * as code from './calls/code.ts';
import * as challenges from './calls/challenges.ts';
import * as drill from './calls/drill.ts';
import * as engines from './calls/engines.ts';
import * as frames from './calls/frames.ts';
import * as lessons from './calls/lessons.ts';
import * as loading from './calls/loading.ts';
import * as playback from './calls/playback.ts';
import * as reading from './calls/reading.ts';
import * as search from './calls/search.ts';
import { WorkerState } from './worker-state.ts';

const CALLS = {
  ...loading,
  ...playback,
  ...acting,
  ...building,
  ...challenges,
  ...code,
  ...drill,
  ...engines,
  ...frames,
  ...lessons,
  ...reading,
  ...search,
  ...clips,
};

type Bound<Call> = Call extends (state: WorkerState, ...args: infer Args) => infer Result
  ? (...args: Args) => Result
  : never;

/** One lab as the page drives it. Each function that a file of `calls` exports is a method. */
export type WorkerLab = { -readonly [Name in keyof typeof CALLS]: Bound<(typeof CALLS)[Name]> };

export function createWorkerLab(): WorkerLab {
  const state = new WorkerState();
  const calls = Object.entries(CALLS) as [string, (state: WorkerState) => unknown][];
  const methods: object = Object.fromEntries(
    calls.map(([name, call]) => [name, call.bind(undefined, state)]),
  );
  return methods as WorkerLab;
}
