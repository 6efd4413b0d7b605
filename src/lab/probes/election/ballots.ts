import { inNaturalOrder } from '../../../shared/natural-order.ts';
import { clusterVotes, type Count, sentinelVotes } from '../../account/failovers/count.ts';
import type { Attempt, Failover } from '../../account/failovers/failover.ts';
import type { MemberState } from '../../history/member-state.ts';
import type { ProbeContext } from '../probe.ts';
import { type Election, JUST_MS, membersAt, type SentinelElection } from './election.ts';

export interface Candidacy {
  name: string;
  /** Those whose votes it has received, its own first. */
  voters: string[];
  /** By its own reckoning, as sentinels can disagree on how many they are. */
  needed: number;
  voterCount: number;
  isWon: boolean;
  /** The earliest that it may stand again. */
  mayStandAtMs: number | undefined;
}

/** The candidates of one epoch. */
export interface Round {
  /** From 1, within this failover. */
  number: number;
  epoch: number;
  candidates: Candidacy[];
  /** The winner, or else the first to stand of those with most votes. */
  frontRunner: Candidacy;
  /** `split`: several stood, and too few votes are left for any of them. `short`: one stood, and too few can vote. */
  outcome: 'open' | 'won' | 'split' | 'short';
}

/** A failover as the stage shows it: who agrees that the master is down, and then each candidate's votes. */
export interface Ballots {
  kind: Election['kind'];
  subject: string;
  phase: Election['phase'];
  /** Nobody had to agree that the master is down, as after an operator's order. */
  isOrdered: boolean;
  /** A sentinel leads by order, without the others' votes. */
  isUnelected: boolean;
  /** Who holds the master down or, once it is agreed, did so then. It is agreed when one node has heard enough of them. */
  opinions: { voters: string[]; needed: number; voterCount: number; isAgreed: boolean };
  votesNeeded: number;
  voterCount: number;
  /** The last two, oldest first. */
  rounds: Round[];
  /** After a round without a winner, the earliest that anyone may stand again. */
  nextRoundAtMs: number | undefined;
  successor: string | undefined;
  /** Why that replica and no other. `first`: in a cluster, it had no more data than another, and was the first to win a vote. */
  chosenBy: NonNullable<SentinelElection['decidedBy']> | 'first' | undefined;
  /** The other masters refuse requests, for no other reason than that the subject's slots have no master. */
  isClusterStopped: boolean;
}

/** One node's part in one epoch's election, as its state gives it. */
interface Part {
  /** Of its own last candidacy. */
  epoch: number;
  count: () => Count;
  vote: { epoch: number; candidate: string | undefined } | undefined;
  mayStandAtMs: number | undefined;
}

const ROUNDS_SHOWN = 2;

export function ballotsOf(
  context: ProbeContext,
  failover: Failover | undefined,
  election: Election,
): Ballots {
  const { kind, subject, phase, suspicion, ballot } = election;
  const rounds = failover ? roundsOf(context, failover, election) : [];
  const leader = rounds.at(-1)?.frontRunner;
  const isStalled = phase === 'running' && ['split', 'short'].includes(rounds.at(-1)?.outcome ?? '');
  const retries = [...(isStalled ? membersAt(context, context.nowMs).values() : [])].flatMap((state) =>
    state.status === 'up' ? (partOf(context, failover as Failover, state)?.mayStandAtMs ?? []) : [],
  );
  const sayingSo = suspicion.voices.filter(({ mark }) => mark === 'counted' || mark === 'coming');
  return {
    kind,
    subject,
    phase,
    isOrdered: suspicion.isWaived,
    isUnelected: ballot.isWaived,
    opinions: {
      voters: sayingSo.map(({ name }) => name).sort(inNaturalOrder),
      needed: suspicion.needed,
      voterCount: suspicion.voterCount,
      isAgreed: failover?.agreement !== undefined,
    },
    votesNeeded: (leader ?? ballot).needed,
    voterCount: (leader ?? ballot).voterCount,
    rounds,
    nextRoundAtMs: retries.length > 0 ? Math.min(...retries) : undefined,
    successor: failover?.promotion?.successor,
    chosenBy: failover?.promotion && reasonFor(failover.promotion.successor, election),
    isClusterStopped: kind === 'cluster' && failover !== undefined && stopsCluster(context, failover),
  };
}

function reasonFor(successor: string, election: Election): Ballots['chosenBy'] {
  if (election.kind === 'sentinel')
    return (
      (election.replicas.at(0)?.name === successor && election.isRanked && election.decidedBy) || undefined
    );
  const own = election.contenders.find(({ name }) => name === successor);
  if (election.suspicion.isWaived || !own) return undefined;
  const rivals = election.contenders.filter(
    (each) => each !== own && each.state !== 'absent' && !each.obstacle,
  );
  if (rivals.length === 0) return 'only';
  return rivals.every(({ offset }) => offset < own.offset) ? 'offset' : 'first';
}

function stopsCluster(
  context: ProbeContext,
  { master, knownAs, voters, agreement, promotion, endedMs }: Failover,
): boolean {
  if (!agreement || promotion || endedMs !== undefined || voters.length < 3) return false;
  // A master that cannot reach the majority refuses requests too, but it suspects more than one.
  return voters.every((name) => {
    const { status, cluster } = context.history.members.statesOf(name)?.at(context.nowMs) ?? {};
    return (
      name === master ||
      (status === 'up' &&
        cluster?.state === 'fail' &&
        cluster.suspects.every(
          ({ id }) => id === knownAs || !voters.includes(context.history.names.ofId(id)),
        ))
    );
  });
}

function roundsOf(context: ProbeContext, failover: Failover, { ballot }: Election): Round[] {
  const { history, nowMs } = context;
  const partAt = (name: string, ms: number): Part | undefined =>
    partOf(context, failover, history.members.statesOf(name)?.at(ms));
  const byEpoch = new Map<number, Attempt[]>();
  for (const attempt of failover.attempts) {
    const epoch = attempt.result?.isWon
      ? attempt.result.count.epoch
      : partAt(attempt.candidate, attempt.atMs)?.epoch;
    if (epoch !== undefined) byEpoch.set(epoch, [...(byEpoch.get(epoch) ?? []), attempt]);
  }
  const all = [...byEpoch];
  const lastMs = failover.endedMs === undefined ? nowMs : failover.endedMs - JUST_MS;
  return all.slice(-ROUNDS_SHOWN).map(([epoch, attempts], index, shown) => {
    const number = all.length - shown.length + index + 1;
    const untilMs = Math.min(lastMs, (shown[index + 1]?.[1][0].atMs ?? Infinity) - JUST_MS);
    const candidates = attempts.map(({ candidate: name, atMs, result }): Candidacy => {
      const states = history.members
        .statesOf(name)
        ?.between(atMs - JUST_MS, Math.min(untilMs, result?.atMs ?? Infinity));
      const isInRound = (state: MemberState): boolean =>
        partOf(context, failover, state)?.count().epoch === epoch;
      const count =
        result?.count.epoch === epoch
          ? result.count
          : partOf(context, failover, states?.findLast(isInRound))?.count();
      const { needed, voterCount } = count ?? ballot;
      return {
        name,
        voters: ownFirst(count?.counted ?? [], name),
        needed,
        voterCount,
        isWon: result?.isWon ?? false,
        mayStandAtMs: partAt(name, untilMs)?.mayStandAtMs,
      };
    });
    const frontRunner =
      candidates.find(({ isWon }) => isWon) ??
      candidates.reduce((a, b) => (b.voters.length > a.voters.length ? b : a));
    if (frontRunner.isWon) return { number, epoch, candidates, frontRunner, outcome: 'won' };
    const votes = ballot.voices.map(({ name }) => {
      const { vote } = partAt(name, untilMs) ?? {};
      if (vote && vote.epoch >= epoch) return vote.epoch === epoch ? vote.candidate : undefined;
      return history.members.statesOf(name)?.at(untilMs)?.status === 'up' ? 'undecided' : undefined;
    });
    const canWin = ({ name, voters, needed }: Candidacy, at: number): boolean =>
      attempts[at].result === undefined &&
      Math.max(voters.length, votes.filter((vote) => vote === name || vote === 'undecided').length) >= needed;
    const isOpen = number === all.length && (ballot.isWaived || candidates.some(canWin));
    return {
      number,
      epoch,
      candidates,
      frontRunner,
      outcome: isOpen ? 'open' : candidates.length > 1 ? 'split' : 'short',
    };
  });
}

function partOf(
  { history: { names } }: ProbeContext,
  { knownAs, voters, master: subject }: Failover,
  { sentinel, cluster, follows }: Partial<MemberState> = {},
): Part | undefined {
  if (cluster) {
    const { election, lastVote } = cluster;
    return {
      epoch: election.epoch,
      count: () => clusterVotes(cluster, voters, names),
      vote: lastVote && { epoch: lastVote.epoch, candidate: names.ofId(lastVote.candidateId) },
      mayStandAtMs: follows === subject ? election.schedule?.retriesAtMs : undefined,
    };
  }
  const master = sentinel?.masters.find(({ name }) => name === knownAs);
  if (!sentinel || !master) return undefined;
  const { failover, vote } = master;
  return {
    epoch: failover.epoch,
    count: () => sentinelVotes({ sentinel, master }, names),
    vote: vote
      ? { epoch: vote.epoch, candidate: vote.leaderId ? names.ofId(vote.leaderId) : undefined }
      : undefined,
    mayStandAtMs: failover.bannedUntilAtMs ?? undefined,
  };
}

function ownFirst(voters: readonly string[], own: string): string[] {
  return voters.toSorted((a, b) => Number(b === own) - Number(a === own));
}
