import type { Migration } from '../account/migrations.ts';
import type { ProgramFault } from '../../shared/programs.ts';
import type { Mismatch } from '../../shared/mismatches.ts';
import type { Refusal } from '../../shared/obstacles.ts';
import type { Outage } from '../account/outages.ts';
import type { SupervisorEvent } from '../supervision/supervisor.ts';

export type Tone = 'fault' | 'suspicion' | 'vote' | 'recovery' | 'plain';

/** The meaningful things that can happen, and the colour that each is told in. */
export const EVENT_TONES = {
  action: 'fault',
  exited: 'fault',
  programStopped: 'fault',
  programEnded: 'plain',
  exitForced: 'fault',
  misconf: 'fault',
  misconfOver: 'recovery',
  nothingToDamage: 'plain',
  aofRepaired: 'recovery',
  repairFailed: 'fault',
  sdown: 'suspicion',
  sdownCleared: 'recovery',
  odown: 'suspicion',
  tryFailover: 'vote',
  failoverOrdered: 'vote',
  handoverOrdered: 'vote',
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
  noWait: 'vote',
  outbid: 'vote',
  displaced: 'fault',
  handsOver: 'vote',
  cannotHandOver: 'fault',
  refusesToStop: 'suspicion',
  canvass: 'vote',
  granted: 'vote',
  won: 'recovery',
  clusterDown: 'fault',
  clusterOk: 'recovery',
  leftCluster: 'plain',
  yielded: 'recovery',
  slotsCopying: 'plain',
  slotsPaused: 'suspicion',
  slotsTaken: 'vote',
  slotsMoved: 'recovery',
  slotsNotMoved: 'fault',
  fullSync: 'plain',
  syncBufferFull: 'suspicion',
  fullSyncDone: 'recovery',
  partialSync: 'recovery',
  syncFailed: 'fault',
  replicaRefused: 'fault',
  snapshotRefused: 'fault',
  snapshotUnwritable: 'fault',
  diverged: 'fault',
  linkSilent: 'suspicion',
  linkResumed: 'recovery',
  retriesExhausted: 'fault',
  keepaliveExpired: 'plain',
  unsentDropped: 'plain',
  outputLimit: 'fault',
  oomKilled: 'fault',
  childOomKilled: 'fault',
  clientFailing: 'fault',
  clientWaiting: 'fault',
  clientUnobserved: 'plain',
  clientRecovered: 'recovery',
  twoMasters: 'fault',
  writesLost: 'fault',
  writesFound: 'plain',
  appliedTwice: 'fault',
  stuck: 'fault',
  cliDone: 'recovery',
  cliFailed: 'fault',
  outageOver: 'recovery',
  saturated: 'suspicion',
  cooled: 'recovery',
  databaseQueueing: 'suspicion',
  databaseWasting: 'fault',
  databaseCollapsed: 'fault',
  databaseReady: 'plain',
  databaseDrained: 'recovery',
  idleConnectionClosed: 'fault',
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
  restarted: 'plain',
  podReplaced: 'plain',
  backingOff: 'suspicion',
  crashLoop: 'fault',
  probeFailed: 'suspicion',
  probeGaveUp: 'fault',
  probePasses: 'recovery',
  unhealthy: 'fault',
  graceOver: 'fault',
  zoneLost: 'fault',
} as const satisfies Record<string, Tone>;

export type EventKind = keyof typeof EVENT_TONES;

export interface Happening {
  kind: EventKind;
  /** Whom it is about, if not the node itself. */
  subject?: string;
  /** A second name, or a number: an epoch, a delay. */
  detail?: string | number;
  /** The nodes that it concerns, if they are many. */
  names?: string[];
  outage?: Outage;
  migration?: Migration;
  fault?: ProgramFault;
  mismatch?: Mismatch;
  refusal?: Refusal;
  /** Of some lost writes, how many a replica had dropped. */
  droppedCount?: number;
  supervised?: SupervisorEvent;
}
