import { nsToMs } from '../../sim/time.ts';
import { Eviction } from '../../redis/eviction/eviction.ts';
import { Fork } from '../../redis/persistence/fork.ts';
import { Activity } from '../../redis/replication/activity.ts';
import type { Server } from '../../redis/server/server.ts';
import { APP_FIGURES } from '../app/figures.ts';
import type { Member } from '../world/member.ts';
import { keyCountOf, RedisNode } from '../world/redis-node.ts';
import type { Checkers } from '../checkers/checkers.ts';
import type { LockCounts } from '../checkers/locks.ts';
import type { Phase } from '../account/outages.ts';
import type { Tally } from '../checkers/requests.ts';

export type Unit = 'count' | 'ms' | 'share' | 'bytes';

/** Whose figure it is. One that names no subject belongs to the whole run. */
export type Subject = 'client' | 'server' | 'process' | 'locks' | 'app';

/** Undefined where the figure does not apply. */
type Reader = (member: Member, checkers: Checkers) => number | undefined;

/**
 * Something measured, which a condition can put bounds on.
 * - `total` counts up. It is taken over the window, and summed over members.
 * - `level` is taken at the window's end, and is the highest of any server that is running.
 * - `ofRun` reads it for the run as a whole; `isTotal` says that it counts up.
 * - `ofWindow` has a record of its own, from which it reads any stretch of the run.
 * - `derived` works it out from others.
 */
export interface Figure {
  unit: Unit;
  about?: Subject;
  total?: Reader;
  level?: Reader;
  ofRun?: (checkers: Checkers, nowMs: number) => number;
  ofWindow?: (checkers: Checkers, fromMs: number, toMs: number, of: string | undefined) => number;
  isTotal?: boolean;
  /** Its total starts from 0 in each new process. */
  isPerProcess?: boolean;
  /** It is about the whole run, and is worked out from the clients' calls. */
  needsCalls?: boolean;
  /** Why there can be nothing to measure. */
  lack?: (of: string | undefined) => string;
  derived?: (valueOf: (name: string) => number, spanMs: number) => number;
}

const ofClient = (read: (tally: Tally) => number, unit: Unit = 'count'): Figure => ({
  unit,
  about: 'client',
  total: ({ name }, { tallies }) => {
    const tally = tallies.get(name);
    return tally && read(tally);
  },
});

const fromServer =
  (read: (server: Server) => number): Reader =>
  (member) =>
    member instanceof RedisNode && member.server && !member.isSentinel && member.isUp
      ? read(member.server)
      : undefined;

const ofServer = (read: (server: Server) => number | undefined): Figure => ({
  unit: 'count',
  about: 'server',
  isPerProcess: true,
  total: fromServer((server) => read(server) ?? 0),
});

const levelOfServer = (read: (server: Server) => number, unit: Unit): Figure => ({
  unit,
  about: 'server',
  level: fromServer(read),
  lack: (of) => (of === undefined ? 'no server is running' : `${of} is not running`),
});

const ofPhase = (phase: Phase): Figure => ({
  unit: 'ms',
  ofRun: ({ account }, nowMs) => account.outages.latestAt(nowMs)?.phases?.[phase] ?? NaN,
  needsCalls: true,
  lack: () => 'there was no outage, or the latest had no such phase',
});

const ofLocks = (count: keyof LockCounts): Figure => ({
  unit: 'count',
  about: 'locks',
  isTotal: true,
  ofRun: ({ run }) => run.world.locks?.checker.counts[count] ?? 0,
});

const OF_APP = Object.fromEntries(
  Object.entries(APP_FIGURES).map(([name, figure]) => [name, { ...figure, about: 'app' }]),
) as typeof APP_FIGURES;

export const FIGURES = {
  ok: ofClient(({ ok }) => ok),
  failed: ofClient(({ failed }) => failed),
  unknown: ofClient(({ unknown }) => unknown),
  errors: {
    unit: 'count',
    about: 'client',
    isTotal: true,
    derived: (valueOf) => valueOf('failed') + valueOf('unknown'),
  },
  waited: ofClient(({ waitedNs }) => nsToMs(waitedNs), 'ms'),
  latency: {
    unit: 'ms',
    about: 'client',
    derived: (valueOf) => valueOf('waited') / valueOf('ok'),
    lack: () => 'no request succeeded',
  },

  lostWrites: { unit: 'count', ofRun: ({ account }, nowMs) => account.lostWrites.countAt(nowMs) },
  appliedTwice: {
    unit: 'count',
    about: 'client',
    total: ({ name }, { account }) => account.doubledWrites.countOf(name),
  },
  staleReads: {
    unit: 'count',
    about: 'server',
    total: ({ name }, { account }) => account.staleReads.servedBy(name),
  },
  twoMasters: { unit: 'ms', isTotal: true, ofRun: ({ account }) => account.twoMastersMs },
  outage: {
    unit: 'ms',
    about: 'client',
    isTotal: true,
    ofWindow: ({ account }, fromMs, toMs, of) => account.outages.msWithin(fromMs, toMs, of),
  },
  detect: ofPhase('detect'),
  elect: ofPhase('elect'),
  promote: ofPhase('promote'),
  reconnect: ofPhase('reconnect'),

  keys: levelOfServer(keyCountOf, 'count'),
  memory: levelOfServer(({ memory }) => memory.usedBytes, 'bytes'),
  residentMemory: levelOfServer(({ memory }) => memory.resident.rssBytes, 'bytes'),
  oomKills: {
    unit: 'count',
    about: 'server',
    total: (member) =>
      member instanceof RedisNode ? (member.machine.oomKillCounts.get(member.name) ?? 0) : undefined,
  },
  copiedMemory: levelOfServer(
    (server) => server.existingPart(Fork)?.child?.copyOnWrite.sizeBytes ?? 0,
    'bytes',
  ),
  busy: {
    unit: 'ms',
    about: 'process',
    isPerProcess: true,
    total: ({ process }, checkers) => process && checkers.busyMsOf(process),
  },
  cpu: { unit: 'share', about: 'process', derived: (valueOf, spanMs) => valueOf('busy') / spanMs },
  restarts: { unit: 'count', about: 'process', total: ({ restartCount }) => restartCount },
  commands: ofServer(({ stats }) => stats.commandsProcessed),
  evicted: ofServer((server) => server.existingPart(Eviction)?.evictedCount),
  expired: ofServer(({ stats }) => stats.expiredKeys),
  hits: ofServer(({ stats }) => stats.keyspaceHits),
  misses: ofServer(({ stats }) => stats.keyspaceMisses),
  hitRatio: {
    unit: 'share',
    about: 'server',
    derived: (valueOf) => valueOf('hits') / (valueOf('hits') + valueOf('misses')),
    lack: () => 'no key was read',
  },
  fullSyncs: ofServer((server) => server.existingPart(Activity)?.counters.fullSyncs),
  partialSyncs: ofServer((server) => server.existingPart(Activity)?.counters.partialSyncsAccepted),

  acquisitions: ofLocks('acquisitions'),
  overlaps: ofLocks('overlaps'),
  updates: ofLocks('updates'),
  lostUpdates: {
    unit: 'count',
    about: 'locks',
    ofRun: ({ run }) => run.world.locks?.checker.counts.lostUpdates ?? 0,
  },
  damaged: ofLocks('damaged'),
  fenced: ofLocks('fenced'),
  lockWait: { unit: 'ms', about: 'locks', ofRun: ({ run }) => run.world.locks?.longestWaitMs ?? 0 },
  lockStall: { unit: 'ms', about: 'locks', ofRun: ({ run }) => run.world.locks?.stallMs ?? 0 },

  ...OF_APP,
} satisfies Record<string, Figure>;

export type FigureName = keyof typeof FIGURES;
export const FIGURE_NAMES = Object.keys(FIGURES) as [FigureName, ...FigureName[]];

export function figureNamed(name: string): Figure {
  return FIGURES[name as FigureName];
}
