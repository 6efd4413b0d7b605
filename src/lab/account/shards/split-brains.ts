import { clusterSummary } from '../../../redis/cluster/inspect.ts';
import type { Shard, ShardMember } from './shard.ts';

/** The names of the masters that would each take a write to the same key, for each shard that has several. */
export function splitBrainsIn(shards: readonly Shard[]): string[][] {
  return shards
    .map(({ members }) => members.filter(({ isRunningMaster }) => isRunningMaster))
    .filter((masters) => masters.length > 1)
    .map((masters) => masters.filter(isWritable).map(({ name }) => name))
    .filter((names) => names.length > 1);
}

function isWritable({ node: { process, server } }: ShardMember): boolean {
  if (!server || process?.isPaused || server.isLoading || server.areWritesPaused) return false;
  const cluster = clusterSummary(server);
  return (
    !server.gates.get('minReplicas') && (!cluster || (cluster.state === 'ok' && cluster.slots.length > 0))
  );
}
