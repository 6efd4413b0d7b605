import type { ProbeContext } from '../probe.ts';
import type { Election, ElectionQuery } from './election.ts';
import { clusterElection } from './of-cluster.ts';
import { sentinelElection } from './of-sentinels.ts';

/** The failover under way or, with none, the last one. False when nobody is left who could vote. */
export const electionProbe = {
  fromJournal(context: ProbeContext, query: ElectionQuery & { isCluster: boolean }): Election | false {
    return (query.isCluster ? clusterElection : sentinelElection)(context, query) ?? false;
  },
};
