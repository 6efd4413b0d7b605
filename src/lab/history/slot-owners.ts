import { nsToMs } from '../../sim/time.ts';
import type { Shards } from '../account/shards/shards.ts';
import type { Run } from '../run.ts';
import { Track } from './track.ts';

export interface SlotOwnership {
  atMs: number;
  /** Stretches of slots with one rightful owner. `isServed` says whether that owner is running. */
  runs: { first: number; last: number; owner: string; isServed: boolean }[];
  /** It stood for a while, so it is kept when the steps of a long reshard are thinned out. */
  hasLasted: boolean;
}

const CHANGES_KEPT = 1000;
const LASTING_MS = 1000;

/** The rightful owners of a cluster's slots through time. */
export function recordSlotOwners(run: Run, shards: Shards): Track<SlotOwnership> {
  const track = new Track<SlotOwnership>(CHANGES_KEPT, ({ hasLasted }) => hasLasted);
  if (run.scenario.topology.mode !== 'cluster') return track;
  shards.changed.on(() => {
    const atMs = Math.max(0, nsToMs(run.nowNs));
    if (track.last?.atMs === atMs) track.items.pop();
    if (track.last) track.last.hasLasted = atMs - track.last.atMs >= LASTING_MS;
    const runs = shards.slots.runs.map(({ first, last, owner }) => ({
      first,
      last,
      owner: owner.name,
      isServed: owner.isRunning,
    }));
    track.add({ atMs, runs, hasLasted: true });
  });
  return track;
}
