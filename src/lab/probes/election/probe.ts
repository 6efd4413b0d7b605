import { featured } from '../../account/failovers/failover.ts';
import type { ProbeContext, ProbeGroup } from '../probe.ts';
import type { Election } from './election.ts';
import { clusterElection } from './of-cluster.ts';
import { sentinelElection } from './of-sentinels.ts';

/** The failover under way or, with none, the last one. False when nobody is left who could vote. */
export const electionProbe = {
  /** `selected` is a member, whose shard and whose count are preferred. */
  fromJournal(context: ProbeContext, { selected }: { selected: string | undefined }): Election | false {
    const { history, nowMs } = context;
    const { account } = history;
    const picked = history.members.statesOf(selected ?? '')?.at(nowMs);
    const failover = featured(account.failovers.upTo(nowMs), picked?.shard);
    const electionOf =
      account.world.scenario.topology.mode === 'cluster' ? clusterElection : sentinelElection;
    return electionOf(context, failover, picked) ?? false;
  },
};

export const FAILOVER_PROBES = {
  probes: { election: electionProbe },
  recorders: [],
} satisfies ProbeGroup;
