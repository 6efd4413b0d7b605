import type { ClusterSummary } from '../../../redis/cluster/inspect.ts';
import type { MasterView, SentinelView } from '../../../redis/sentinel/view.ts';
import { majorityOf } from '../../../shared/majority.ts';
import type { Names } from '../names.ts';

/** One node's own count of who agrees with it. A failover goes on only when such a count is high enough. */
export interface Count {
  counter: string;
  /** All who have a say, running or not. */
  voters: string[];
  /** How many voters the counter reckons with. A cluster master has counted none in the first seconds after its start. */
  voterCount: number;
  counted: string[];
  needed: number;
  /** 0 for a count of suspicions, and before anyone has asked for votes. */
  epoch: number;
}

/** A sentinel's view of one master that it monitors. */
export interface Watch {
  sentinel: SentinelView;
  master: MasterView;
}

/** The sentinels that this one knows to hold the master down. */
export function sentinelSuspicions({ sentinel, master }: Watch, names: Names): Count {
  const agreeing =
    master.opinion === 'up' ? [] : [sentinel, ...master.peers.filter(({ opinion }) => opinion === 'down')];
  return { ...amongSentinels({ sentinel, master }, agreeing, names), needed: master.quorum, epoch: 0 };
}

/** The votes for itself that this sentinel knows of in its current epoch. */
export function sentinelVotes({ sentinel, master }: Watch, names: Names): Count {
  const epoch = sentinel.currentEpoch;
  const isOpen = master.failover.state !== 'watching' || epoch > master.configEpoch;
  const supporters = [{ id: sentinel.id, vote: master.vote }, ...master.peers].filter(
    ({ id, vote }) =>
      isOpen &&
      vote?.leaderId === sentinel.id &&
      vote.epoch === (id === sentinel.id ? master.failover.epoch : epoch),
  );
  return { ...amongSentinels({ sentinel, master }, supporters, names), needed: master.votesNeeded, epoch };
}

function amongSentinels(
  { sentinel, master }: Watch,
  counted: readonly { id: string }[],
  names: Names,
): Pick<Count, 'counter' | 'voters' | 'voterCount' | 'counted'> {
  const known = names.ofIds([...master.peers, sentinel].map(({ id }) => id));
  const nameOf = ({ id }: { id: string }): string => known.get(id) ?? id;
  return {
    counter: nameOf(sentinel),
    voters: [sentinel, ...master.peers].map(nameOf),
    voterCount: master.knownSentinels,
    counted: counted.map(nameOf),
  };
}

/** The masters that this cluster node knows to suspect that one. A master counts its own suspicion too. */
export function clusterSuspicions(
  cluster: ClusterSummary,
  subjectId: string | undefined,
  voters: string[],
  names: Names,
): Count {
  const suspect = cluster.suspects.find(({ id }) => id === subjectId);
  const hasSay = suspect && suspect.reportCount > suspect.reporterIds.length;
  const ids = [...(hasSay ? [cluster.id] : []), ...(suspect?.reporterIds ?? [])];
  return {
    counter: names.ofId(cluster.id),
    voters,
    voterCount: cluster.size,
    counted: ids.map((id) => names.ofId(id)),
    needed: cluster.majority,
    epoch: 0,
  };
}

/** The votes that this replica has received since it last asked. */
export function clusterVotes(
  { id, election, size, majority }: ClusterSummary,
  voters: string[],
  names: Names,
): Count {
  const hasAsked = ['canvassing', 'expired', 'master'].includes(election.state);
  return {
    counter: names.ofId(id),
    voters,
    voterCount: size,
    counted: hasAsked ? election.voterIds.map((voterId) => names.ofId(voterId)) : [],
    needed: majority,
    epoch: hasAsked ? election.epoch : 0,
  };
}

/** What a replica would need, when there is none to ask. */
export function noClusterVotes(counter: string, voters: string[]): Count {
  return {
    counter,
    voters,
    voterCount: voters.length,
    counted: [],
    needed: majorityOf(voters.length),
    epoch: 0,
  };
}
