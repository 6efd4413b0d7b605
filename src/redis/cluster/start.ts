import type { Bytes } from '../../sim/bytes.ts';
import { tryWriting } from '../../sim/file-error.ts';
import { PubSub } from '../pubsub/pubsub.ts';
import type { Server } from '../server/server.ts';
import { reportDiskEvent } from '../events/disk-events.ts';
import { Cluster } from './cluster.ts';
import { loadNodesFile } from './nodes/file.ts';
import { CorruptLine } from './nodes/parse.ts';
import { TICK_MS } from './pings.ts';
import { accountForStrayKeys } from './slots/stray-keys.ts';

export const HIGHEST_PORT = 65535;
/** An idle link's read buffer and empty queue. */
const LINK_BYTES = 1072;

/** Makes the server a cluster node, or logs why not and exits. */
export function startCluster(server: Server): void {
  const cluster = server.part(Cluster);
  const problem = join(cluster);
  if (problem) {
    server.warn(problem);
    return server.exit(1);
  }
  if (server.hasExited) return;
  cluster.signals.cluster = cluster;
  const { hooks } = server;
  const linkCount = (): number => (cluster.nodes.size - 1) * 2;
  hooks.cron.on(() => server.cron.isDue(TICK_MS) && cluster.tick());
  hooks.beforeReplies.on(() => cluster.endTurn());
  hooks.ready.on(() => {
    accountForStrayKeys(cluster);
    cluster.links.readWhatWaited();
  });
  server
    .part(PubSub)
    .published.on((channel, message, isShard) => forward(cluster, channel, message, isShard));
  server.info.add('Clients', () => ({ cluster_connections: linkCount() }));
  server.memory.track('clusterLinks', () => linkCount() * LINK_BYTES + cluster.bus.queues.memoryBytes);
}

function join(cluster: Cluster): string | undefined {
  const fileName = cluster.settings['cluster-config-file'];
  const { files } = cluster.host;
  // Redis locks the file first, which takes a writable volume. An empty file tests that and leaves nodes.conf alone.
  const failure = tryWriting(() => {
    files.write(`${fileName}.lock`, '');
    files.remove(`${fileName}.lock`);
  });
  if (failure) return `Can't open ${fileName} in order to acquire a lock: ${failure.message}`;
  try {
    loadNodesFile(cluster);
  } catch (error) {
    if (!(error instanceof CorruptLine)) throw error;
    reportDiskEvent(cluster.server, { type: 'exitForced', cause: 'nodes.conf' });
    return `Unrecoverable error: corrupted cluster config file "${error.message}".`;
  }
  if (cluster.server.hasExited) return undefined;
  const port = cluster.addresses.listeningPort;
  if (port > HIGHEST_PORT) {
    return (
      'Redis port number too high. Cluster communication port is 10,000 port numbers higher than your ' +
      'Redis port. Your Redis port number must be 55535 or less.'
    );
  }
  if (!cluster.links.listen(port)) return `Failed listening on port ${port} (cluster), aborting.`;
  cluster.addresses.followSettings();
  cluster.election.onRoleChange();
  // It dials its master at the first tick, but must load its data as a replica.
  cluster.server.isReplica = cluster.myself.master !== undefined;
  return undefined;
}

/** PUBLISH reaches every node, whoever listens; SPUBLISH stays within the shard. */
function forward({ bus, nodes, myself }: Cluster, channel: Bytes, message: Bytes, isShard: boolean): void {
  if (!isShard) return bus.broadcast({ type: 'publish', channel, message });
  const shard = nodes.where(({ shardId }) => shardId === myself.record.shardId);
  bus.broadcast({ type: 'publishshard', channel, message }, shard);
}
