import type { MasterView, SentinelView } from '../../../redis/sentinel/view.ts';
import type { LabEvent } from '../../history/events.ts';
import type { MemberState } from '../../history/member-state.ts';
import type { ProbeContext } from '../probe.ts';
import {
  type ElectionQuery,
  inOrder,
  membersAt,
  type SentinelElection,
  type Tally,
  type Voice,
} from './election.ts';

/** Candidates this close together stand in the same election. */
const SAME_ELECTION_MS = 1000;
const LOOK_BACK_EVENTS = 2000;

export function sentinelElection(
  context: ProbeContext,
  { selected }: ElectionQuery,
): SentinelElection | undefined {
  const { history, nowMs } = context;
  const { names } = history;
  const events = history.events.all.between(-1, nowMs, LOOK_BACK_EVENTS);
  const live = [...membersAt(context, nowMs).values()].filter(({ sentinel }) => sentinel?.masters.length);
  const suspicion = events.findLast(({ kind }) => kind === 'sdown');
  const isSuspected = live.some(({ sentinel }) => sentinel?.masters.some(({ opinion }) => opinion !== 'up'));
  const lastAttempt = attemptIn(events);
  const isFresh =
    isSuspected &&
    suspicion &&
    (!lastAttempt || (suspicion.subject !== lastAttempt.subject && suspicion.atMs > lastAttempt.atMs));
  const attempt = isFresh ? undefined : lastAttempt;
  const keenest = live.toSorted((a, b) => downCountOf(b) - downCountOf(a))[0]?.name;
  const counter = live.find(({ name }) => name === selected)?.name ?? attempt?.node ?? keenest;
  const subject = attempt?.subject ?? (isSuspected ? suspicion?.subject : undefined);

  const nameOf = ({ ip, port }: { ip: string; port: number }): string => names.ofAddress(ip, port);
  const after = (...kinds: LabEvent['kind'][]): number =>
    events.find(
      ({ kind, node, atMs }) => kinds.includes(kind) && node === attempt?.node && atMs >= attempt.atMs,
    )?.atMs ?? nowMs;
  const watchOf = (sentinel: SentinelView | undefined, name: string | undefined): MasterView | undefined =>
    sentinel?.masters.find((master) => master.name === name);
  const seenAt = (ms: number): SentinelView | undefined =>
    history.members.statesOf(counter)?.at(ms)?.sentinel;
  const atStart = seenAt(attempt?.atMs ?? nowMs)?.masters;
  const first = atStart?.find((master) => nameOf(master) === subject) ?? atStart?.[0];
  if (!first) return undefined;

  const tallyAt = (ms: number, isBallot: boolean): Tally => {
    const members = membersAt(context, ms);
    const own = members.get(counter)?.sentinel;
    const master = watchOf(own, first.name) ?? first;
    const epoch = own?.currentEpoch ?? 0;
    const voiceOf = (id: string, heard: Pick<MasterView['peers'][0], 'opinion' | 'vote'>): Voice => {
      const name = names.ofId(id);
      const member = members.get(name);
      const truth = member?.sentinel?.id === id ? watchOf(member.sentinel, first.name) : undefined;
      const silent = truth && member?.status === 'up' ? 'none' : 'absent';
      if (!isBallot)
        return {
          name,
          mark:
            heard.opinion === 'down'
              ? 'counted'
              : silent === 'none' && truth?.opinion !== 'up'
                ? 'coming'
                : silent,
        };
      const vote = [heard.vote, truth?.vote].find(
        (each) => each?.epoch === epoch && epoch > master.configEpoch,
      );
      if (!vote?.leaderId) return { name, mark: silent };
      const choice = names.ofId(vote.leaderId);
      return {
        name,
        choice,
        mark: choice !== counter ? 'elsewhere' : vote === heard.vote ? 'counted' : 'coming',
      };
    };
    const self = voiceOf(own?.id ?? '', {
      opinion: master.opinion === 'up' ? 'up' : 'down',
      vote: master.vote,
    });
    const voices = inOrder([self, ...master.peers.map((peer) => voiceOf(peer.id, peer))]);
    return { counter, epoch, voices, needed: isBallot ? master.votesNeeded : master.quorum };
  };

  const ranking = watchOf(seenAt(attempt ? after('selected', 'noGoodReplica') : nowMs), first.name) ?? first;
  const failover = watchOf(seenAt(nowMs), first.name)?.failover;
  const isUnderWay =
    isSuspected ||
    live.some(({ sentinel }) => sentinel?.masters.some((master) => master.failover.state !== 'watching'));
  const chosen = events.findLast(
    ({ kind, atMs }) => kind === 'selected' && atMs >= (attempt?.atMs ?? Infinity),
  )?.subject;
  return {
    kind: 'sentinel',
    subject: nameOf(first),
    phase: isUnderWay ? 'running' : attempt ? 'over' : 'calm',
    suspicion: tallyAt(attempt?.atMs ?? nowMs, false),
    ballot: tallyAt(attempt ? after('elected', 'notElected') : nowMs, true),
    state: failover?.state ?? 'watching',
    givesUpAtMs: failover?.givesUpAtMs ?? null,
    decidedBy: ranking.decidedBy,
    isRanked: chosen !== undefined || failover?.lastAbort?.reason === 'no-good-slave',
    replicas: ranking.replicas.map((replica) => ({
      name: nameOf(replica),
      priority: replica.priority,
      offset: replica.offset,
      runId: replica.runId ?? '',
      droppedBy: replica.droppedBy,
      isChosen: nameOf(replica) === chosen,
    })),
  };
}

/** The start of the latest election: its winner's, if it has one. */
function attemptIn(events: readonly LabEvent[]): LabEvent | undefined {
  const latest = events.findLast(({ kind }) => kind === 'tryFailover');
  if (!latest) return undefined;
  const round = events.filter(({ atMs }) => atMs >= latest.atMs - SAME_ELECTION_MS);
  const winner = round.findLast(
    ({ kind, subject }) => kind === 'elected' && subject === latest.subject,
  )?.node;
  return round.findLast(({ kind, node }) => kind === 'tryFailover' && node === winner) ?? latest;
}

function downCountOf({ sentinel }: MemberState): number {
  return Math.max(...(sentinel?.masters ?? []).map(({ downCount }) => downCount));
}
