import { nsToMs } from '../../sim/time.ts';
import { listingOf, type WorkerSettings } from '../../clients/locks/listing.ts';
import type { Line, Lines } from '../../clients/locks/lock.ts';
import { SCRIPTS } from '../../clients/locks/scripts.ts';
import type { Access } from '../../clients/locks/store.ts';
import type { Phase } from '../../clients/locks/worker.ts';
import type { Breakpoint } from '../actions/locks.ts';
import type { Judgement, LockCounts } from '../checkers/locks.ts';
import type { History } from '../history/history.ts';
import { Track } from '../history/track.ts';
import { copiesOf, type Copy, leaseEndOf } from '../locks/copies.ts';
import type { LockRig } from '../locks/rig.ts';
import { STORE_ADDRESS, STORE_NAME } from '../locks/schema.ts';
import type { WorkerMember } from '../locks/worker-member.ts';
import type { Run } from '../run.ts';
import type { ProbeContext, ProbeGroup } from './probe.ts';

export interface WorkerState {
  name: string;
  isReader: boolean;
  phase: Phase | 'down';
  line: Line | undefined;
  /** `paused` stops the whole process; `delayed` only its main thread. */
  stoppage: 'paused' | 'delayed' | undefined;
  /** What Redis says, whatever the worker believes: null for ever, undefined if it has no lease. */
  leaseEndMs: number | null | undefined;
}

/** It stands until the next. */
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

export interface LockStory {
  fromMs: number;
  nowMs: number;
  toMs: number;
  /** The first worker's. Others differ only in whether they read. */
  settings: WorkerSettings;
  fencesReads: boolean;
  /** The master that has the lock, when there are others that have nothing to do with it. */
  lockShard: string | undefined;
  /** From the one that stood at `fromMs` up to the playhead. */
  states: LockState[];
  accesses: JudgedAccess[];
  listings: Record<string, Lines>;
  scripts: Readonly<Record<string, string>>;
}

const KEPT = 10_000;
const MOST_SHOWN = 1500;
/** The window is this many leases wide, and keeps half of one free ahead of the playhead. */
const LEASES_SHOWN = 5;
/** The routine change of holder does not push other news aside for this long. */
const READING_MS = 3000;

/** Who believed what and what Redis had, at every change. It tells the narration too. */
export class LockRecorder {
  readonly states = new Track<LockState>(KEPT);
  readonly accesses = new Track<JudgedAccess>(KEPT);
  readonly rig: LockRig | undefined;
  private lastText = '';

  constructor(
    private readonly run: Run,
    private readonly history: History,
  ) {
    const rig = (this.rig = run.world.locks);
    if (!rig) return;
    const { events, names } = history;
    names.learn(`${STORE_ADDRESS.host}:${STORE_ADDRESS.port}`, STORE_NAME);
    for (const signal of [rig.changed, run.acted]) signal.on(() => this.sample());
    rig.tripped.on(({ name }, line, breakpoint) =>
      events.add(name, { kind: 'breakpointHit', subject: line, detail: breakpoint.do }),
    );
    rig.checker.entered.on((worker, other) => {
      const { last } = events.news;
      // That the lock is stuck must not stand once someone has it.
      const isBeingRead =
        last &&
        last.tone !== 'plain' &&
        last.kind !== 'lockStuck' &&
        nsToMs(run.nowNs) - last.atMs < READING_MS;
      if (other) events.add(worker, { kind: 'lockOverlap', detail: other });
      else if (!isBeingRead) events.add(worker, { kind: 'lockTaken' });
    });
    rig.checker.judged.on((access, judgement) => {
      const [worker] = access.job.split(':');
      this.accesses.add({ ...access, atMs: nsToMs(run.nowNs), worker, judgement });
      this.sample();
      if (judgement === 'fenced') events.add(worker, { kind: 'fenced', detail: access.token });
      if (judgement === 'lost') events.add(worker, { kind: 'lostUpdate' });
      if (judgement === 'torn') events.add(worker, { kind: 'tornRead' });
    });
  }

  sample(): void {
    const { rig } = this;
    const atMs = nsToMs(this.run.nowNs);
    if (!rig || atMs < 0) return;
    const copies = copiesOf(rig, this.history.account.shards);
    const state = {
      workers: rig.workers.map((worker) => workerStateOf(worker, copies, rig.lockKeys.length)),
      copies,
      breakpoints: [...rig.breakpoints.values()],
      counts: { ...rig.checker.counts },
      overlapping: rig.checker.overlappingCount,
      isStuck: rig.isStuck,
      value: this.accesses.last?.contents.value ?? 0,
    };
    const text = JSON.stringify(state);
    if (text === this.lastText) return;
    this.lastText = text;
    const before = this.states.last;
    if (before) this.tellChanges(before, state);
    if (before?.atMs === atMs) this.states.items.pop();
    this.states.add({ atMs, ...state });
  }

  private tellChanges(before: LockState, { workers, isStuck }: Omit<LockState, 'atMs'>): void {
    const { events } = this.history;
    if (isStuck && !before.isStuck) events.add(STORE_NAME, { kind: 'lockStuck' });
    for (const [index, worker] of workers.entries())
      if (isMistaken(worker) && !isMistaken(before.workers[index]))
        events.add(worker.name, { kind: 'lockLost' });
  }
}

function isMistaken({ phase, leaseEndMs }: WorkerState): boolean {
  return phase === 'holding' && leaseEndMs === undefined;
}

function workerStateOf(worker: WorkerMember, copies: readonly Copy[], keyCount: number): WorkerState {
  const { name, isUp, line, process, stoppedBy, settings, client } = worker;
  return {
    name,
    isReader: settings.isReader,
    phase: isUp ? worker.phase : 'down',
    line,
    stoppage: !isUp
      ? undefined
      : process?.isPaused
        ? 'paused'
        : stoppedBy === 'delay'
          ? 'delayed'
          : undefined,
    leaseEndMs: client && leaseEndOf(client.id, copies, keyCount),
  };
}

export const locksProbe = {
  fromJournal({ history, nowMs }: ProbeContext, _: object): LockStory | undefined {
    const { rig, states, accesses } = history.recorder(LockRecorder);
    if (!rig) return undefined;
    const { settings } = rig.workers[0];
    const unitMs = Math.max(settings.leaseMs, settings.workMs);
    const isOnOneOfSeveral = rig.lockKeys.length < rig.world.startingShards.length;
    const toMs = Math.max(LEASES_SHOWN * unitMs, nowMs + unitMs / 2);
    const fromMs = toMs - LEASES_SHOWN * unitMs;
    return {
      fromMs,
      nowMs,
      toMs,
      settings,
      fencesReads: rig.fencesReads,
      lockShard: isOnOneOfSeveral
        ? states.at(nowMs)?.copies.find(({ isRightful }) => isRightful)?.node
        : undefined,
      states: states.between((states.at(fromMs)?.atMs ?? 0) - 1e-6, nowMs, MOST_SHOWN),
      accesses: accesses.between(fromMs, nowMs, MOST_SHOWN),
      listings: Object.fromEntries(rig.workers.map(({ name, settings }) => [name, listingOf(settings)])),
      scripts: SCRIPTS,
    };
  },
};

export const LOCK_PROBES = {
  probes: { locks: locksProbe },
  recorders: [LockRecorder],
} satisfies ProbeGroup;
