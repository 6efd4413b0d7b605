import { task } from '../../sim/scheduler.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import type { WorkerSettings } from '../../clients/locks/listing.ts';
import type { History } from '../history/history.ts';
import { Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import { copiesOf } from './copies.ts';
import { type EpisodeRecord, Episodes } from './episodes.ts';
import { type FaultMark, faultMarksOf } from './lanes.ts';
import type { LockRig } from './rig.ts';
import { STORE_ADDRESS, STORE_NAME } from './schema.ts';
import { isMistaken, type JudgedAccess, type LockState, workerStateOf } from './state.ts';

const KEPT = 10_000;
const MOST_SHOWN = 1500;
/** The routine change of holder does not push other news aside for this long. */
const READING_MS = 3000;
/** Just after a lease's last instant. */
const EXPIRED_NS = 1000;

/** The lock that the workers use, from time 0 or from a switch. */
export interface Trial {
  atMs: number;
  /** Each worker's, by its name. */
  settings: Map<string, WorkerSettings>;
  fencesReads: boolean;
  /** How many masters share in the lock. */
  masterCount: number;
}

function trialOf({ workers, fencesReads, lockKeys }: LockRig, atMs: number): Trial {
  const settings = new Map(workers.map((worker) => [worker.name, worker.settings]));
  return { atMs, settings, fencesReads, masterCount: lockKeys.length };
}

/** Most of a state is as it was in the one before, and those parts are stored once. */
function sharingWith<T>(before: T | undefined, now: T): T {
  if (typeof now !== 'object' || !now || !before) return now;
  if (JSON.stringify(before) === JSON.stringify(now)) return before;
  const copy = (Array.isArray(now) ? [...now] : { ...now }) as T;
  for (const key in copy) copy[key] = sharingWith(before[key], now[key]);
  return copy;
}

/** Who believed what and what Redis had, at every change. It tells the narration too. */
export class LockRecorder {
  readonly states = new Track<LockState>(KEPT);
  readonly accesses = new Track<JudgedAccess>(KEPT);
  readonly faults = new Track<FaultMark>(KEPT);
  readonly trials = new Track<Trial>(KEPT);
  readonly rig: LockRig | undefined;
  readonly episodes: Episodes | undefined;
  /** Nothing announces an expiry, so this looks when one is due. */
  private readonly atExpiry = task(() => this.sample());
  private lastText = '';

  constructor(
    private readonly run: Run,
    private readonly history: History,
  ) {
    const rig = (this.rig = run.world.locks);
    if (!rig) return;
    const { events, names, moments } = history;
    const { leaseMs, workMs } = rig.workers[0].settings;
    // Room for a job, a freeze that outlasts the lease and the next holder's job, and what follows.
    const episodes = new Episodes(2 * (leaseMs + workMs), moments, (fromMs, toMs) =>
      this.between(fromMs, toMs),
    );
    this.episodes = episodes;
    names.learn(`${STORE_ADDRESS.host}:${STORE_ADDRESS.port}`, STORE_NAME);
    rig.changed.on(() => this.sample());
    this.trials.add(trialOf(rig, 0));
    rig.switched.on(() => {
      this.trials.add(trialOf(rig, nsToMs(run.nowNs)));
      episodes.noteSwitch(nsToMs(run.nowNs));
    });
    // A command in the console mostly just looks. If it touches the lock, that makes a beat.
    run.acting.on((step) => 'run' in step || episodes.noteCause(nsToMs(run.nowNs)));
    run.acted.on((step) => {
      for (const mark of faultMarksOf(step)) this.faults.add(mark);
      this.sample();
    });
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
      const hasLock = rig.options.kind !== 'none';
      if (hasLock && other) events.add(worker, { kind: 'lockOverlap', detail: other });
      else if (hasLock && !isBeingRead) events.add(worker, { kind: 'lockTaken' });
      episodes.noteEntry(nsToMs(run.nowNs), worker, other);
    });
    rig.checker.judged.on((access, judgement) => {
      const [worker] = access.job.split(':');
      const judged = { ...access, atMs: nsToMs(run.nowNs), worker, judgement };
      this.accesses.add(judged);
      this.sample();
      episodes.noteAccess(judged, this.states.last as LockState);
      if (judgement === 'fenced') events.add(worker, { kind: 'fenced', detail: access.token });
      if (judgement === 'lost') events.add(worker, { kind: 'lostUpdate' });
      if (judgement === 'torn') events.add(worker, { kind: 'tornRead' });
    });
  }

  between(fromMs: number, toMs: number): EpisodeRecord {
    const { states, accesses } = this;
    return {
      states: states.between((states.at(fromMs)?.atMs ?? 0) - 1e-6, toMs, MOST_SHOWN),
      accesses: accesses.between(fromMs, toMs, MOST_SHOWN),
    };
  }

  sample(): void {
    const { rig, episodes } = this;
    const atMs = nsToMs(this.run.nowNs);
    if (!rig || !episodes || atMs < 0 || rig.isSwitching) return;
    episodes.noteTime(atMs);
    const copies = copiesOf(rig, this.history.account.shards);
    const expiryMs = Math.min(...copies.map(({ expiresMs }) => expiresMs ?? Infinity));
    if (expiryMs - atMs < episodes.lengthMs)
      this.run.scheduler.schedule(this.atExpiry, msToNs(expiryMs) + EXPIRED_NS);
    const counts = rig.checker.trialCounts;
    const found = {
      workers: rig.workers.map((worker) => workerStateOf(worker, copies, rig.lockKeys.length)),
      copies,
      breakpoints: [...rig.breakpoints.values()],
      counts,
      overlapping: rig.checker.overlappingCount,
      isStuck: rig.isStuck,
      value: counts.updates - counts.lostUpdates,
    };
    const text = JSON.stringify(found);
    if (text === this.lastText) return;
    this.lastText = text;
    const before = this.states.last;
    const state = sharingWith<LockState>(before, { atMs, ...found });
    if (before) {
      this.tellChanges(before, state);
      episodes.noteChange(before, state);
    }
    if (before?.atMs === atMs) this.states.items.pop();
    this.states.add(state);
  }

  private tellChanges(before: LockState, { workers, isStuck }: LockState): void {
    const { events } = this.history;
    if (isStuck && !before.isStuck) events.add(STORE_NAME, { kind: 'lockStuck' });
    for (const [index, worker] of workers.entries())
      if (isMistaken(worker) && !isMistaken(before.workers[index]))
        events.add(worker.name, { kind: 'lockLost' });
  }
}
