import type { Run } from '../run.ts';
import { Track } from './track.ts';

export interface CutState {
  from: string[];
  to: string[];
  isOneWay: boolean;
}

const CHANGES_KEPT = 2000;

/** The network's cuts through time. */
export function recordCuts(run: Run): Track<{ atMs: number; cuts: CutState[] }> {
  const track = new Track<{ atMs: number; cuts: CutState[] }>(CHANGES_KEPT);
  run.acted.on((step) => {
    if (!('cut' in step || 'heal' in step)) return;
    const cuts = run.world.simulation.network.cuts.all.map((cut) => ({
      ...cut,
      from: [...cut.from],
      to: [...cut.to],
    }));
    track.add({ atMs: step.at, cuts });
  });
  return track;
}
