import type { Outage } from '../checkers/outages.ts';
import type { Names } from './names.ts';

export type Tone = 'fault' | 'suspicion' | 'vote' | 'recovery' | 'plain';

/** The meaningful things that can happen, and the colour that each is told in. */
export const EVENT_TONES = {
  action: 'fault',
  exited: 'fault',
  sdown: 'suspicion',
  sdownCleared: 'recovery',
  odown: 'suspicion',
  tryFailover: 'vote',
  voted: 'vote',
  elected: 'vote',
  selected: 'vote',
  promoted: 'recovery',
  switched: 'recovery',
  demoted: 'recovery',
  notElected: 'fault',
  noGoodReplica: 'fault',
  tilt: 'suspicion',
  reboot: 'suspicion',
  pfail: 'suspicion',
  fail: 'fault',
  failCleared: 'recovery',
  countdown: 'vote',
  canvass: 'vote',
  granted: 'vote',
  won: 'recovery',
  clusterDown: 'fault',
  clusterOk: 'recovery',
  yielded: 'recovery',
  fullSync: 'plain',
  fullSyncDone: 'recovery',
  partialSync: 'recovery',
  outputLimit: 'fault',
  clientFailing: 'fault',
  clientRecovered: 'recovery',
  twoMasters: 'fault',
  outageOver: 'recovery',
  saturated: 'suspicion',
  cooled: 'recovery',
  databaseQueueing: 'suspicion',
  databaseWasting: 'fault',
  databaseCollapsed: 'fault',
  databaseReady: 'plain',
  databaseDrained: 'recovery',
  breakerOpened: 'suspicion',
  breakerClosed: 'recovery',
  callerBlocked: 'recovery',
  hotKeyMissing: 'suspicion',
  hotKeyCached: 'recovery',
  hitRatioFell: 'suspicion',
  hitRatioSound: 'recovery',
  hitRatioAlert: 'suspicion',
  lockTaken: 'plain',
  lockLost: 'suspicion',
  lockOverlap: 'fault',
  lockStuck: 'fault',
  lostUpdate: 'fault',
  tornRead: 'fault',
  fenced: 'recovery',
  breakpointHit: 'suspicion',
} as const satisfies Record<string, Tone>;

export type EventKind = keyof typeof EVENT_TONES;

export interface Happening {
  kind: EventKind;
  /** Whom it is about, if not the node itself. */
  subject?: string;
  /** A second name, or a number: an epoch, a delay. */
  detail?: string | number;
  outage?: Outage;
}

type Reader = (words: string[], names: Names) => Omit<Happening, 'kind'>;

const byAddress: Reader = ([ip, port], names) => ({ subject: names.ofAddress(ip, port) });
const byId: Reader = ([id, epoch], names) => ({ subject: names.ofId(id), detail: Number(epoch) });
const byNumber: Reader = ([number]) => ({ detail: Number(number) });
const bare: Reader = () => ({});

/** An operator learns what happened from the logs, and so does the timeline. */
const LOG_PATTERNS: [RegExp, EventKind, Reader][] = [
  [/^\+sdown master \S+ (\S+) (\d+)/, 'sdown', byAddress],
  [/^-sdown master \S+ (\S+) (\d+)/, 'sdownCleared', byAddress],
  [
    /^\+odown master \S+ (\S+) (\d+) #quorum (\S+)/,
    'odown',
    (words, names) => ({ ...byAddress(words, names), detail: words[2] }),
  ],
  [/^\+try-failover master \S+ (\S+) (\d+)/, 'tryFailover', byAddress],
  [/^\+vote-for-leader (\S+) (\d+)/, 'voted', byId],
  [/^\+elected-leader master \S+ (\S+) (\d+)/, 'elected', byAddress],
  [/^\+selected-slave slave \S+ (\S+) (\d+)/, 'selected', byAddress],
  [/^\+switch-master \S+ \S+ \d+ (\S+) (\d+)/, 'switched', byAddress],
  [/^\+convert-to-slave slave \S+ (\S+) (\d+)/, 'demoted', byAddress],
  [/^-failover-abort-not-elected/, 'notElected', bare],
  [/^-failover-abort-no-good-slave/, 'noGoodReplica', bare],
  [/^\+tilt/, 'tilt', bare],
  [/^\+reboot master \S+ (\S+) (\d+)/, 'reboot', byAddress],
  [/^MASTER MODE enabled/, 'promoted', bare],
  [/^Marking node (\S+) .*as failing/, 'fail', byId],
  [/^Clear FAIL state for node (\S+)/, 'failCleared', byId],
  [/^Start of election delayed for (\d+) milliseconds/, 'countdown', byNumber],
  [/^Starting a failover election for epoch (\d+)/, 'canvass', byNumber],
  [/^Failover auth granted to (\S+) .*for epoch (\d+)/, 'granted', byId],
  [/^Failover election won/, 'won', bare],
  [/^Cluster state changed: fail/, 'clusterDown', bare],
  [/^Cluster state changed: ok/, 'clusterOk', bare],
  [/^Configuration change detected\. Reconfiguring myself as a replica of (\S+)/, 'yielded', byId],
  [/^Full resync from master/, 'fullSync', bare],
  [/^MASTER <-> REPLICA sync: Finished with success/, 'fullSyncDone', bare],
  [/^Successful partial resynchronization/, 'partialSync', bare],
  [/overcoming of output buffer limits/, 'outputLimit', bare],
  [/^All (\d+) connections are busy/, 'databaseQueueing', byNumber],
  [/^Could not send a result/, 'databaseWasting', bare],
  [/^Out of memory with (\d+) queries/, 'databaseCollapsed', byNumber],
  [/^Database ready/, 'databaseReady', bare],
  [/^The queue of queries has drained/, 'databaseDrained', bare],
  [/^Circuit breaker opened/, 'breakerOpened', bare],
  [/^Blocked (\S+) after/, 'callerBlocked', ([subject]) => ({ subject })],
  [
    /^Alert: the hit ratio has fallen to (\d+)/,
    'hitRatioAlert',
    ([percent]) => ({ subject: '', detail: Number(percent) }),
  ],
];

export function happeningIn(logLine: string, names: Names): Happening | undefined {
  for (const [pattern, kind, read] of LOG_PATTERNS) {
    const match = pattern.exec(logLine);
    if (match) return { kind, ...read(match.slice(1), names) };
  }
  return undefined;
}
