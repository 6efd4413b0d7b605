import type { MemberState } from '../../lab/history/member-state.ts';
import type { Action } from '../../lab/scenario/action-schema.ts';
import { command, loginOf, masterOf } from '../actions/offer.ts';
import { byName, isServer } from '../state/members.ts';
import { join } from './additions.ts';
import { hasSlots, masterNamesFor, ownSentinelConfig, quorumOf, watchedAs } from './deployment.ts';
import { isCluster, type Move, type Site } from './move.ts';

export function kindOf({ role }: MemberState): 'server' | 'sentinel' | 'client' {
  return role === 'sentinel' || role === 'client' ? role : 'server';
}

/** What dropping one member on another means: a server follows, a sentinel watches and a client connects. */
export function pair(site: Site, moved: MemberState, target: MemberState): Move {
  const { text } = site;
  if (moved.role === 'client') return connect(site, moved, target);
  if (moved.status !== 'up') return { sentence: text.notRunning(moved.name) };
  if (!isServer(target))
    return { sentence: (moved.role === 'sentinel' ? text.watchesServers : text.followsServers)(target.name) };
  if (moved.role === 'sentinel') return watch(site, moved, target);
  if (moved.follows === target.name) return { sentence: text.alreadyFollows(moved.name, target.name) };
  return (isCluster(site) ? followInCluster : follow)(site, moved, target);
}

/** Undefined unless it is a running replica outside a cluster. */
export function promote(site: Site, replica: MemberState): Move | undefined {
  const { members, text } = site;
  const { name, role, status } = replica;
  if (role !== 'replica' || status !== 'up' || isCluster(site)) return undefined;
  const isUndone = watchersOf(replica, members).length > 0 && masterOf(replica, members)?.status === 'up';
  return {
    sentence: isUndone ? `${text.promotes(name)} ${text.sentinelsUndo}` : text.promotes(name),
    asks: name,
    actions: setMaster(site, name, 'NO ONE'),
  };
}

/** The config file is rewritten too, or a restart would undo the change. */
function setMaster(site: Site, name: string, master: string): Action[] {
  return [`REPLICAOF ${master}`, 'CONFIG REWRITE'].map((line) =>
    command(name, loginOf(site.recording.topology) + line),
  );
}

function follow(site: Site, moved: MemberState, target: MemberState): Move {
  const { members, text } = site;
  const upstream = new Set([target.name]);
  for (const name of upstream) upstream.add(byName(members).get(name)?.follows ?? name);
  if (upstream.has(moved.name)) return { sentence: text.wouldLoop(moved.name, target.name) };
  // A replica's keys live on in its master, but a master's would be gone.
  const lostCount = moved.role !== 'replica' ? (moved.server?.keyCount ?? 0) : 0;
  const watchers = watchersOf(moved, members);
  // A sentinel never forgets a replica by itself. It would send this one back, or even promote it with another master's keys.
  const isReset = moved.role === 'replica' && moved.shard !== target.shard;
  const resets = isReset
    ? watchers.map((each) => command(each.name, `SENTINEL RESET ${watchedAs(each, moved, members)}`))
    : [];
  const ofSentinels = isReset
    ? text.sentinelsForget
    : moved.role === 'replica'
      ? text.sentinelsUndo
      : text.sentinelsFailOver;
  const isRightfulMaster = target.role === 'master' && !target.isDeposed && target.shard === moved.shard;
  return {
    sentence: [
      text.follows(moved.name, target.name),
      lostCount > 0 && text.losesKeys(moved.name, lostCount),
      watchers.length > 0 && !isRightfulMaster && ofSentinels,
    ]
      .filter(Boolean)
      .join(' '),
    isHarmful: lostCount > 0,
    asks: moved.name,
    actions: [...setMaster(site, moved.name, target.address.replace(':', ' ')), ...resets],
  };
}

function watchersOf(server: MemberState, members: readonly MemberState[]): MemberState[] {
  return members.filter((member) => member.status === 'up' && watchedAs(member, server, members));
}

function followInCluster(site: Site, moved: MemberState, target: MemberState): Move {
  const { text } = site;
  if (target.role !== 'master') return { sentence: text.onlyMastersInCluster(target.name) };
  if (!target.cluster || target.status !== 'up') return { sentence: text.notRunning(target.name) };
  if (hasSlots(moved)) return { sentence: text.ownsSlots(moved.name) };
  if (moved.role === 'spare') return join(site, moved.name, target, text.joins(moved.name, target.name));
  return {
    sentence: text.follows(moved.name, target.name),
    asks: moved.name,
    actions: [
      command(moved.name, `${loginOf(site.recording.topology)}CLUSTER REPLICATE ${target.cluster.id}`),
    ],
  };
}

function watch(site: Site, sentinel: MemberState, target: MemberState): Move {
  const { members, recording, text } = site;
  if (watchedAs(sentinel, target, members))
    return { sentence: text.alreadyWatches(sentinel.name, target.name) };
  if (target.role === 'replica') return { sentence: text.watchesMasters(target.name) };
  const [name] = masterNamesFor([target], site);
  const settings = Object.entries(ownSentinelConfig(site) ?? recording.topology.sentinelConfig ?? {})
    .filter(([directive]) => /^(down-after-milliseconds|failover-timeout|auth-pass)$/.test(directive))
    .map(([directive, value]) => `${directive} ${JSON.stringify(value)}`);
  const lines = [
    `SENTINEL MONITOR ${name} ${target.address.replace(':', ' ')} ${quorumOf(site)}`,
    ...(settings.length > 0 ? [`SENTINEL SET ${name} ${settings.join(' ')}`] : []),
  ];
  return {
    sentence: text.watches(sentinel.name, target.name),
    asks: sentinel.name,
    actions: lines.map((line) => command(sentinel.name, line)),
  };
}

/** A client reads its settings when it starts, so it is restarted. */
function connect(site: Site, { name, client }: MemberState, target: MemberState): Move {
  const { text } = site;
  if (client?.kind !== 'load') return { sentence: text.fixedProgram(name) };
  if (isCluster(site)) return { sentence: text.clusterClientRoutes(name) };
  if (target.role === 'client') return { sentence: text.connectsToNodes(target.name) };
  const sentence =
    target.role === 'sentinel'
      ? text.asksSentinels(name)
      : (target.role === 'replica' ? text.connectsToReplica : text.connects)(name, target.name);
  return {
    sentence,
    isHarmful: target.role === 'replica',
    actions: [{ load: name, node: target.name }, { restart: name }],
  };
}
