import { clusterSuspicions, clusterVotes, noClusterVotes } from '../../account/failovers/count.ts';
import { type Failover, leadingAttempt } from '../../account/failovers/failover.ts';
import type { MemberState } from '../../history/member-state.ts';
import type { ProbeContext } from '../probe.ts';
import {
  type ClusterElection,
  type Contender,
  membersAt,
  phaseOf,
  shownAtMs,
  type Tally,
  tallyOf,
} from './election.ts';

/** Votes that are still on their way when the election is won have been given by then. */
const STRAGGLERS_MS = 100;

/** With no failover, it shows what one would need for the picked member's master. */
export function clusterElection(
  context: ProbeContext,
  failover: Failover | undefined,
  picked: MemberState | undefined,
): ClusterElection | undefined {
  const { history, nowMs } = context;
  const { names } = history;
  const lastMs = shownAtMs(failover, nowMs);
  const members = membersAt(context, lastMs);
  const owners = [...new Set(history.slotOwners.at(nowMs)?.runs.map(({ owner }) => owner))];
  const subject =
    failover?.master ?? owners.find((name) => members.get(name)?.shard === picked?.shard) ?? owners.at(0);
  if (subject === undefined) return undefined;
  const voters = failover?.voters ?? owners;
  const attempt = failover && leadingAttempt(failover);
  const followers = [...members.values()]
    .filter(({ follows }) => follows === subject)
    .map(({ name }) => name);
  const replicas = [
    ...new Set([
      ...(failover?.replicas ?? []),
      ...(failover?.promotion ? [] : followers),
      ...(attempt ? [attempt.candidate] : []),
    ]),
  ];

  const standing = membersAt(context, attempt?.atMs ?? lastMs);
  const contenders = replicas.flatMap((name) => standing.get(name) ?? []).map(contenderOf);
  contenders.sort(
    (a, b) => (a.startsAtMs ?? Infinity) - (b.startsAtMs ?? Infinity) || b.offset - a.offset || 0,
  );
  const picking = picked && replicas.includes(picked.name) ? picked.name : undefined;
  const candidate =
    failover?.promotion?.successor ?? picking ?? attempt?.candidate ?? contenders.at(0)?.name ?? subject;
  const win = attempt?.candidate === candidate ? attempt.result : undefined;
  const isTakeover = failover?.promotion !== undefined && !win;

  const suspicion = (): Tally | undefined => {
    const witnesses = membersAt(context, failover?.agreement?.atMs ?? attempt?.atMs ?? lastMs);
    const counts = [...witnesses.values()].flatMap(({ name, role, status, cluster }) =>
      // A master that has just started has yet to count the masters.
      cluster?.size && status === 'up' && role !== 'spare' && name !== subject
        ? clusterSuspicions(cluster, failover?.knownAs, voters, names)
        : [],
    );
    const count =
      failover?.agreement?.count ?? counts.sort((a, b) => b.counted.length - a.counted.length).at(0);
    return (
      count &&
      tallyOf(count, isTakeover || (failover?.isOrdered ?? false), (name) => {
        const { status, role, cluster } = witnesses.get(name) ?? {};
        if (status !== 'up' || role === 'spare') return { mark: 'absent' };
        return { mark: cluster?.suspects.some(({ id }) => id === failover?.knownAs) ? 'coming' : 'none' };
      })
    );
  };

  const ballot = (): Tally => {
    const own = members.get(candidate)?.cluster;
    const count =
      win?.count ??
      (own?.role === 'replica' && failover
        ? clusterVotes(own, voters, names)
        : noClusterVotes(candidate, voters));
    const electors = membersAt(context, Math.min(lastMs, (win?.atMs ?? Infinity) + STRAGGLERS_MS));
    return tallyOf(count, isTakeover, (name) => {
      const { status, role, cluster } = electors.get(name) ?? {};
      if (cluster?.lastVote?.epoch !== count.epoch)
        return { mark: status === 'up' && role !== 'spare' ? 'none' : 'absent' };
      const choice = names.ofId(cluster.lastVote.candidateId);
      return { choice, mark: choice === candidate ? 'coming' : 'elsewhere' };
    });
  };

  const suspicions = suspicion();
  const live = history.members.statesOf(candidate)?.at(nowMs);
  const election = live?.cluster?.election;
  return (
    suspicions && {
      kind: 'cluster',
      subject,
      phase: phaseOf(failover),
      suspicion: failover?.isDisplaced ? { ...suspicions, isWaived: true, isDisplaced: true } : suspicions,
      ballot: ballot(),
      state: election?.state ?? 'following',
      givesUpAtMs: election?.state === 'canvassing' ? (election.schedule?.expiresAtMs ?? null) : null,
      engine: live?.engine,
      contenders,
    }
  );
}

function contenderOf({ name, status, cluster, replication }: MemberState): Contender {
  const election = status === 'up' ? cluster?.election : undefined;
  const schedule = election?.state === 'following' ? undefined : election?.schedule;
  return {
    name,
    offset: replication?.offset ?? 0,
    rank: election?.rank ?? 0,
    masterRank: election?.masterRank ?? 0,
    delayRule: election?.delayRule,
    state: election?.state ?? 'absent',
    obstacle: election?.obstacle,
    delayMs: schedule && Math.max(0, schedule.startsAtMs - schedule.plannedAtMs),
    startsAtMs: schedule?.startsAtMs,
  };
}
