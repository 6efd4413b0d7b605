import { fromText } from '../../sim/bytes.ts';
import type { Host } from '../../sim/host.ts';
import { clusterSummary } from '../../redis/cluster/inspect.ts';
import type { Asker } from '../../clients/library/ask.ts';
import { type ClientSettings, RedisClient } from '../../clients/library/client.ts';
import { ClusterDirectory } from '../../clients/library/cluster-directory.ts';
import { type Directory, fixedDirectory } from '../../clients/library/directory.ts';
import { SentinelDirectory } from '../../clients/library/sentinel-directory.ts';
import type { World } from './world.ts';

/** A client library set up as an application's settings would: seeds, sentinels or fixed addresses. */
export function connectClient(
  world: World,
  host: Host,
  onlyNode: string | undefined,
  settings: Omit<ClientSettings, 'greeting'>,
): RedisClient {
  const { mode, config } = world.scenario.topology;
  const auth = config?.requirepass ? [['AUTH', fromText(String(config.requirepass))]] : [];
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
  return world.nodes.get(onlyNode ?? '')?.isSentinel ?? world.hasSentinels;
}

function directoryFor(
  world: World,
  asker: Asker,
  onlyNode: string | undefined,
  readsReplicas: boolean,
): Directory {
  const { mode } = world.scenario.topology;
  const pinned = onlyNode === undefined ? undefined : world.nodes.get(onlyNode);
  if (pinned && !pinned.isSentinel) return fixedDirectory([{ master: pinned.address, replicas: [] }]);
  if (asksSentinels(world, onlyNode)) {
    const sentinels = [...world.nodes.values()].filter((node) => node.isSentinel).map((node) => node.address);
    return new SentinelDirectory(asker, sentinels, world.masterNames);
  }
  if (mode !== 'cluster') {
    return fixedDirectory(
      world.startingShards.map(({ master, replicas }) => ({
        master: master.address,
        replicas: replicas.map((replica) => replica.address),
      })),
    );
  }
  const starting = world.startingShards.flatMap(({ master, replicas }) => [master, ...replicas]);
  // The nodes that the cluster began with may all be gone, so those that have joined since are seeds too.
  const joined = [...world.nodes.values()].filter(
    ({ plan, isUp, server }) =>
      plan.role === 'spare' && isUp && server && (clusterSummary(server)?.knownNodeCount ?? 0) > 1,
  );
  return new ClusterDirectory(
    asker,
    [...starting, ...joined].map((node) => node.address),
    readsReplicas,
  );
}
