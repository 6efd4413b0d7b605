import { isOnSide, type Side } from '../../sim/cuts.ts';
import { nsToMs } from '../../sim/time.ts';
import type { Run } from '../run.ts';
import { Track } from './track.ts';

/** A cut, with the members that are on each side of it at one time. */
export interface CutState {
  from: string[];
  to: string[];
  isOneWay: boolean;
}

/** The network's cuts through time. A member that comes or goes on a machine behind a cut changes them too. */
export function recordCuts({ world, acted, scheduler }: Run): Track<{ atMs: number; cuts: CutState[] }> {
  const track = new Track<{ atMs: number; cuts: CutState[] }>();
  const { cuts } = world.simulation.network;
  let recorded = { all: cuts.all, members: world.members };
  const record = (atMs: number): void => {
    if (cuts.all.length === 0 && recorded.all.length === 0) return;
    const { members } = world;
    const hasSameMembers =
      members.length === recorded.members.length &&
      members.every((each, index) => each === recorded.members[index]);
    if (cuts.all === recorded.all && hasSameMembers) return;
    recorded = { all: cuts.all, members };
    const namesOn = (side: Side): string[] =>
      members.filter((member) => isOnSide(side, member)).map(({ name }) => name);
    track.add({
      atMs,
      cuts: cuts.all.map(({ from, to, isOneWay }) => ({ from: namesOn(from), to: namesOn(to), isOneWay })),
    });
  };
  acted.on(({ at }) => record(at));
  world.simulation.healed.on(() => record(nsToMs(scheduler.nowNs)));
  return track;
}
