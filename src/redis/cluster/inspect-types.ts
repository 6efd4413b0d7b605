import type { SlotRange } from '../../sharding/slots.ts';
import type { Objection } from '../events/events.ts';

// What views and checkers can learn from a cluster node. Nodes are named by their 40-digit ids.
// A time that ends in `AtMs` is on the monotonic clock.

export type Opinion = 'ok' | 'pfail' | 'fail';

/** The states of the election chart. */
export type ElectionState = 'following' | 'barred' | 'waiting' | 'canvassing' | 'expired' | 'master';

/** Why a replica whose master has failed does not ask for votes. */
export type Obstacle =
  | { kind: 'noFailoverSetting' }
  | { kind: 'masterHasNoSlots' }
  | { kind: 'neverSynced' }
  | { kind: 'dataTooOld'; ageMs: number; limitMs: number };

/** What a replica's wait before it asks for votes is made of. */
export interface DelayRule {
  /** Each waits this long, and up to as long again by chance. */
  readonly baseMs: number;
  /** For each sibling that goes first. */
  readonly perRankMs: number;
  /** For each failed master whose replicas go first. */
  readonly perMasterRankMs: number;
  /** For a replica at offset 0. */
  readonly emptyMs: number;
  /** A replica that knows that it comes first does not wait at all. */
  readonly bestSkips: boolean;
}

export interface ElectionSummary {
  state: ElectionState;
  /** Started by CLUSTER FAILOVER. */
  isManual: boolean;
  /** How many of its siblings go first, and how many other failed masters' replicas. */
  rank: number;
  masterRank: number;
  delayRule: DelayRule;
  /** When the countdown began, when it ends, when the attempt lapses, and when another may be planned. */
  schedule: { plannedAtMs: number; startsAtMs: number; expiresAtMs: number; retriesAtMs: number } | undefined;
  /** Of its last request for votes, or 0. */
  epoch: number;
  voterIds: string[];
  votesNeeded: number;
  obstacle: Obstacle | undefined;
}

export interface Suspect {
  id: string;
  opinion: 'pfail' | 'fail';
  /** The masters whose reports still count. */
  reporterIds: string[];
  /** Those, and its own if that counts. FAIL needs `majority`. */
  reportCount: number;
}

/** Cheap enough to take at every change. */
export interface ClusterSummary {
  id: string;
  role: 'master' | 'replica';
  masterId: string | undefined;
  slots: readonly SlotRange[];
  migrating: { slot: number; peerId: string }[];
  importing: { slot: number; peerId: string }[];
  slotTools: SlotTools | undefined;
  currentEpoch: number;
  /** A replica gives its master's. */
  configEpoch: number;
  lastVoteEpoch: number;
  /** Since it last started; the file keeps only the epoch. */
  lastVote: { epoch: number; candidateId: string; atMs: number } | undefined;
  /** The last vote it denied, and why. */
  lastRefusal: { epoch: number; candidateId: string; reason: Objection['kind']; atMs: number } | undefined;
  state: 'ok' | 'fail';
  /** Why the state is `fail`. `starting` and `rejoining` are a master's waits before it serves again. */
  downReason: 'starting' | 'uncovered' | 'ownerFailed' | 'minority' | 'rejoining' | undefined;
  knownNodeCount: number;
  /** Masters with slots, failed ones included. */
  size: number;
  /** Those of them that it holds as neither PFAIL nor FAIL. */
  reachableMasterCount: number;
  majority: number;
  suspects: Suspect[];
  election: ElectionSummary;
}

/** One line of CLUSTER NODES. */
export interface NodeRow {
  id: string;
  ip: string;
  port: number;
  busPort: number;
  hostname: string;
  isMyself: boolean;
  role: 'master' | 'replica' | 'handshake';
  masterId: string | undefined;
  opinion: Opinion;
  configEpoch: number;
  slots: readonly SlotRange[];
  replicationOffset: number;
  isConnected: boolean;
  /** Of the ping that is still unanswered. */
  pingSentAtMs: number | undefined;
  pongReceivedAtMs: number | undefined;
  failedAtMs: number | undefined;
}

/** A run of slots and whom the node believes to own them. Unowned slots are left out. */
export interface SlotRun {
  first: number;
  last: number;
  ownerId: string;
}

export type OpinionCause =
  /** Its own ping went unanswered. */
  | { kind: 'timeout' }
  /** Reports reached a majority; the gossip of `fromId` brought the last. Alone, it needs nobody's. */
  | { kind: 'quorum'; fromId: string | undefined }
  | { kind: 'broadcast'; fromId: string }
  /** Another node answered at its address. */
  | { kind: 'stranger' }
  /** The node answered a ping again. */
  | { kind: 'pong' }
  /** It was forgotten while under suspicion. */
  | { kind: 'forgotten' };

export interface OpinionChange {
  subjectId: string;
  opinion: Opinion;
  cause: OpinionCause;
}

/** A master's gossip has begun, or ceased, to say that the subject is failing. */
export interface ReportChange {
  subjectId: string;
  reporterId: string;
  isFailing: boolean;
}

export type BusMessageType =
  | 'ping'
  | 'pong'
  | 'meet'
  | 'fail'
  | 'publish'
  | 'auth-req'
  | 'auth-ack'
  | 'update'
  | 'mfstart'
  | 'publishshard';

export interface BusMessageDescription {
  type: BusMessageType;
  sizeBytes: number;
  senderId: string;
  /** The header, then the body, under the names that the cluster specification uses. */
  fields: Record<string, string | number>;
  gossip: { id: string; address: string; flags: string; pingSentS: number; pongReceivedS: number }[];
}

/** A step of an atomic slot migration, as the source or the target of it tells. */
export interface MigrationNews {
  id: string;
  side: 'source' | 'target';
  /** The node at the other end. */
  peerId: string;
  slots: readonly SlotRange[];
  /**
   * The side that was given the order reports `ordered`, and a target that was not reports `accepted`.
   * The source then reports `forked`, `paused` and `released`, and the target `loaded` and `taken`.
   * Either may report `failed`, or `retrying` if it will begin again.
   */
  step:
    'ordered' | 'accepted' | 'forked' | 'loaded' | 'paused' | 'taken' | 'released' | 'retrying' | 'failed';
  /** The keys of those slots that this side holds. */
  keyCount: number;
  /** The server's own words for a failure. */
  reason?: string;
}

/** How an engine that has atomic migration and slot statistics is asked for them. */
export interface SlotTools {
  /** Which end is given the order: the target pulls, or the source pushes. */
  migration: 'pull' | 'push';
  /** The value of `cluster-slot-stats-enabled` that turns on all that a running server can count. */
  statisticsOn: string;
}

/** What a slot has cost its node since the count began. */
export interface SlotUsage {
  cpuNs: number;
  inBytes: number;
  outBytes: number;
}
