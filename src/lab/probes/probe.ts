import type { History } from '../history/history.ts';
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
export type Probe<Query, Answer> =
  | { fromJournal(context: ProbeContext, query: Query): Answer }
  | { fromRun(run: Run, context: ProbeContext, query: Query): Answer };
