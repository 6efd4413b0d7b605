import { clusterSummary } from '../../../redis/cluster/inspect.ts';
import type { Shard, ShardMember } from './shard.ts';

/** The names of the masters that would each take a write to the same key, for each shard that has several. */
export function splitBrainsIn(shards: readonly Shard[]): string[][] {
  const splitBrains: string[][] = [];
  for (const { members } of shards) {
    const masters = members.filter(({ isRunningMaster }) => isRunningMaster);
    const writable = masters.length > 1 ? masters.filter(isWritable) : masters;
    if (writable.length > 1) splitBrains.push(writable.map(({ name }) => name));
  }
  return splitBrains;
}

function isWritable({ node: { process, server } }: ShardMember): boolean {
  if (!server || process?.isPaused || server.isLoading || server.areWritesPaused) return false;
  const cluster = clusterSummary(server);
  return (
    !server.gates.get('minReplicas') && (!cluster || (cluster.state === 'ok' && cluster.slots.length > 0))
  );
}
