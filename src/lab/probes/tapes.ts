import type { ReplicationView } from '../../redis/replication/inspect.ts';
import { SyncStory } from '../sync/story.ts';
import type { ProbeContext, ProbeGroup } from './probe.ts';
import { lastViewOf, syncProbe } from './sync.ts';

export interface TapesQuery {
  members: string[];
}

/** By name: each server's replication state at the playhead or, if it is down, when it last ran. */
const tapesProbe = {
  fromJournal(
    { history, nowMs }: ProbeContext,
    { members }: TapesQuery,
  ): Record<string, ReplicationView | undefined> {
    return Object.fromEntries(members.map((name) => [name, lastViewOf(history, name, nowMs)]));
  },
};

export const REPLICATION_PROBES = {
  probes: { sync: syncProbe, tapes: tapesProbe },
  recorders: [SyncStory],
} satisfies ProbeGroup;
