import type { Recorder } from '../history/history.ts';
import { consoleProbe, ConsoleRecorder } from './console.ts';
import { logProbe } from './log.ts';
import { nodeTableProbe } from './node-table.ts';
import type { Probe } from './probe.ts';
import { requestsProbe } from './requests.ts';

export const PROBES = {
  console: consoleProbe,
  log: logProbe,
  nodeTable: nodeTableProbe,
  requests: requestsProbe,
} satisfies Record<string, Probe<never, unknown>>;

export const RECORDERS: readonly Recorder[] = [ConsoleRecorder];

export type ProbeName = keyof typeof PROBES;
export type QueryOf<N extends ProbeName> =
  (typeof PROBES)[N] extends Probe<infer Query, unknown> ? Query : never;
export type AnswerOf<N extends ProbeName> =
  (typeof PROBES)[N] extends Probe<never, infer Answer> ? Answer : never;
