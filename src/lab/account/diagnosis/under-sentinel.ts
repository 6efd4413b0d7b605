import type { Explanation, Reason, Trouble } from '../../../shared/diagnosis.ts';
import { nsToMs } from '../../../sim/time.ts';
import { inspectSentinel } from '../../../redis/sentinel/inspect.ts';
import type { MasterView } from '../../../redis/sentinel/view.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import type { Watch } from '../failovers/count.ts';
import { isAwake } from '../reachability.ts';
import { sentinelsIn } from '../sentinels.ts';
import type { ShardMember } from '../shards/shard.ts';
import { explainEndlessTilt } from './addresses.ts';
import type { Evidence } from './diagnose.ts';
import { MOST_REPLICAS_NAMED, VOTING_MS } from './limits.ts';
import { unfitnessOf } from './unfitness.ts';

/** A sentinel that is awake and monitors the master. */
interface Observer extends Watch {
  node: RedisNode;
  /** The sentinels that it knows and can talk to, itself included. */
  inReach: RedisNode[];
  /** How many of them get no answer from the master. */
  missingCount: number;
}

/** Sentinels ask each other once a second, so for this long a lone suspicion is normal. */
const ASKING_MS = 2200;
/** A healthy master owes a reply for a moment after every ping. */
const OVERDUE_MS = 500;

export function explainUnderSentinel(
  master: ShardMember,
  trouble: Trouble,
  evidence: Evidence,
): Explanation | undefined {
  const { world, reachability } = evidence;
  const sentinels = sentinelsIn(world).filter(isAwake);
  const observers = observersOf(master, sentinels, evidence);
  if (
    observers.some(
      ({ master: { failover } }) => failover.state !== 'watching' && failover.state !== 'electing',
    )
  )
    return undefined;
  const missing = observers.filter(({ node }) => !reachability.answers(master, node));
  if (trouble === 'busy' && missing.every((each) => each.master.opinion === 'up')) return undefined;
  if (sentinels.length === 0) return { outlook: 'stuck', reasons: [{ kind: 'noSentinel' }] };
  if (observers.length === 0) return explainUnwatched(master, sentinels, evidence);
  const endlessTilt = explainEndlessTilt(master, sentinels, evidence);
  if (endlessTilt) return endlessTilt;
  if (missing.length === 0) return { outlook: 'stuck', reasons: [{ kind: 'othersReachIt' }] };

  const nowMs = nsToMs(world.simulation.scheduler.nowNs);
  const isAble = ({ master, inReach, missingCount }: Observer): boolean =>
    missingCount >= master.quorum && inReach.length >= master.votesNeeded;
  const able = missing.filter(isAble);
  const [furthest] = (able.length > 0 ? able : missing).sort(
    (a, b) =>
      progressOf(b.master) - progressOf(a.master) ||
      b.inReach.length - a.inReach.length ||
      (a.master.downDueAtMs ?? Infinity) - (b.master.downDueAtMs ?? Infinity),
  );
  if (furthest.master.opinion === 'up') return explainSilence(furthest, nowMs);
  if (able.length === 0) return { outlook: 'stuck', reasons: shortfallOf(furthest, master.name) };
  return explainDelay(furthest, missing, master.name, nowMs, evidence);
}

function observersOf(
  master: ShardMember,
  sentinels: readonly RedisNode[],
  { world, shards, reachability }: Evidence,
): Observer[] {
  return sentinels.flatMap((node) => {
    const sentinel = node.server && inspectSentinel(node.server);
    const view = sentinel?.masters.find(({ ip, port }) => shards.memberAt({ host: ip, port }) === master);
    if (!sentinel || !view) return [];
    const peers = view.peers.flatMap(({ ip, port }) => world.nodeAt({ host: ip, port }) ?? []);
    const inReach = [node, ...peers.filter((peer) => reachability.canTalk(node, peer))];
    return {
      node,
      sentinel,
      master: view,
      inReach,
      missingCount: inReach.filter((each) => !reachability.answers(master, each)).length,
    };
  });
}

/** The sentinels may still name an earlier master of the shard, and then it is their doubts about that one which count. */
function explainUnwatched(
  master: ShardMember,
  sentinels: readonly RedisNode[],
  evidence: Evidence,
): Explanation | undefined {
  const watched = master.shard.members.filter(
    (member) => observersOf(member, sentinels, evidence).length > 0,
  );
  if (watched.length === 0)
    return { outlook: 'stuck', reasons: [{ kind: 'unwatched', master: master.name }] };
  if (!watched.every(({ isRunning, follows }) => isRunning && follows)) return undefined;
  const [{ name, node }] = watched;
  const cannotSaveConfig = (node.plan.configFile ?? 'writable') !== 'writable';
  return { outlook: 'delayed', reasons: [{ kind: 'watchesReplica', node: name, cannotSaveConfig }] };
}

function progressOf({ opinion, failover }: MasterView): number {
  if (opinion !== 'odown') return Number(opinion === 'sdown');
  return failover.state === 'electing' ? 4 : failover.lastAbort ? 3 : 2;
}

/** It does not suspect the master yet. */
function explainSilence(
  { node, sentinel, master: { downDueAtMs, downAfterMs } }: Observer,
  nowMs: number,
): Explanation | undefined {
  if (sentinel.tilt)
    return {
      outlook: 'delayed',
      reasons: [{ kind: 'tilt', sentinel: node.name, endsAtMs: sentinel.tilt.endsAtMs }],
    };
  if (downDueAtMs === null || nowMs - (downDueAtMs - downAfterMs) <= OVERDUE_MS) return undefined;
  return {
    outlook: 'waiting',
    reasons: [{ kind: 'patience', sentinel: node.name, limitMs: downAfterMs, dueAtMs: downDueAtMs }],
  };
}

/** It has too few sentinels on its side for the quorum, or for the votes. */
function shortfallOf(observer: Observer, masterName: string): Reason[] {
  const { node, master, inReach } = observer;
  const { quorum, votesNeeded: needed, knownSentinels: known, failover } = master;
  const silent = known - inReach.length;
  const silence: Reason[] =
    silent > 0 ? [{ kind: 'silentSentinels', sentinel: node.name, silent, known, quorum, needed }] : [];
  if (master.opinion === 'odown')
    return [...votesOf(observer), ...silence, ...(failover.state === 'electing' ? [] : nextTryOf(master))];
  const disagreement: Reason[] = observer.missingCount < inReach.length ? [{ kind: 'othersReachIt' }] : [];
  return [
    ...(master.downCount < quorum ? [noQuorumOf(observer, masterName)] : []),
    ...silence,
    ...disagreement,
  ];
}

/** It has enough sentinels on its side, and has still not been elected or has found nobody to promote. */
function explainDelay(
  observer: Observer,
  missing: readonly Observer[],
  masterName: string,
  nowMs: number,
  { shards }: Evidence,
): Explanation | undefined {
  const { node, sentinel, master, inReach } = observer;
  const { opinion, failover, downSinceAtMs } = master;
  if (sentinel.tilt) return explainSilence(observer, nowMs);
  const downForMs = nowMs - (downSinceAtMs ?? nowMs);
  if (opinion === 'sdown') {
    if (downForMs <= ASKING_MS || master.downCount >= master.quorum) return undefined;
    const lagging = missing.filter(
      (each) => inReach.includes(each.node) && (each.master.opinion === 'up' || each.sentinel.tilt),
    );
    const { outlook = 'waiting', reasons = [] } =
      lagging.map((each) => explainSilence(each, nowMs)).find(Boolean) ?? {};
    return { outlook, reasons: [noQuorumOf(observer, masterName), ...reasons] };
  }
  const isLate = downForMs > ASKING_MS + VOTING_MS;
  if (failover.state === 'electing')
    return isLate && master.votesCounted < master.votesNeeded
      ? { outlook: 'delayed', reasons: votesOf(observer) }
      : undefined;
  // An attempt from before this master went down explains nothing.
  const abort =
    failover.lastAbort && failover.lastAbort.atMs >= (downSinceAtMs ?? Infinity)
      ? failover.lastAbort
      : undefined;
  if (abort?.reason === 'not-elected')
    return { outlook: 'delayed', reasons: [...votesOf(observer), ...nextTryOf(master)] };
  if (abort) {
    const unfit = master.replicas.flatMap(({ ip, port, droppedBy }): Reason[] => {
      const replica = shards.memberAt({ host: ip, port });
      return droppedBy
        ? [
            {
              kind: 'unfit',
              replica: replica?.name ?? `${ip}:${port}`,
              why: unfitnessOf(droppedBy, replica?.isRunning ?? false),
            },
          ]
        : [];
    });
    const cause: Reason[] =
      abort.reason === 'no-good-slave' ? [{ kind: 'noGoodReplica', leader: node.name }] : [];
    return {
      outlook: 'delayed',
      reasons: [...cause, ...unfit.slice(0, MOST_REPLICAS_NAMED), ...nextTryOf(master)],
    };
  }
  if (!isLate || failover.bannedUntilAtMs === null) return undefined;
  const hasVoted = master.vote?.leaderId && master.vote.leaderId !== sentinel.id;
  return {
    outlook: 'delayed',
    reasons: [
      ...(hasVoted ? [{ kind: 'hasVoted', sentinel: node.name } as const] : []),
      ...nextTryOf(master),
    ],
  };
}

function noQuorumOf({ node, master: { downCount, quorum } }: Observer, masterName: string): Reason {
  return { kind: 'noQuorum', master: masterName, sentinel: node.name, count: downCount, quorum };
}

function votesOf({ node, master: { failover, votesCounted, votesNeeded } }: Observer): Reason[] {
  const votes =
    failover.state === 'electing'
      ? votesCounted
      : failover.lastAbort?.reason === 'not-elected'
        ? failover.lastAbort.votes
        : Infinity;
  return votes < votesNeeded ? [{ kind: 'fewVotes', candidate: node.name, votes, needed: votesNeeded }] : [];
}

function nextTryOf({ failover: { bannedUntilAtMs } }: MasterView): Reason[] {
  return bannedUntilAtMs === null ? [] : [{ kind: 'nextTry', atMs: bannedUntilAtMs }];
}
