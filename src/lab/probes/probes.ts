import type { Recorder } from '../history/history.ts';
import { chartProbe } from './charts.ts';
import { consoleProbe, ConsoleRecorder } from './console.ts';
import { electionProbe } from './election/probe.ts';
import { logProbe } from './log.ts';
import { messageProbe, sequenceProbe } from './messages.ts';
import { nodeTableProbe } from './node-table.ts';
import type { Probe } from './probe.ts';
import { requestsProbe } from './requests.ts';

export const PROBES = {
  chart: chartProbe,
  console: consoleProbe,
  election: electionProbe,
  log: logProbe,
  message: messageProbe,
  nodeTable: nodeTableProbe,
  requests: requestsProbe,
  sequence: sequenceProbe,
} satisfies Record<string, Probe<never, unknown>>;

export const RECORDERS: readonly Recorder[] = [ConsoleRecorder];

export type ProbeName = keyof typeof PROBES;
export type QueryOf<N extends ProbeName> =
  (typeof PROBES)[N] extends Probe<infer Query, unknown> ? Query : never;
export type AnswerOf<N extends ProbeName> =
  (typeof PROBES)[N] extends Probe<never, infer Answer> ? Answer : never;
