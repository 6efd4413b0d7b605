import type { Line } from '../../clients/locks/lock.ts';
import type { Access } from '../../clients/locks/store.ts';
import type { Phase } from '../../clients/locks/worker.ts';
import type { Breakpoint } from '../actions/locks.ts';
import type { Judgement, LockCounts } from '../checkers/locks.ts';
import { type Copy, isOnWorkingMaster, leaseEndOf } from './copies.ts';
import type { WorkerMember } from './worker-member.ts';

export type Stoppage = 'paused' | 'delayed' | 'blocked';

export interface WorkerState {
  name: string;
  isReader: boolean;
  phase: Phase | 'down';
  line: Line | undefined;
  /** `paused` stops the whole process; `delayed` only its main thread. `blocked` is waiting for its own lock. */
  stoppage: Stoppage | undefined;
  /** What Redis says, whatever the worker believes: null for ever or if it does not say, undefined if it has no lease. */
  leaseEndMs: number | null | undefined;
  /** How many masters have its lock. */
  grantCount: number;
  /** Its place in the fair lock's queue, from 1. */
  place: number | undefined;
}

/** Who believed what and what Redis had. It stands until the next. */
export interface LockState {
  atMs: number;
  workers: WorkerState[];
  copies: Copy[];
  breakpoints: Breakpoint[];
  counts: LockCounts;
  /** How many believe that they hold the lock, if that is more than it allows. */
  overlapping: number | undefined;
  isStuck: boolean;
  /** The store's counter. */
  value: number;
}

export interface JudgedAccess extends Access {
  atMs: number;
  worker: string;
  judgement: Judgement;
}

/** It believes that it holds a lock that Redis no longer keeps for it. */
export function isMistaken({ phase, leaseEndMs }: WorkerState): boolean {
  return phase === 'holding' && leaseEndMs === undefined;
}

export function workerStateOf(worker: WorkerMember, copies: readonly Copy[], keyCount: number): WorkerState {
  const { name, isUp, line, process, stoppedBy, settings, client } = worker;
  const holdUp = stoppedBy === 'delay' ? 'delayed' : worker.isBlockedBySelf ? 'blocked' : undefined;
  const stoppage = process?.isPaused ? 'paused' : holdUp;
  const queue = copies.find(isOnWorkingMaster)?.queue ?? [];
  return {
    name,
    isReader: settings.isReader,
    phase: isUp ? worker.phase : 'down',
    line,
    stoppage: isUp ? stoppage : undefined,
    leaseEndMs: worker.hasVisibleLease ? client && leaseEndOf(client.id, copies, keyCount) : null,
    grantCount: copies.filter(({ isRightful, owners }) => isRightful && client && owners.includes(client.id))
      .length,
    place: (client && queue.indexOf(client.id) + 1) || undefined,
  };
}
