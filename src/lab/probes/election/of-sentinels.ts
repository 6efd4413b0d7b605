import { unfitnessOf } from '../../account/diagnosis/unfitness.ts';
import { sentinelSuspicions, sentinelVotes, type Watch } from '../../account/failovers/count.ts';
import { type Failover, leadingAttempt } from '../../account/failovers/failover.ts';
import type { MemberState } from '../../history/member-state.ts';
import type { ProbeContext } from '../probe.ts';
import { membersAt, phaseOf, type SentinelElection, shownAtMs, type Tally, tallyOf } from './election.ts';

/** With no failover, it shows what one would need for the picked member's master. */
export function sentinelElection(
  context: ProbeContext,
  failover: Failover | undefined,
  picked: MemberState | undefined,
): SentinelElection | undefined {
  const { history, nowMs } = context;
  const { names } = history;
  const lastMs = shownAtMs(failover, nowMs);
  const members = membersAt(context, lastMs);
  const nameOf = ({ ip, port }: { ip: string; port: number }): string => names.ofAddress(ip, port);
  const monitored = [...members.values()].flatMap(({ sentinel }) => sentinel?.masters ?? []);
  const masterName =
    failover?.knownAs ??
    (monitored.find((each) => members.get(nameOf(each))?.shard === picked?.shard) ?? monitored.at(0))?.name;
  const watchIn = ({ sentinel }: Partial<MemberState> = {}): Watch | undefined => {
    const master = sentinel?.masters.find(({ name }) => name === masterName);
    return sentinel && master && { sentinel, master };
  };
  const watchAt = (name: string, ms: number): Watch | undefined =>
    watchIn(history.members.statesOf(name)?.at(ms));

  const attempt = failover && leadingAttempt(failover);
  const agreedMs = attempt?.atMs ?? lastMs;
  const decidedMs = attempt?.result?.atMs ?? lastMs;
  const downCountOf = (member: MemberState): number => {
    const { master } = watchIn(member) ?? {};
    return master && (!failover || nameOf(master) === failover.master) ? master.downCount : -1;
  };
  const keenest = [...members.values()]
    .filter((member) => watchIn(member))
    .sort((a, b) => downCountOf(b) - downCountOf(a))
    .at(0);
  const counter = [picked?.name, attempt?.candidate, keenest?.name].find(
    (name) => name && watchAt(name, agreedMs) && watchAt(name, decidedMs),
  );
  const [agreed, decided] = [agreedMs, decidedMs].map((ms) => watchAt(counter ?? '', ms));
  if (counter === undefined || !agreed || !decided) return undefined;
  const isCandidate = counter === attempt?.candidate;
  const isWaived = isCandidate && agreed.master.failover.isForced;

  const suspicion = (): Tally => {
    const witnesses = membersAt(context, agreedMs);
    const count = (isCandidate && attempt.suspicions) || sentinelSuspicions(agreed, names);
    const needsNone = isWaived || (isCandidate && agreed.master.failover.isCoordinated);
    return tallyOf(count, needsNone, (name) => {
      const witness = witnesses.get(name);
      const { master } = (witness?.status === 'up' && watchIn(witness)) || {};
      return { mark: !master ? 'absent' : master.opinion === 'up' ? 'none' : 'coming' };
    });
  };

  const ballot = (): Tally => {
    const count = (isCandidate && attempt.result?.count) || sentinelVotes(decided, names);
    const electors = membersAt(context, decidedMs);
    return tallyOf(count, isWaived, (name) => {
      const elector = electors.get(name);
      const { vote, configEpoch = 0 } = watchIn(elector)?.master ?? {};
      if (!vote?.leaderId || vote.epoch !== count.epoch || vote.epoch <= configEpoch)
        return { mark: elector?.status === 'up' ? 'none' : 'absent' };
      const choice = names.ofId(vote.leaderId);
      return { choice, mark: choice === counter ? 'coming' : 'elsewhere' };
    });
  };

  const choice = attempt?.choice;
  const rankedMs = choice?.atMs ?? lastMs;
  const ranking = ((choice && watchAt(attempt.candidate, rankedMs)) ?? watchAt(counter, rankedMs) ?? agreed)
    .master;
  const live = watchAt(counter, nowMs)?.master.failover;
  return {
    kind: 'sentinel',
    subject: failover?.master ?? nameOf(agreed.master),
    phase: phaseOf(failover),
    suspicion: suspicion(),
    ballot: ballot(),
    state: live?.state ?? 'watching',
    givesUpAtMs: live?.givesUpAtMs ?? null,
    engine: members.get(counter)?.engine,
    decidedBy: ranking.decidedBy,
    isRanked: choice !== undefined,
    replicas: ranking.replicas.map((replica) => ({
      name: nameOf(replica),
      priority: replica.priority,
      offset: replica.offset,
      runId: replica.runId ?? '',
      droppedBy:
        replica.droppedBy &&
        unfitnessOf(
          replica.droppedBy,
          history.members.statesOf(nameOf(replica))?.at(rankedMs)?.status === 'up',
        ),
      isChosen: nameOf(replica) === choice?.replica,
    })),
  };
}
