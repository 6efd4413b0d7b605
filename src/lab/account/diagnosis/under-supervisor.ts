import type { Explanation, Reason } from '../../../shared/diagnosis.ts';
import { nsToMs } from '../../../sim/time.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import { sentinelsIn } from '../sentinels.ts';
import type { ShardMember } from '../shards/shard.ts';
import type { Evidence } from './diagnose.ts';

const MOST_NAMED = 2;

/**
 * Adds what supervisors are about to do for the master, and for the nodes whose absence holds the failover up.
 * A shard is not stuck while one of those may yet come back by itself.
 */
export function withSupervisors(
  explanation: Explanation,
  master: ShardMember,
  evidence: Evidence,
): Explanation {
  const { outlook, reasons } = explanation;
  const missed = new Set([
    ...(master.gone ? [] : [master.node]),
    ...reasons.flatMap((reason) => missedIn(reason, evidence)),
  ]);
  const plans = [...missed].flatMap((node) => planFor(node) ?? []);
  // A program that keeps refusing to start will refuse again.
  const isHope = plans.some(
    ({ kind, node }) => kind !== 'crashLoop' || evidence.world.nodeNamed(node).down?.fate !== 'exited',
  );
  return {
    outlook: outlook === 'stuck' && isHope ? 'delayed' : outlook,
    reasons: [...reasons, ...plans.slice(0, MOST_NAMED)],
  };
}

function missedIn(reason: Reason, { world, shards }: Evidence): RedisNode[] {
  switch (reason.kind) {
    case 'replicasDown':
      return reason.replicas.map((name) => world.nodeNamed(name));
    case 'noSentinel':
    case 'silentSentinels':
      return sentinelsIn(world);
    case 'minority':
      return [...shards.slots.owners].flatMap(({ node, gone }) => (gone ? [] : node));
    default:
      return [];
  }
}

function planFor(of: RedisNode): (Reason & { node: string }) | undefined {
  const { name: node, supervisor, restartDueNs, machine, process } = of;
  if (!supervisor || !machine.isOn) return undefined;
  const { isCrashLoop, endsInARow, killDueNs, failedProbes, policy } = supervisor;
  if (restartDueNs !== undefined) {
    const atMs = nsToMs(restartDueNs);
    return isCrashLoop
      ? { kind: 'crashLoop', node, count: endsInARow, atMs }
      : { kind: 'restartDue', node, atMs };
  }
  if (!of.isUp || of.isStopping) return undefined;
  if (killDueNs !== undefined) return { kind: 'killDue', node, atMs: nsToMs(killDueNs) };
  return policy.probe && supervisor.restartsOnFailedProbes && (failedProbes > 0 || process?.isPaused)
    ? { kind: 'probeFailing', node, count: failedProbes, limit: policy.probe.failures }
    : undefined;
}
