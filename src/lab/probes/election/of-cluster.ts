import type { Suspect } from '../../../redis/cluster/inspect.ts';
import type { LabEvent } from '../../history/events.ts';
import type { MemberState } from '../../history/member-state.ts';
import type { ProbeContext } from '../probe.ts';
import {
  type ClusterElection,
  type Contender,
  type ElectionQuery,
  inOrder,
  membersAt,
  type Tally,
  type Voice,
} from './election.ts';

const LOOK_BACK_EVENTS = 5000;
/** Votes still on their way when the election is won are in by then. */
const STRAGGLERS_MS = 100;

export function clusterElection(
  context: ProbeContext,
  { selected }: ElectionQuery,
): ClusterElection | undefined {
  const { history, nowMs } = context;
  const { names } = history;
  const events = history.events.all.between(-1, nowMs, LOOK_BACK_EVENTS);
  const stateOf = (name: string | undefined, ms: number): MemberState | undefined =>
    history.members.statesOf(name ?? '')?.at(ms);
  const opening = history.events.news
    .between(-1, nowMs)
    .findLast(({ kind, subject, node, atMs }) =>
      kind === 'pfail'
        ? stateOf(subject, atMs)?.role === 'master'
        : kind === 'canvass' && stateOf(node, atMs)?.cluster?.election.isManual,
    );
  const openedMs = opening?.atMs ?? nowMs;
  const before = [...membersAt(context, openedMs).values()];
  const picked = before.find(({ name }) => name === selected);
  const subject =
    opening?.subject ??
    stateOf(opening?.node, openedMs)?.follows ??
    (picked?.role === 'master' ? picked.name : picked?.follows) ??
    before.find(({ role }) => role === 'master')?.name;
  if (subject === undefined) return undefined;

  const replicas = before.filter(({ follows }) => follows === subject).map(({ name }) => name);
  const masters = before
    .filter(({ role, cluster }) => role === 'master' && cluster?.slots.length !== 0)
    .map(({ name }) => name);
  const since = events.filter(({ atMs }) => opening && atMs >= openedMs);
  const ofReplicas = (kind: LabEvent['kind']): LabEvent[] =>
    since.filter((event) => event.kind === kind && replicas.includes(event.node));
  const declared = since.find((event) => event.kind === 'fail' && event.subject === subject);
  const [won] = ofReplicas('won');
  const canvass = ofReplicas('canvass').findLast(
    ({ atMs, node }) => !won || (atMs <= won.atMs && node === won.node),
  );
  const isCleared = since.some((event) => event.kind === 'failCleared' && event.subject === subject);
  const suspectIn = ({ cluster }: MemberState): Suspect | undefined =>
    cluster?.suspects.find(({ id }) => names.ofId(id) === subject);

  const contendersMs = canvass?.atMs ?? nowMs;
  const contenders = replicas.map((name) => contenderOf(stateOf(name, contendersMs) as MemberState));
  contenders.sort((a, b) => (a.startsAtMs ?? Infinity) - (b.startsAtMs ?? Infinity) || b.offset - a.offset);
  const candidate =
    (replicas.includes(selected ?? '') && !won ? selected : undefined) ??
    canvass?.node ??
    contenders[0]?.name ??
    subject;

  const suspicion = (): Tally => {
    const members = membersAt(context, declared?.atMs ?? nowMs);
    const observers = [...members.values()].filter(
      ({ status, cluster, name }) => status === 'up' && cluster && name !== subject,
    );
    const reportsOf = (member: MemberState): number => suspectIn(member)?.reportCount ?? -1;
    const counter =
      members.get(declared?.node ?? '') ?? observers.toSorted((a, b) => reportsOf(b) - reportsOf(a))[0];
    const known = counter && suspectIn(counter);
    const reporters = new Set(known ? [counter.name, ...known.reporterIds.map((id) => names.ofId(id))] : []);
    const voices = masters.map((name): Voice => {
      const member = members.get(name);
      if (reporters.has(name)) return { name, mark: 'counted' };
      return { name, mark: member?.status !== 'up' ? 'absent' : suspectIn(member) ? 'coming' : 'none' };
    });
    return {
      counter: counter?.name ?? subject,
      voices: inOrder(voices),
      needed: Math.floor(masters.length / 2) + 1,
      epoch: 0,
    };
  };

  const ballot = (): Tally => {
    const members = membersAt(context, Math.min(nowMs, (won?.atMs ?? Infinity) + STRAGGLERS_MS));
    const own = members.get(candidate)?.cluster;
    const epoch =
      canvass?.node === candidate ? Number(canvass.detail) : opening ? (own?.election.epoch ?? 0) : 0;
    const voices = masters.map((name): Voice => {
      const { status, cluster } = members.get(name) ?? {};
      if (!cluster?.lastVote || cluster.lastVote.epoch !== epoch)
        return { name, mark: status === 'up' ? 'none' : 'absent' };
      const choice = names.ofId(cluster.lastVote.candidateId);
      const isCounted = won !== undefined || own?.election.voterIds.includes(cluster.id);
      return { name, choice, mark: choice !== candidate ? 'elsewhere' : isCounted ? 'counted' : 'coming' };
    });
    return { counter: candidate, epoch, voices: inOrder(voices), needed: Math.floor(masters.length / 2) + 1 };
  };

  const election = stateOf(candidate, nowMs)?.cluster?.election;
  const isSuspected = [...membersAt(context, nowMs).values()].some(suspectIn);
  return {
    kind: 'cluster',
    subject,
    phase: !opening ? 'calm' : won || isCleared || !(isSuspected || election?.isManual) ? 'over' : 'running',
    suspicion: suspicion(),
    ballot: ballot(),
    state: election?.state ?? 'following',
    givesUpAtMs: election?.state === 'canvassing' ? (election.schedule?.expiresAtMs ?? null) : null,
    contenders,
  };
}

function contenderOf({ name, status, cluster, replication }: MemberState): Contender {
  const election = status === 'up' ? cluster?.election : undefined;
  const schedule = election?.state === 'following' ? undefined : election?.schedule;
  return {
    name,
    offset: replication?.offset ?? 0,
    rank: election?.rank ?? 0,
    state: election?.state ?? 'absent',
    obstacle: election?.obstacle,
    delayMs: schedule && schedule.startsAtMs - schedule.plannedAtMs,
    startsAtMs: schedule?.startsAtMs,
  };
}
