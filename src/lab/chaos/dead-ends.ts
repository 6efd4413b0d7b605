import type { Checkers } from '../checkers/checkers.ts';
import type { World } from '../world/world.ts';
import {
  clusterNodeTable,
  clusterSummary,
  type ClusterSummary,
  type NodeRow,
} from '../../redis/cluster/inspect.ts';
import { inspectSentinel } from '../../redis/sentinel/inspect.ts';
import type { MasterView } from '../../redis/sentinel/view.ts';
import { clusterMembers, IDLE, serverOf, STRAY } from './convergence.ts';

/**
 * States that Redis 7.2 never leaves without an operator, each told by the rule that holds it there.
 * Where one machine can show it, e2e/chaos/as-redis has a scenario of the same name for `redscope compare`.
 */
const DEAD_ENDS: Record<string, (world: World, disorder: string) => boolean> = {
  /** A stranger's pong erases a wiped master's address, so it is never pinged again and too few suspect it. */
  'never-failed': (world) => goneOwners(world).some(({ ip, opinion }) => ip === '' && opinion !== 'fail'),

  /** A wiped master has failed, and each of its replicas is wiped too, or barred for the age of its data. */
  'no-fit-replica': (world) =>
    goneOwners(world).some(({ id, opinion }) => {
      const replicas = summariesOf(world).filter(({ masterId }) => masterId === id);
      return opinion === 'fail' && replicas.every(({ election }) => election.obstacle !== undefined);
    }),

  /** Half the masters or more are wiped, so no election can be won. */
  'no-majority': (world) => {
    const { size, majority } = summariesOf(world)[0] ?? { size: 0, majority: 0 };
    return size - new Set(goneOwners(world).map(({ id }) => id)).size < majority;
  },

  /** All else is in order, but a replica follows a node without slots. Only a change of slots would make it look again. */
  'stray-replica': (world, disorder) =>
    disorder.endsWith(STRAY) &&
    clusterMembers(world).some((node) => {
      const masterId = clusterSummary(serverOf(node))?.masterId;
      return clusterNodeTable(serverOf(node)).some(({ id, slots }) => id === masterId && slots.length === 0);
    }),

  /** All else is in order, but a TAKEOVER came while a late ping had the master owning nothing, and took that. */
  'empty-takeover': ({ scenario }, disorder) =>
    (scenario.steps ?? []).some(
      (step) => 'run' in step && step.run.endsWith('TAKEOVER') && disorder === `${step.node} ${IDLE}`,
    ),

  /** Two masters under one config epoch, which takes a forced failover. Only a higher epoch is ever adopted. */
  'tied-epochs': (world) =>
    viewsByMaster(world).some((views) => {
      const latest = views.filter(({ configEpoch }) =>
        views.every((other) => other.configEpoch <= configEpoch),
      );
      return latest.some(({ ip, port }) => ip !== latest[0].ip || port !== latest[0].port);
    }),
};

export function deadEndOf({ run: { world } }: Checkers, disorder: string): string | undefined {
  return Object.keys(DEAD_ENDS).find((name) => DEAD_ENDS[name](world, disorder));
}

function summariesOf(world: World): ClusterSummary[] {
  return clusterMembers(world).flatMap((node) => clusterSummary(serverOf(node)) ?? []);
}

/** In anyone's table, the owners of slots whose ids no running node has. */
function goneOwners(world: World): NodeRow[] {
  const ids = new Set(summariesOf(world).map(({ id }) => id));
  const rows = clusterMembers(world).flatMap((node) => clusterNodeTable(serverOf(node)));
  return rows.filter(({ id, slots }) => slots.length > 0 && !ids.has(id));
}

function viewsByMaster(world: World): MasterView[][] {
  const sentinels = [...world.nodes.values()].flatMap((node) => inspectSentinel(serverOf(node)) ?? []);
  return world.masterNames.map((_, index) => sentinels.map(({ masters }) => masters[index]));
}
