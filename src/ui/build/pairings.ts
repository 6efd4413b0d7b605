import type { MemberState } from '../../lab/history/member-state.ts';
import { command } from '../actions/offer.ts';
import { byName, isServer } from '../state/members.ts';
import { join } from './additions.ts';
import { hasSlots, loginOf, masterNameOf, ownSentinelConfig, quorumOf, watchedAs } from './deployment.ts';
import { isCluster, type Move, type Site } from './move.ts';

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
export function promote(site: Site, { name, role, status }: MemberState): Move | undefined {
  if (role !== 'replica' || status !== 'up' || isCluster(site)) return undefined;
  return { sentence: site.text.promotes(name), ...setMaster(site, name, 'NO ONE') };
}

/** The config file is rewritten too, or a restart would undo the change. */
function setMaster(site: Site, name: string, master: string): Pick<Move, 'actions' | 'asks'> {
  const lines = [`REPLICAOF ${master}`, 'CONFIG REWRITE'];
  return { asks: name, actions: lines.map((line) => command(name, loginOf(site) + line)) };
}

function follow(site: Site, moved: MemberState, target: MemberState): Move {
  const { members, text } = site;
  const upstream = new Set([target.name]);
  for (const name of upstream) upstream.add(byName(members).get(name)?.follows ?? name);
  if (upstream.has(moved.name)) return { sentence: text.wouldLoop(moved.name, target.name) };
  // A replica's keys live on in its master, but a master's would be gone.
  const lostCount = moved.role !== 'replica' ? (moved.server?.keyCount ?? 0) : 0;
  const isWatched =
    moved.role === 'replica' &&
    moved.follows !== undefined &&
    members.some((member) => watchedAs(member, moved, members));
  const warning = lostCount > 0 ? text.losesKeys(moved.name, lostCount) : isWatched && text.sentinelsUndo;
  return {
    sentence: [text.follows(moved.name, target.name), warning].filter(Boolean).join(' '),
    isHarmful: lostCount > 0,
    ...setMaster(site, moved.name, target.address.replace(':', ' ')),
  };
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
    actions: [command(moved.name, `${loginOf(site)}CLUSTER REPLICATE ${target.cluster.id}`)],
  };
}

function watch(site: Site, sentinel: MemberState, target: MemberState): Move {
  const { members, recording, text } = site;
  if (watchedAs(sentinel, target, members))
    return { sentence: text.alreadyWatches(sentinel.name, target.name) };
  if (target.role === 'replica') return { sentence: text.watchesMasters(target.name) };
  const name = masterNameOf(target, site);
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
