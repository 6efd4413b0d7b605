import type { Recorder } from '../history/history.ts';
import { Cues, cuesProbe } from '../lesson/cues.ts';
import { conditionsProbe, findingsProbe, lostWritesProbe } from './checks.ts';
import { consoleProbe, ConsoleRecorder } from './console/screen.ts';
import { evictionProbe, EvictionRecorder, hitsProbe } from './eviction.ts';
import type { EXTRA_PROBES } from './extra-probes.ts';
import { gossipProbe, GossipRecorder } from './gossip.ts';
import { LockRecorder, locksProbe } from './locks.ts';
import { logProbe } from './log.ts';
import type { Probe } from './probe.ts';
import { requestsProbe } from './requests.ts';
import { SlotRecorder, slotsProbe } from './slots.ts';

/** Those of the first screen, and those with a recorder, which must listen from the start. */
export const CORE_PROBES = {
  conditions: conditionsProbe,
  console: consoleProbe,
  cues: cuesProbe,
  findings: findingsProbe,
  eviction: evictionProbe,
  gossip: gossipProbe,
  hits: hitsProbe,
  locks: locksProbe,
  log: logProbe,
  lostWrites: lostWritesProbe,
  requests: requestsProbe,
  slots: slotsProbe,
} satisfies Record<string, Probe<never, unknown>>;

export const RECORDERS: readonly Recorder[] = [
  ConsoleRecorder,
  Cues,
  EvictionRecorder,
  GossipRecorder,
  LockRecorder,
  SlotRecorder,
];

type Probes = typeof CORE_PROBES & typeof EXTRA_PROBES;
export type ProbeName = keyof Probes;
export type QueryOf<N extends ProbeName> = Probes[N] extends Probe<infer Query, unknown> ? Query : never;
export type AnswerOf<N extends ProbeName> = Probes[N] extends Probe<never, infer Answer> ? Answer : never;
