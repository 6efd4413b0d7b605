import type { AddressReason } from './address-reasons.ts';
import type { ExitCause, FailedWrite } from './disks.ts';
import type { Mismatch } from './mismatches.ts';
import type { Obstacle } from './obstacles.ts';

/** Why a rightful master does not serve. `demoted` is one that calls itself a replica, with no master above it. `misplaced` is sought at a wrong address. */
export type Trouble =
  'down' | 'frozen' | 'removed' | 'stranger' | 'demoted' | 'cutOff' | 'misplaced' | 'busy' | 'refusing';

/** Why a replica cannot be promoted, by Sentinel's filters or by Cluster's. */
export type Unfitness =
  | 'down'
  | 'disconnected'
  | 'ping-stale'
  | 'priority-zero'
  | 'info-stale'
  | 'link-down-too-long'
  | 'noFailoverSetting'
  | 'masterHasNoSlots'
  | 'neverSynced'
  | 'dataTooOld';

/** How a whole zone is lost. */
export type ZoneFate = 'unpowered' | 'cutOff';

/** A connection whose path is clear again, and on which TCP sends nothing until its next retry. */
export interface Silence {
  from: string;
  to: string;
  retryAtMs: number;
  /** One of the two, if this is a replication link. */
  replica: string | undefined;
}

/** One thing that stands between a shard and a new master. Times are on the run's clock. */
export type Reason =
  | { kind: 'cameBackEmpty'; master: string }
  | { kind: 'outOfMemory'; master: string }
  | { kind: 'demoted'; master: string }
  | { kind: 'noReplica'; master: string }
  | { kind: 'replicasDown'; master: string; replicas: string[] }
  | { kind: 'unfit'; replica: string; why: Unfitness }
  | { kind: 'fewVotes'; candidate: string; votes: number; needed: number }
  | { kind: 'nextTry'; atMs: number }
  | { kind: 'othersReachIt' }
  | AddressReason
  | Obstacle
  | { kind: 'cannotRun'; node: string; cause: ExitCause }
  | { kind: 'mismatch'; mismatch: Mismatch }
  | { kind: 'misconf'; node: string; failed: FailedWrite }
  | ({ kind: 'silence' } & Silence)
  // Under Sentinel, or with nothing to watch the master.
  | { kind: 'unwatched'; master: string }
  | { kind: 'noSentinel' }
  | { kind: 'watchesReplica'; node: string; cannotSaveConfig: boolean }
  | { kind: 'patience'; sentinel: string; limitMs: number; dueAtMs: number }
  | { kind: 'tilt'; sentinel: string; endsAtMs: number }
  | { kind: 'noQuorum'; master: string; sentinel: string; count: number; quorum: number }
  | {
      kind: 'silentSentinels';
      sentinel: string;
      silent: number;
      known: number;
      quorum: number;
      needed: number;
    }
  | { kind: 'noGoodReplica'; leader: string }
  | { kind: 'hasVoted'; sentinel: string }
  // What a supervisor is about to do.
  | { kind: 'restartDue'; node: string; atMs: number }
  | { kind: 'crashLoop'; node: string; count: number; atMs: number }
  | { kind: 'killDue'; node: string; atMs: number }
  | { kind: 'probeFailing'; node: string; count: number; limit: number }
  // Too much was in one zone.
  | { kind: 'shardInZone'; zone: string; master: string }
  | {
      kind: 'votersInZone';
      zone: string;
      fate: ZoneFate;
      voters: 'sentinels' | 'masters';
      count: number;
      total: number;
    }
  // In a cluster.
  | { kind: 'nodeTimeout'; master: string }
  | { kind: 'answersGossip'; master: string }
  | { kind: 'fewReports'; master: string; observer: string; count: number; needed: number }
  | { kind: 'minority'; observer: string; reachable: number; size: number; needed: number }
  | { kind: 'neverPingedAgain'; master: string }
  | { kind: 'unassignedSlots'; count: number };

/**
 * - `waiting`: the usual timers are running, and nothing is in the way.
 * - `delayed`: a failover cannot go ahead now, and will be tried again.
 * - `stuck`: no replica will take over unless someone changes something.
 */
export type Outlook = 'waiting' | 'delayed' | 'stuck';

export interface Explanation {
  outlook: Outlook;
  reasons: Reason[];
}

/** Why a shard that has no working master has not been given a new one. */
export interface Diagnosis extends Explanation {
  /** In place of a master: a client that cannot use a shard which is well. */
  client?: string;
  /** Absent for slots that belong to no master at all. */
  master?: { name: string; trouble: Trouble };
}
