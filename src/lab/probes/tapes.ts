import type { ReplicationView } from '../../redis/replication/inspect.ts';
import type { MemberState } from '../history/member-state.ts';
import type { ProbeContext, ProbeGroup } from './probe.ts';

export interface TapesQuery {
  members: string[];
}

/** By name: each server's replication state at the playhead or, if it is down, when it last ran. */
export const tapesProbe = {
  fromJournal(
    { history, nowMs }: ProbeContext,
    { members }: TapesQuery,
  ): Record<string, ReplicationView | undefined> {
    const lastKnown = (name: string): MemberState | undefined => {
      const states = history.members.statesOf(name);
      for (let index = (states?.countUpTo(nowMs) ?? 0) - 1; index >= 0; index--) {
        if (states?.items[index].replication) return states.items[index];
      }
      return undefined;
    };
    return Object.fromEntries(members.map((name) => [name, lastKnown(name)?.replication]));
  },
};

export const REPLICATION_PROBES = {
  probes: { tapes: tapesProbe },
  recorders: [],
} satisfies ProbeGroup;
