import type { Host } from '../../sim/host.ts';
import { clusterSummary } from '../../redis/cluster/inspect.ts';
import type { Asker } from '../../clients/library/ask.ts';
import { type ClientSettings, RedisClient } from '../../clients/library/client.ts';
import { ClusterDirectory } from '../../clients/library/cluster-directory.ts';
import { type Directory, fixedDirectory } from '../../clients/library/directory.ts';
import type { Address } from '../../clients/library/request.ts';
import { SentinelDirectory } from '../../clients/library/sentinel-directory.ts';
import { greetingOf, loginOf } from './logins.ts';
import type { RedisNode } from './redis-node.ts';
import type { World } from './world.ts';

/** A client library set up as an application's settings would: seeds, sentinels or fixed addresses. */
export function connectClient(
  world: World,
  host: Host,
  onlyNode: string | undefined,
  settings: Omit<ClientSettings, 'greeting'>,
): RedisClient {
  const { mode } = world.scenario.topology;
  const auth = greetingOf(loginOf(world.scenario.topology));
  const asker = { host, timeoutNs: settings.timeoutNs, greeting: auth };
  const readsReplicas = settings.readFrom === 'replicas';
  const greeting = mode === 'cluster' && readsReplicas ? [...auth, ['READONLY']] : auth;
  return new RedisClient(host, directoryFor(world, asker, onlyNode, readsReplicas), {
    ...settings,
    greeting,
  });
}

/** For a client that starts now. One that is pointed at a sentinel asks all of them. */
export function asksSentinels(world: World, onlyNode: string | undefined): boolean {
  if (onlyNode !== undefined && world.addressing.entranceNamed(onlyNode)) return false;
  return world.nodes.get(onlyNode ?? '')?.isSentinel ?? world.hasSentinels;
}

function directoryFor(
  world: World,
  asker: Asker,
  onlyNode: string | undefined,
  readsReplicas: boolean,
): Directory {
  const { mode } = world.scenario.topology;
  const { machine } = world.member(asker.host.name) ?? world.operator.host;
  const addressOf = (node: RedisNode): Address => world.addressing.configured(node, machine);
  const entrance = onlyNode === undefined ? undefined : world.addressing.entranceNamed(onlyNode);
  if (entrance) return fixedDirectory([{ master: entrance, replicas: [] }]);
  const pinned = onlyNode === undefined ? undefined : world.nodes.get(onlyNode);
  if (pinned && !pinned.isSentinel) return fixedDirectory([{ master: addressOf(pinned), replicas: [] }]);
  if (asksSentinels(world, onlyNode)) {
    const sentinels = [...world.nodes.values()].filter((node) => node.isSentinel).map(addressOf);
    return new SentinelDirectory(
      asker,
      sentinels,
      world.masterNames,
      greetingOf(loginOf(world.scenario.topology, true)),
    );
  }
  if (mode !== 'cluster') {
    return fixedDirectory(
      world.startingShards.map(({ master, replicas }) => ({
        master: addressOf(master),
        replicas: replicas.map(addressOf),
      })),
    );
  }
  const starting = world.startingShards.flatMap(({ master, replicas }) => [master, ...replicas]);
  // The nodes that the cluster began with may all be gone, so those that have joined since are seeds too.
  const joined = [...world.nodes.values()].filter(
    ({ plan, isUp, server }) =>
      plan.role === 'spare' && isUp && server && (clusterSummary(server)?.knownNodeCount ?? 0) > 1,
  );
  return new ClusterDirectory(asker, [...starting, ...joined].map(addressOf), readsReplicas);
}
