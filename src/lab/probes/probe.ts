import type { History, Recorder } from '../history/history.ts';
import type { Run } from '../run.ts';
import type { Transcript } from '../transcript.ts';

export interface ProbeContext {
  history: History;
  /** Of the whole run so far, which may reach past the playhead. */
  transcript: Transcript;
  /** The playhead. */
  nowMs: number;
}

/**
 * What one view asks for while it is open, as plain data. It only reads.
 * `fromJournal` can answer for any instant. `fromRun` needs the world as it stood at the playhead,
 * which in the past takes a replay.
 */
export type Probe<Query, Answer> = (
  | { fromJournal(context: ProbeContext, query: Query): Answer }
  | { fromRun(run: Run, context: ProbeContext, query: Query): Answer }
) & {
  /** While time moves it is answered for every frame, and not just ten times a second. */
  isAnimated?: boolean;
};

/** What the views of one subject ask, and what the journal must remember to answer them. */
export interface ProbeGroup {
  probes: Record<string, Probe<never, unknown>>;
  recorders: readonly Recorder[];
}
