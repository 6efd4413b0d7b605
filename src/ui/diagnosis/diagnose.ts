import { SLOT_COUNT } from '../../sharding/slots.ts';
import type { MemberState } from '../../lab/history/member-state.ts';
import type { Mode } from '../../lab/scenario/schema.ts';
import type { ClusterSummary } from '../../redis/cluster/inspect.ts';
import type { MasterView } from '../../redis/sentinel/view.ts';
import { formatDuration } from '../common/format.ts';
import { followedIn, nameAt } from '../state/members.ts';
import type { UNFIT_TEXT } from '../text/refusals.ts';
import type { DiagnosisText } from './text.ts';

export interface Diagnosis {
  /** Otherwise it is only a matter of time. */
  isStuck: boolean;
  sentences: string[];
}

export interface Case {
  mode: Mode;
  members: readonly MemberState[];
  names: Record<string, string>;
  nowMs: number;
  text: DiagnosisText;
  unfit: (typeof UNFIT_TEXT)['en'];
}

/** Sentinels ask each other once a second, so for this long a lone suspicion is normal. */
const ASKING_MS = 2200;
/** A round of votes takes milliseconds. */
const VOTING_MS = 500;
const OVERDUE_MS = 500;

const stuck = (...sentences: (string | false)[]): Diagnosis => ({
  isStuck: true,
  sentences: sentences.filter((each) => each !== false),
});
const early = (...sentences: string[]): Diagnosis => ({ isStuck: false, sentences });

/** Why a master that is gone has no successor, in figures from the nodes' own state. */
export function diagnose(given: Case): Diagnosis | undefined {
  const { mode, members, text } = given;
  if (mode === 'sentinel') return ofSentinels(given);
  if (mode === 'cluster') return ofCluster(given);
  const orphaned = orphanedMasterIn(members);
  return orphaned && stuck(text.unwatched(orphaned.name));
}

/** One that is down and has replicas, while none of those that it began with has been promoted. */
function orphanedMasterIn(members: readonly MemberState[]): MemberState | undefined {
  const masters = members.filter(({ role }) => role === 'master');
  return masters.find(
    ({ name, status }) =>
      status !== 'up' &&
      followedIn(members).has(name) &&
      !masters.some(({ origin }) => origin.replicaOf === name),
  );
}

function ofSentinels(given: Case): Diagnosis | undefined {
  const { members, names, text } = given;
  const sentinels = members.filter(({ sentinel, status }) => sentinel && status === 'up');
  if (sentinels.length === 0) return orphanedMasterIn(members) && stuck(text.noSentinel);
  const watches = sentinels.flatMap((member) =>
    (member.sentinel?.masters ?? []).map((master) => ({ member, master })),
  );
  const isSettled = ({ name, configEpoch }: MasterView): boolean =>
    watches.some(
      ({ master }) =>
        master.name === name &&
        (master.configEpoch > configEpoch || !['watching', 'electing'].includes(master.failover.state)),
    );
  const progress = ({ opinion, failover }: MasterView): number =>
    opinion === 'odown'
      ? failover.state === 'electing'
        ? 4
        : failover.lastAbort
          ? 3
          : 2
      : Number(opinion === 'sdown');
  const troubled = watches.filter(
    ({ master }) => !isSettled(master) && (master.opinion !== 'up' || master.downDueAtMs !== null),
  );
  const [furthest] = troubled.sort(
    (a, b) =>
      progress(b.master) - progress(a.master) || (a.master.downDueAtMs ?? 0) - (b.master.downDueAtMs ?? 0),
  );
  return (
    furthest &&
    ofWatch(
      furthest.member,
      furthest.master,
      names[`${furthest.master.ip}:${furthest.master.port}`] ?? furthest.master.name,
      given,
    )
  );
}

function ofWatch(
  { name, sentinel, atMs }: MemberState,
  master: MasterView,
  subject: string,
  given: Case,
): Diagnosis | undefined {
  const { nowMs, text, names, unfit } = given;
  const { opinion, failover, downDueAtMs, downAfterMs, knownSentinels, reachableSentinels } = master;
  const until = (ms: number): string => formatDuration(Math.max(0, ms - nowMs));
  const silentCount = knownSentinels - reachableSentinels;
  const silence = silentCount > 0 && text.unreachable(name, silentCount, knownSentinels);
  const retry = failover.bannedUntilAtMs !== null && text.nextTry(until(failover.bannedUntilAtMs));
  if (opinion === 'up') {
    const isOverdue = downDueAtMs !== null && atMs - (downDueAtMs - downAfterMs) > OVERDUE_MS;
    if (isOverdue && sentinel?.tilt) return stuck(text.tilt(name, until(sentinel.tilt.endsAtMs)));
    return isOverdue
      ? early(text.patience(name, formatDuration(downAfterMs), until(downDueAtMs)))
      : undefined;
  }
  if (sentinel?.tilt) return stuck(text.tilt(name, until(sentinel.tilt.endsAtMs)));
  const downForMs = nowMs - (master.downSinceAtMs ?? nowMs);
  if (opinion === 'sdown') {
    const shortfall = text.noQuorum(subject, master.downCount, master.quorum);
    return reachableSentinels < master.quorum || downForMs > ASKING_MS
      ? stuck(shortfall, silence || text.disagreement)
      : undefined;
  }
  if (failover.state === 'electing') {
    const isShort =
      master.votesCounted < master.votesNeeded &&
      (reachableSentinels < master.votesNeeded || downForMs > ASKING_MS + VOTING_MS);
    return isShort ? stuck(text.fewVotes(name, master.votesCounted, master.votesNeeded), silence) : undefined;
  }
  if (failover.lastAbort?.reason === 'not-elected')
    return stuck(text.fewVotes(name, failover.lastAbort.votes, master.votesNeeded), silence, retry);
  if (failover.lastAbort) {
    const reasons = master.replicas.flatMap((replica) =>
      replica.droppedBy ? `${nameAt(names, replica)} ${unfit[replica.droppedBy]}.` : [],
    );
    return stuck(text.noGoodReplica(name), ...reasons.slice(0, 3), retry);
  }
  return retry && downForMs > ASKING_MS + VOTING_MS ? stuck(text.hasVoted(name), retry) : undefined;
}

function ofCluster({ members, names, nowMs, text, unfit }: Case): Diagnosis | undefined {
  const live = members.filter(({ cluster, status }) => cluster && status === 'up');
  const ownedCount = live.reduce(
    (sum, { cluster }) =>
      sum + (cluster?.slots ?? []).reduce((count, [first, last]) => count + last - first + 1, 0),
    0,
  );
  const gone =
    ownedCount < SLOT_COUNT ? members.filter(({ role, status }) => role === 'master' && status !== 'up') : [];
  const doubted = new Set(
    live
      .filter(({ follows, cluster }) => cluster?.suspects.some(({ id }) => names[id] === follows))
      .map(({ follows }) => follows),
  );
  gone.push(...live.filter(({ name, role }) => role === 'master' && doubted.has(name)));
  const hasHeirs = ({ name }: MemberState): boolean => followedIn(live).has(name);
  const subject = (gone.find(hasHeirs) ?? gone.toSorted((a, b) => b.statusSinceMs - a.statusSinceMs)[0])
    ?.name;
  if (subject === undefined || live.length === 0) return undefined;
  const heirs = live.filter(({ follows }) => follows === subject);
  const doubtOf = ({ cluster }: MemberState): ClusterSummary['suspects'][number] | undefined =>
    cluster?.suspects.find(({ id }) => names[id] === subject);
  const first = heirs[0] ?? live[0];
  const observer = doubtOf(first)
    ? first
    : (live.find((each) => doubtOf(each)?.opinion === 'pfail') ?? first);
  const { name, cluster } = observer;
  const suspect = doubtOf(observer);
  if (!cluster || !suspect) return early(text.nodeTimeout(subject));
  const minority =
    cluster.reachableMasterCount < cluster.majority &&
    text.minority(name, cluster.reachableMasterCount, cluster.size);
  if (suspect.opinion === 'pfail') {
    const shortfall = text.fewReports(name, subject, suspect.reportCount, cluster.majority);
    return minority ? stuck(shortfall, minority) : early(shortfall);
  }
  if (heirs.length === 0) return stuck(text.noReplica(subject));
  const barred = heirs.flatMap((heir) =>
    heir.cluster?.election.obstacle ? `${heir.name} ${unfit[heir.cluster.election.obstacle.kind]}.` : [],
  );
  if (barred.length === heirs.length) return stuck(...barred.slice(0, 3));
  const { state, schedule, voterIds, votesNeeded } = cluster.election;
  const isLate =
    state === 'expired' || (state === 'canvassing' && nowMs - (schedule?.startsAtMs ?? nowMs) > VOTING_MS);
  if (!isLate || !schedule) return undefined;
  return stuck(
    text.fewVotes(name, voterIds.length, votesNeeded),
    minority,
    text.nextTry(formatDuration(Math.max(0, schedule.retriesAtMs - nowMs))),
  );
}
