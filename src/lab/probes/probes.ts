import { CacheEvents } from '../app/cache-events.ts';
import type { Recorder } from '../history/history.ts';
import { Cues, cuesProbe } from '../lesson/cues.ts';
import { cacheCommandsProbe, cacheProbe, cacheSeriesProbe } from './cache.ts';
import { chartProbe } from './charts.ts';
import { conditionsProbe, findingsProbe, lostWritesProbe } from './checks.ts';
import { bounceProbe } from './console/bounce.ts';
import { commandsProbe } from './console/commands.ts';
import { consoleProbe, ConsoleRecorder } from './console/screen.ts';
import { electionProbe } from './election/probe.ts';
import { evictionProbe, EvictionRecorder, hitsProbe } from './eviction.ts';
import { filesProbe } from './files.ts';
import { gossipProbe, GossipRecorder } from './gossip.ts';
import { keysProbe } from './keys.ts';
import { LockRecorder, locksProbe } from './locks.ts';
import { logProbe } from './log.ts';
import { messageProbe, sequenceProbe } from './messages.ts';
import { nodeTableProbe } from './node-table.ts';
import type { Probe } from './probe.ts';
import { requestsProbe } from './requests.ts';
import { SlotRecorder, slotsProbe } from './slots.ts';
import { tapesProbe } from './tapes.ts';

export const PROBES = {
  bounce: bounceProbe,
  cache: cacheProbe,
  cacheCommands: cacheCommandsProbe,
  cacheSeries: cacheSeriesProbe,
  chart: chartProbe,
  commands: commandsProbe,
  conditions: conditionsProbe,
  console: consoleProbe,
  cues: cuesProbe,
  election: electionProbe,
  eviction: evictionProbe,
  files: filesProbe,
  findings: findingsProbe,
  gossip: gossipProbe,
  hits: hitsProbe,
  keys: keysProbe,
  locks: locksProbe,
  log: logProbe,
  lostWrites: lostWritesProbe,
  message: messageProbe,
  nodeTable: nodeTableProbe,
  requests: requestsProbe,
  sequence: sequenceProbe,
  slots: slotsProbe,
  tapes: tapesProbe,
} satisfies Record<string, Probe<never, unknown>>;

export const RECORDERS: readonly Recorder[] = [
  CacheEvents,
  ConsoleRecorder,
  Cues,
  EvictionRecorder,
  GossipRecorder,
  LockRecorder,
  SlotRecorder,
];

type Probes = typeof PROBES;
export type ProbeName = keyof Probes;
export type QueryOf<N extends ProbeName> = Probes[N] extends Probe<infer Query, unknown> ? Query : never;
export type AnswerOf<N extends ProbeName> = Probes[N] extends Probe<never, infer Answer> ? Answer : never;
