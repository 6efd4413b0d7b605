import type { CutState } from '../../lab/history/cuts.ts';
import type { Tone } from '../../lab/history/event-kinds.ts';
import type { MemberState, Role } from '../../lab/history/member-state.ts';
import type { KeyCopy, WatchedKeyState } from '../../lab/history/watched-key.ts';
import type { Ballots } from '../../lab/probes/election/ballots.ts';
import { SATURATED_SHARE } from '../../shared/server-constants.ts';
import { formatDuration, formatShare, formatTicking } from '../common/format.ts';
import { colourOf } from '../state/hues.ts';
import { lagOf } from '../state/lag.ts';
import { byName, followedIn, nameAt } from '../state/members.ts';
import type { Arriving } from './flight-layer.tsx';
import type { StageText } from './text.ts';
import { TROUBLE_TONES, troubleInWords, type TroubleText } from './trouble-text.ts';

export interface Status {
  text: string;
  tone: Tone;
}

/** The watched key on one server. `isElsewhere`: the key belongs to another shard. */
export interface Holding extends Partial<KeyCopy> {
  key: string;
  isElsewhere: boolean;
  /** It is the master of other keys, and refuses them because the cluster is down. */
  isRefusing?: boolean;
}

/** One member as the stage draws it. */
export interface Card {
  name: string;
  role: Role;
  /** In place of its role, such as "candidate". */
  title: string | undefined;
  follows: string | undefined;
  /** The masters that a sentinel names. */
  watches: string[];
  holding: Holding | undefined;
  colour: string;
  look: 'normal' | 'dead' | 'paused' | 'suspected' | 'failed' | 'leading' | 'unknown';
  status: Status | undefined;
  /** A timer that is running out: the share of it that is left. */
  timer: { left: number; tone: Tone } | undefined;
  /** While it stands for election, or leads a failover. */
  tally: { voters: string[]; needed: number; voterCount: number } | undefined;
  /** How much of its master's stream a linked replica has yet to apply. */
  lagBytes: number | undefined;
  /** Absent in another node's view of it. */
  state: MemberState | undefined;
}

export interface Scene {
  members: readonly MemberState[];
  cuts: readonly CutState[];
  names: Record<string, string>;
  nowMs: number;
  text: StageText;
  troubleText: TroubleText;
  watched: WatchedKeyState | undefined;
  arriving: Arriving;
  ballots: Ballots | undefined;
  lostCount: number;
}

/** A healthy master owes a reply for an instant after every ping. */
const OVERDUE_MS = 150;
const VOTE_SHOWN_MS = 2000;
const MOST_TROUBLES = 2;

export function isHarm({ standing }: Partial<KeyCopy>): boolean {
  return standing === 'stranded' || standing === 'lost';
}

/** What the first sends cannot reach the second. */
export function isCut(cuts: readonly CutState[], sender: string, receiver: string): boolean {
  return cuts.some(
    ({ from, to, isOneWay }) =>
      (from.includes(sender) && to.includes(receiver)) ||
      (!isOneWay && to.includes(sender) && from.includes(receiver)),
  );
}

/** The truth, with what each member itself believes as its status. */
export function cardsOf(scene: Scene): Card[] {
  const doubts = doubtsOf(scene);
  return scene.members.map((member) => {
    const card: Card = {
      name: member.name,
      role: member.role,
      follows: member.follows,
      colour: colourOf(member),
      look: 'normal',
      status: undefined,
      timer: undefined,
      title: undefined,
      tally: undefined,
      watches: member.sentinel?.masters.map((master) => nameAt(scene.names, master)) ?? [],
      holding: holdingOf(member, scene),
      lagBytes: lagOf(member, scene.members),
      state: member,
    };
    Object.assign(card, particularsOf(member, doubts.get(member.name), scene));
    card.status = withTroubles(card.status, member, scene);
    card.timer = supervisorTimer(member, scene.nowMs) ?? card.timer;
    // The status already says that it refuses requests, so the line of its key need not.
    if (card.holding?.isRefusing && card.status?.text === scene.text.clusterDown)
      card.holding.isRefusing = false;
    // The card names the lost values of one key, and the headline counts the lost writes of all.
    if (card.holding?.lost && scene.lostCount > 1)
      card.status ??= { text: scene.text.amongLost(scene.lostCount), tone: 'fault' };
    return { ...card, ...partInFailover(card, scene) };
  });
}

function holdingOf(
  { name, role, shard, status, cluster }: MemberState,
  { watched, arriving }: Scene,
): Holding | undefined {
  if (!watched || shard === undefined) return undefined;
  const { key, copies } = watched;
  const copy = Object.hasOwn(copies, name) ? copies[name] : undefined;
  const isRefusing = role === 'master' && status === 'up' && cluster?.state === 'fail';
  if (!copy) return role === 'spare' ? undefined : { key, isElsewhere: true, isRefusing };
  if (!Object.hasOwn(arriving, name)) return { key, isElsewhere: false, ...copy };
  // While time moves, a write's label trails the write, and the card waits for the label.
  return {
    key,
    isElsewhere: false,
    standing: role === 'replica' ? 'copying' : undefined,
    ...(isHarm(copy) && copy),
    value: arriving[name],
  };
}

function partInFailover(
  { name, role, look, status, state }: Card,
  { ballots, text, nowMs }: Scene,
): Partial<Card> {
  const {
    rounds = [],
    votesNeeded: needed = 0,
    voterCount = 0,
    successor,
    subject,
    isOrdered,
  } = ballots ?? {};
  const candidacy =
    look === 'leading' && !isOrdered && rounds.at(-1)?.candidates.find((each) => each.name === name);
  if (candidacy) {
    const tally = { voters: candidacy.voters, needed, voterCount };
    const outcome = rounds.at(-1)?.outcome;
    if (outcome === 'open' || candidacy.isWon) return { tally };
    // It goes on asking until its election times out, but the answers can no longer change.
    if (outcome === 'won') return { tally, status: { text: text.outvoted, tone: 'plain' } };
    const waitMs = (candidacy.mayStandAtMs ?? nowMs) - nowMs;
    return {
      tally,
      status: { text: waitMs > 0 ? text.banned(formatDuration(waitMs)) : text.tooFewVotes, tone: 'fault' },
    };
  }
  const hasLed =
    successor && !status && rounds.at(-1)?.candidates.some((each) => each.name === name && each.isWon);
  if (role === 'sentinel' && hasLed) return { status: { text: text.promoted(successor), tone: 'vote' } };
  if (role !== 'master') return {};
  // Until most sentinels have heard of it, the old master is still the rightful one.
  if (name === successor && state?.isDeposed && look === 'normal' && ballots?.phase === 'running')
    return { status: { text: text.newMaster, tone: 'recovery' } };
  if (state?.isDeposed || (successor && name === subject && look === 'dead'))
    return { title: text.oldMaster };
  const isNew = name === successor && look === 'normal' && !status;
  return isNew ? { status: { text: text.newMaster, tone: 'recovery' } } : {};
}

/** How many nodes suspect a server, and whether any has marked it FAIL. */
interface Doubt {
  count: number;
  isFailed: boolean;
}

function doubtsOf({ members, names }: Scene): Map<string, Doubt> {
  const doubts = new Map<string, Doubt>();
  const about = (name: string): Doubt => {
    if (!doubts.has(name)) doubts.set(name, { count: 0, isFailed: false });
    return doubts.get(name) as Doubt;
  };
  for (const { sentinel, cluster, status } of members) {
    if (status !== 'up') continue;
    for (const master of sentinel?.masters ?? []) {
      if (master.opinion !== 'up') about(nameAt(names, master)).count++;
    }
    for (const { id, opinion } of cluster?.suspects ?? []) {
      about(names[id]).count++;
      about(names[id]).isFailed ||= opinion === 'fail';
    }
  }
  return doubts;
}

function particularsOf(member: MemberState, doubt: Doubt | undefined, scene: Scene): Partial<Card> {
  const { text, nowMs } = scene;
  if (member.status !== 'up') {
    const since = text.since(text.fates[member.status], formatTicking(nowMs - member.statusSinceMs));
    const isPaused = member.status === 'paused';
    return {
      look: isPaused ? 'paused' : 'dead',
      status: { text: since, tone: isPaused ? 'suspicion' : 'fault' },
    };
  }
  if (member.role === 'client') return { status: clientStatus(member, text) };
  if (member.role === 'sentinel') return sentinelParticulars(member, scene);
  const own = clusterParticulars(member, scene);
  const look = doubt?.isFailed ? 'failed' : doubt?.count ? 'suspected' : own.look;
  return {
    ...own,
    look: look ?? 'normal',
    status: serverTrouble(member, doubt, text) ?? own.status ?? serverStatus(member, text),
  };
}

/** A machine's trouble is the cause of whatever else the card would say, so it takes that place. */
function withTroubles(
  usual: Status | undefined,
  { status, troubles }: MemberState,
  { text, troubleText, nowMs }: Scene,
): Status | undefined {
  const shown = troubles.filter(({ kind }) => !usual || TROUBLE_TONES[kind] !== 'plain');
  if (shown.length === 0 || status === 'unpowered') return usual;
  const words = shown.slice(0, MOST_TROUBLES).map((trouble) => troubleInWords(trouble, nowMs, troubleText));
  return {
    text: [...(status === 'up' ? [] : [text.fates[status]]), ...words].slice(-MOST_TROUBLES).join('\u00a0· '),
    tone: TROUBLE_TONES[shown[0].kind],
  };
}

function supervisorTimer({ troubles }: MemberState, nowMs: number): Card['timer'] {
  const due = troubles.find((trouble) => trouble.kind === 'restartDue' || trouble.kind === 'killDue');
  return due && { left: Math.max(0, due.atMs - nowMs) / (due.waitMs || 1), tone: 'fault' };
}

function clientStatus({ rates, client }: MemberState, text: StageText): Status | undefined {
  if (client?.holdsLock) return { text: text.holdsLock, tone: 'vote' };
  if (rates.failed === 0) return client?.isUnanswered ? { text: text.unanswered, tone: 'fault' } : undefined;
  const share = Math.max(0.01, rates.failed / (rates.ok + rates.failed));
  return { text: rates.ok === 0 ? text.allFailing : text.failing(formatShare(share)), tone: 'fault' };
}

function serverTrouble(
  { hindrance, isDeposed }: MemberState,
  doubt: Doubt | undefined,
  text: StageText,
): Status | undefined {
  if (hindrance) return { text: text.hindrances[hindrance], tone: 'suspicion' };
  if (doubt?.isFailed) return { text: text.heldFailed, tone: 'fault' };
  if (doubt?.count) return { text: text.suspectedBy(doubt.count), tone: 'suspicion' };
  return isDeposed ? { text: text.staleMaster, tone: 'suspicion' } : undefined;
}

function serverStatus({ cluster, replication, server }: MemberState, text: StageText): Status | undefined {
  const master = replication?.master;
  if (master?.download) return { text: text.syncing, tone: 'plain' };
  if (master && !master.isLinkUp) {
    return replication.state === 'connecting' || replication.state === 'waiting'
      ? { text: text.linkDown, tone: 'suspicion' }
      : { text: text.awaitingSync, tone: 'plain' };
  }
  if (cluster?.state === 'fail' && cluster.knownNodeCount > 1)
    return { text: text.clusterDown, tone: 'fault' };
  return (server?.busyShare ?? 0) > SATURATED_SHARE ? { text: text.saturated, tone: 'suspicion' } : undefined;
}

/** A vote is in its candidate's tally only once it has arrived. */
function voteStatus(voter: string, candidate: string | undefined, { ballots, text }: Scene): Status {
  const round = ballots?.rounds.at(-1);
  const isUncounted =
    round?.outcome === 'open' &&
    round.candidates.some(({ name, voters }) => name === candidate && !voters.includes(voter));
  return { text: (isUncounted ? text.voteSent : text.voted)(candidate ?? '?'), tone: 'vote' };
}

function sentinelParticulars({ sentinel, name: ownName }: MemberState, scene: Scene): Partial<Card> {
  const { members, cuts, names, nowMs, text } = scene;
  if (sentinel?.tilt) return { status: { text: text.tilt, tone: 'suspicion' } };
  const masters = sentinel?.masters ?? [];
  const master =
    masters.find(({ failover }) => failover.state !== 'watching') ??
    masters.find(({ opinion, vote, configEpoch }) => opinion !== 'up' || (vote?.epoch ?? 0) > configEpoch) ??
    masters.find(({ downDueAtMs }) => downDueAtMs !== null);
  if (!sentinel || !master) return {};
  const { failover, opinion, vote, downDueAtMs, downAfterMs } = master;
  const name = names[`${master.ip}:${master.port}`] ?? master.name;
  if (failover.state === 'electing')
    return { look: 'leading', title: text.candidate, status: { text: text.asksForVotes, tone: 'vote' } };
  if (failover.state !== 'watching')
    return { look: 'leading', title: text.leader, status: { text: text.leads, tone: 'vote' } };
  if (
    vote?.leaderId &&
    vote.leaderId !== sentinel.id &&
    vote.epoch > master.configEpoch &&
    failover.bannedUntilAtMs !== null
  ) {
    return { status: voteStatus(ownName, names[vote.leaderId], scene) };
  }
  if (opinion === 'odown' && failover.bannedUntilAtMs !== null) {
    return { status: { text: text.banned(formatDuration(failover.bannedUntilAtMs - nowMs)), tone: 'fault' } };
  }
  if (opinion === 'odown') return { status: { text: text.agreedDown(name), tone: 'fault' } };
  if (opinion === 'sdown') return { status: { text: text.suspects(name), tone: 'suspicion' } };
  const leftMs = (downDueAtMs ?? Infinity) - nowMs;
  // On a slow network a sound master often owes a reply, and that is no news until half the time is up.
  const { status, hindrance, troubles } = byName(members).get(name) ?? {};
  const isRefusing = status === 'up' && troubles?.some(({ kind }) => kind === 'refusesWrites');
  const unansweredFor = isRefusing ? text.errorsFor : text.silentFor;
  const isSound =
    status === 'up' &&
    !isRefusing &&
    !hindrance &&
    !isCut(cuts, name, ownName) &&
    !isCut(cuts, ownName, name);
  return leftMs < (isSound ? downAfterMs / 2 : downAfterMs - OVERDUE_MS)
    ? {
        timer: { left: Math.max(0, leftMs / downAfterMs), tone: 'suspicion' },
        status: { text: unansweredFor(name, formatTicking(downAfterMs - leftMs)), tone: 'plain' },
      }
    : {};
}

function clusterParticulars({ cluster, name: ownName }: MemberState, scene: Scene): Partial<Card> {
  const { members, names, nowMs, text } = scene;
  if (!cluster) return {};
  const { election, lastVote, suspects } = cluster;
  if (election.state === 'canvassing')
    return { look: 'leading', title: text.candidate, status: { text: text.asksForVotes, tone: 'vote' } };
  if (election.state === 'waiting' && election.schedule) {
    const { plannedAtMs, startsAtMs } = election.schedule;
    const leftMs = Math.max(0, startsAtMs - nowMs);
    const timer = { left: leftMs / (startsAtMs - plannedAtMs || 1), tone: 'vote' as const };
    return { timer, status: { text: text.countingDown(formatTicking(leftMs)), tone: 'vote' } };
  }
  if (lastVote && nowMs - lastVote.atMs < VOTE_SHOWN_MS) {
    return { status: voteStatus(ownName, names[lastVote.candidateId], scene) };
  }
  // Once a dead master has been replaced, that everyone still holds it dead is no news.
  const suspect =
    suspects.find(({ id, opinion }) => opinion === 'pfail' || followedIn(members).has(names[id])) ??
    (cluster.state === 'fail' ? suspects.at(-1) : undefined);
  if (!suspect) return {};
  const name = names[suspect.id] ?? '?';
  const isFailed = suspect.opinion === 'fail';
  return {
    status: isFailed
      ? { text: text.agreedDown(name), tone: 'fault' }
      : { text: text.suspects(name), tone: 'suspicion' },
  };
}
