import { listingOf, type WorkerSettings } from '../../clients/locks/listing.ts';
import type { Lines } from '../../clients/locks/lock.ts';
import { SCRIPTS } from '../../clients/locks/scripts.ts';
import { majorityOf } from '../../shared/majority.ts';
import type { LockCounts } from '../checkers/locks.ts';
import { type Beat, headlineOf, LANES_PROBE } from '../locks/episodes.ts';
import { type FaultMark, type Lanes, lanesOf } from '../locks/lanes.ts';
import { LockRecorder } from '../locks/recorder.ts';
import type { JudgedAccess, LockState } from '../locks/state.ts';
import { isOnWorkingMaster } from '../locks/copies.ts';
import type { ProbeContext, ProbeGroup } from './probe.ts';

/** The workers' program and settings, and where they stand at the playhead. */
export interface LockProgram {
  /** The first worker's. Others differ only in whether they read. */
  settings: WorkerSettings;
  fencesReads: boolean;
  /** The master that has the lock, when there are others that have nothing to do with it. */
  lockShard: string | undefined;
  state: LockState;
  listings: Record<string, Lines>;
  scripts: Readonly<Record<string, string>>;
}

/** All that the Locks picture draws. */
export interface LockPicture extends Lanes {
  fromMs: number;
  toMs: number;
  /** The lanes are drawn up to here, and the counts are of then. It is the playhead unless `isKept`. */
  untilMs: number;
  /** The run has gone on past this episode. */
  isKept: boolean;
  settings: WorkerSettings;
  /** How many masters share in the lock: more than one only under Redlock. */
  masterCount: number;
  /** How many of them must grant it. */
  majority: number;
  /** Fewer than that are running. */
  isRedisDown: boolean;
  accesses: JudgedAccess[];
  faults: FaultMark[];
  counts: LockCounts;
  /** A breakpoint is waiting to strike. */
  isArmed: boolean;
  /** Something has been done to the run. */
  isDisturbed: boolean;
  beat: Beat | undefined;
}

/** Outside an episode the lanes scroll, with this share of them free ahead of the playhead. */
const AHEAD = 0.12;
const MOST_FAULTS = 50;

export const locksProbe = {
  fromJournal({ history, nowMs }: ProbeContext, _: object): LockProgram | undefined {
    const { rig, states, trials } = history.recorder(LockRecorder);
    const state = states.at(nowMs);
    const trial = trials.at(nowMs);
    if (!rig || !state || !trial) return undefined;
    const [settings] = trial.settings.values();
    const isOnOneOfSeveral = trial.masterCount < rig.world.startingShards.length;
    return {
      settings,
      fencesReads: trial.fencesReads,
      lockShard: isOnOneOfSeveral ? state.copies.find(({ isRightful }) => isRightful)?.node : undefined,
      state,
      listings: Object.fromEntries([...trial.settings].map(([name, own]) => [name, listingOf(own)])),
      scripts: SCRIPTS,
    };
  },
};

export const lockLanesProbe = {
  isAnimated: true,
  fromJournal({ history, nowMs }: ProbeContext, _: object): LockPicture | undefined {
    const recorder = history.recorder(LockRecorder);
    const { episodes } = recorder;
    const trial = recorder.trials.at(nowMs);
    if (!episodes || !trial) return undefined;
    const { masterCount } = trial;
    const [settings] = trial.settings.values();
    const { lengthMs, track } = episodes;
    const latest = track.at(nowMs);
    const episode = latest && (nowMs <= latest.toMs || latest.beats.length > 0) ? latest : undefined;
    const fromMs = episode?.fromMs ?? Math.max(trial.atMs, nowMs - (1 - AHEAD) * lengthMs);
    const toMs = fromMs + lengthMs;
    const untilMs = episode && nowMs >= episode.overMs ? episode.keptMs : nowMs;
    const record = episode?.record ?? recorder.between(fromMs, untilMs);
    const states = record.states.filter(({ atMs }) => atMs <= untilMs);
    const accesses = record.accesses.filter(({ atMs }) => atMs <= untilMs);
    const last = states.at(-1);
    if (!last) return undefined;
    const majority = majorityOf(masterCount);
    return {
      ...lanesOf({ states, accesses }, fromMs, untilMs),
      fromMs,
      toMs,
      untilMs,
      isKept: nowMs > untilMs,
      settings,
      masterCount,
      majority,
      isRedisDown: last.copies.filter(isOnWorkingMaster).length < majority,
      accesses,
      faults: recorder.faults.between(fromMs - 1e-6, untilMs, MOST_FAULTS),
      counts: last.counts,
      isArmed: last.breakpoints.length > 0,
      isDisturbed: latest !== undefined,
      beat: episode && headlineOf(episode, untilMs),
    };
  },
};

export const LOCK_PROBES = {
  probes: { locks: locksProbe, [LANES_PROBE]: lockLanesProbe },
  recorders: [LockRecorder],
} satisfies ProbeGroup;
