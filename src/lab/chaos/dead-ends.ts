import type { Checkers } from '../checkers/checkers.ts';
import type { World } from '../world/world.ts';
import type { Reason } from '../../shared/diagnosis.ts';
import { clusterNodeTable, clusterSummary } from '../../redis/cluster/inspect.ts';
import { inspectSentinel } from '../../redis/sentinel/inspect.ts';
import type { MasterView } from '../../redis/sentinel/view.ts';
import { clusterMembers, IDLE, REFUSING, serverOf, STRAY, UNSYNCED } from './convergence.ts';

export const FOREIGN_DUMP = 'foreign-dump';

/**
 * States that the real servers never leave without an operator, each told by the rule that holds it there.
 * Where one machine can show it, e2e/chaos/as-redis has a scenario of the same name for `redscope compare`.
 */
const DEAD_ENDS: Record<string, (world: World, disorder: string) => boolean> = {
  /** All else is in order, but a replica follows a node without slots. Only a change of slots would make it look again. */
  'stray-replica': (world, disorder) =>
    disorder.endsWith(STRAY) &&
    clusterMembers(world).some((node) => {
      const masterId = clusterSummary(serverOf(node))?.masterId;
      return clusterNodeTable(serverOf(node)).some(({ id, slots }) => id === masterId && slots.length === 0);
    }),

  /** A replica heard of its master's new address by gossip. That corrects its table of nodes, and not the address that it replicates from. */
  'stale-upstream': (world, disorder) =>
    clusterMembers(world).some((node) => {
      const server = serverOf(node);
      const master = clusterNodeTable(server).find(({ id }) => id === clusterSummary(server)?.masterId);
      return (
        disorder === `${node.name} ${UNSYNCED}` &&
        master !== undefined &&
        master.ip !== server.config.values.replicaof?.host
      );
    }),

  /** All else is in order, but a replica refuses each snapshot of a Redis 8.8 master, and asks for another. */
  'refused-snapshot': (_, disorder) => disorder.endsWith(REFUSING),

  /** Such a snapshot had already replaced the replica's own file, so the replica cannot start again. */
  [FOREIGN_DUMP]: ({ nodes }, disorder) =>
    [...nodes.values()].some(
      ({ name, engine, volume }) =>
        disorder === `${name} is not running` &&
        engine !== 'redis-8.8' &&
        volume.files.get('dump.rdb')?.data.startsWith('REDIS0014'),
    ),

  /** All else is in order, but a late ping had told a replica that its master had no slots, so its TAKEOVER took none. */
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

/** The dead ends that a master which is gone for good leads to, by the reason that the account gives. */
const WITHOUT_A_MASTER: Partial<Record<Reason['kind'], string>> = {
  neverPingedAgain: 'never-failed',
  noReplica: 'no-fit-replica',
  unfit: 'no-fit-replica',
  minority: 'no-majority',
};

export function deadEndOf({ account }: Checkers, disorder: string): string | undefined {
  const withoutMaster = account
    .diagnose()
    .filter(({ outlook }) => outlook === 'stuck')
    .flatMap(({ reasons }) => reasons.flatMap(({ kind }) => WITHOUT_A_MASTER[kind] ?? []));
  return (
    withoutMaster.at(0) ?? Object.keys(DEAD_ENDS).find((name) => DEAD_ENDS[name](account.world, disorder))
  );
}

function viewsByMaster(world: World): MasterView[][] {
  const sentinels = [...world.nodes.values()].flatMap((node) => inspectSentinel(serverOf(node)) ?? []);
  return world.masterNames.map((_, index) => sentinels.map(({ masters }) => masters[index]));
}
