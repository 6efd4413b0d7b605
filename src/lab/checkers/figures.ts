import { nsToMs } from '../../sim/time.ts';
import { Eviction } from '../../redis/eviction/eviction.ts';
import { Activity } from '../../redis/replication/activity.ts';
import type { Server } from '../../redis/server/server.ts';
import { APP_FIGURES } from '../app/figures.ts';
import type { Member } from '../world/member.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { Checkers } from './checkers.ts';
import type { LockCounts } from './locks.ts';
import type { Phase } from './outages.ts';
import type { Tally } from './requests.ts';

export type Unit = 'count' | 'ms' | 'share' | 'bytes';

/** Undefined where the figure does not apply. */
type Reader = (member: Member, checkers: Checkers) => number | undefined;

/**
 * Something measured, which a condition can put bounds on.
 * - `total` counts up (from 0 again after a restart). It is taken over the window, and summed over members.
 * - `level` is taken at the window's end, and is the highest of any member.
 * - `ofRun` reads it for the run as a whole; `isTotal` says that it counts up.
 * - `ofWindow` has a record of its own, from which it reads any stretch of the run.
 * - `derived` works it out from others.
 */
export interface Figure {
  unit: Unit;
  total?: Reader;
  level?: Reader;
  ofRun?: (checkers: Checkers, nowMs: number) => number;
  ofWindow?: (checkers: Checkers, fromMs: number, toMs: number) => number;
  isTotal?: boolean;
  derived?: (valueOf: (name: string) => number, spanMs: number) => number;
}

const ofClient =
  (read: (tally: Tally) => number): Reader =>
  ({ name }, { tallies }) => {
    const tally = tallies.get(name);
    return tally && read(tally);
  };

const ofServer =
  (read: (server: Server) => number | undefined): Reader =>
  (member) => {
    const { server } = member as Partial<RedisNode>;
    return server && !server.isSentinel && member.isUp ? read(server) : undefined;
  };

const ofPhase = (phase: Phase): Figure => ({
  unit: 'ms',
  ofRun: ({ outages }, nowMs) => outages.latestAt(nowMs)?.phases?.[phase] ?? 0,
});

const ofLocks = (count: keyof LockCounts): Figure => ({
  unit: 'count',
  isTotal: true,
  ofRun: ({ run }) => run.world.locks?.checker.counts[count] ?? 0,
});

export const FIGURES = {
  ok: { unit: 'count', total: ofClient(({ ok }) => ok) },
  failed: { unit: 'count', total: ofClient(({ failed }) => failed) },
  unknown: { unit: 'count', total: ofClient(({ unknown }) => unknown) },
  errors: { unit: 'count', derived: (valueOf) => valueOf('failed') + valueOf('unknown') },
  waited: { unit: 'ms', total: ofClient(({ waitedNs }) => nsToMs(waitedNs)) },
  latency: { unit: 'ms', derived: (valueOf) => valueOf('waited') / valueOf('ok') },

  lostWrites: { unit: 'count', ofRun: ({ lostWrites }, nowMs) => lostWrites.countAt(nowMs) },
  staleReads: { unit: 'count', total: ({ name }, { staleReads }) => staleReads.servedBy(name) },
  twoMasters: { unit: 'ms', isTotal: true, ofRun: ({ twoMastersMs }) => twoMastersMs },
  outage: {
    unit: 'ms',
    isTotal: true,
    total: ({ name }, { outages }) => outages.totalMs(name),
    ofRun: ({ outages }) => outages.totalMs(),
  },
  detect: ofPhase('detect'),
  elect: ofPhase('elect'),
  promote: ofPhase('promote'),
  reconnect: ofPhase('reconnect'),

  keys: {
    unit: 'count',
    level: ofServer(({ databases }) => databases.reduce((sum, db) => sum + db.size, 0)),
  },
  memory: { unit: 'bytes', level: ofServer(({ memory }) => memory.usedBytes) },
  busy: { unit: 'ms', total: ({ process }, checkers) => process && checkers.busyMsOf(process) },
  cpu: { unit: 'share', derived: (valueOf, spanMs) => valueOf('busy') / spanMs },
  commands: { unit: 'count', total: ofServer(({ stats }) => stats.commandsProcessed) },
  evicted: { unit: 'count', total: ofServer((server) => server.existingPart(Eviction)?.evictedCount) },
  expired: { unit: 'count', total: ofServer(({ stats }) => stats.expiredKeys) },
  hits: { unit: 'count', total: ofServer(({ stats }) => stats.keyspaceHits) },
  misses: { unit: 'count', total: ofServer(({ stats }) => stats.keyspaceMisses) },
  hitRatio: { unit: 'share', derived: (valueOf) => valueOf('hits') / (valueOf('hits') + valueOf('misses')) },
  fullSyncs: {
    unit: 'count',
    total: ofServer((server) => server.existingPart(Activity)?.counters.fullSyncs),
  },
  partialSyncs: {
    unit: 'count',
    total: ofServer((server) => server.existingPart(Activity)?.counters.partialSyncsAccepted),
  },

  acquisitions: ofLocks('acquisitions'),
  overlaps: ofLocks('overlaps'),
  updates: ofLocks('updates'),
  damaged: ofLocks('damaged'),
  fenced: ofLocks('fenced'),
  lockStall: { unit: 'ms', ofRun: ({ run }) => run.world.locks?.stallMs ?? 0 },

  ...APP_FIGURES,
} satisfies Record<string, Figure>;

export type FigureName = keyof typeof FIGURES;
export const FIGURE_NAMES = Object.keys(FIGURES) as [FigureName, ...FigureName[]];

export function figureNamed(name: string): Figure {
  return FIGURES[name as FigureName];
}
