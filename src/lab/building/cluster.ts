import { type Obstacle, SHORT_TIMEOUT_MS } from '../../shared/building.ts';
import { DEFAULT_ENGINE } from '../../shared/engines.ts';
import { writeSnapshot } from '../../redis/persistence/rdb/write-snapshot.ts';
import type { Server } from '../../redis/server/server.ts';
import type { Account } from '../account/account.ts';
import { ProgramMember } from '../programs/program-member.ts';
import { nodeCountOf } from '../scenario/roster.ts';
import type { Scenario, Topology } from '../scenario/schema.ts';

function clusterOfOne({ engine, cpu, config }: Topology, replicas: number): Topology {
  return {
    mode: 'cluster',
    masters: 1,
    replicas,
    ...(engine && { engine }),
    ...(cpu !== undefined && { cpu }),
    config: { 'cluster-node-timeout': SHORT_TIMEOUT_MS, ...config },
  };
}

/** Whether it has never had a second node. Only then do its actions mean the same in a cluster. */
export function isAlone({ topology, steps = [] }: Scenario): boolean {
  return nodeCountOf(topology) === 1 && !steps.some((step) => 'add' in step);
}

/** For a lone server: the same scenario, in which it is a cluster's only master and owns every slot. */
export function asCluster(scenario: Scenario): Scenario {
  const { load, steps } = scenario;
  // A cluster cannot stand behind a proxy.
  const { proxy: _, ...topology } = scenario.topology;
  return {
    ...scenario,
    topology: { ...topology, ...clusterOfOne(topology, 0) },
    ...(load && { load: load.map(unpinned) }),
    ...(steps && { steps: steps.map((step) => ('load' in step ? unpinned(step) : step)) }),
  };
}

/** A client of a cluster is not tied to one server. */
function unpinned<T extends { node?: string }>({ node: _, ...options }: T): T {
  return options as T;
}

/** Why the keys that the deployment holds now could not be loaded into one master of a cluster. */
export function obstacleToCluster(account: Account): Obstacle | undefined {
  const { shards } = account;
  if (shards.all.some(({ masters }) => masters.length > 0 && !masters.some((each) => each.isRunningMaster)))
    return { kind: 'noRunningMaster' };
  const holders = holdersOfKeys(account);
  if (holders.length > 1) return { kind: 'keysOnSeveral', masters: holders.map(({ name }) => name) };
  const index = holders.at(0)?.server.databases.findIndex((db, number) => number > 0 && db.size > 0) ?? -1;
  return index > 0 ? { kind: 'otherDatabase', index } : undefined;
}

/** A new scenario whose master starts from an RDB file of today's keys, with as many replicas and the same clients. */
export function clusterFromKeys(account: Account): Scenario {
  const { world, shards } = account;
  const { version, title, seed, network, topology } = world.scenario;
  const master = holdersOfKeys(account).at(0) ?? shards.servingMasters.at(0);
  const members = master ? shards.memberOf(world.nodeNamed(master.name)).shard.members : [];
  const nodes = master?.server && { m1: { data: btoa(writeSnapshot(master.server, {})) } };
  // Only the engine that wrote the keys is sure to read them.
  const engine = master?.server?.profile.name ?? topology.engine;
  const replicas = members.filter(({ follows, gone }) => follows && !gone).length;
  const load = [...world.loads.values()].map(({ name, options: { host: _, ...options } }) => ({
    ...unpinned(options),
    name,
  }));
  const programs = [...world.programs.values()].flatMap((member) =>
    member instanceof ProgramMember && !member.engine
      ? { ...member.options, name: member.name, host: undefined }
      : [],
  );
  return {
    version,
    title,
    seed,
    // Its clock goes on from this one's, so that each key has as long to live as it had.
    // oxlint-disable-next-line no-restricted-globals -- Formatting a date reads no clock.
    epoch: new Date(world.operator.host.wallMs()).toISOString(),
    network,
    topology: {
      ...clusterOfOne({ ...topology, engine: engine === DEFAULT_ENGINE ? undefined : engine }, replicas),
      ...(nodes && { nodes }),
    },
    ...(load.length > 0 && { load }),
    ...(programs.length > 0 && { programs }),
  };
}

function holdersOfKeys({ shards }: Account): { name: string; server: Server }[] {
  return shards.all
    .flatMap(({ members }) => members)
    .flatMap(({ name, server, isRunningMaster }) =>
      isRunningMaster && server?.databases.some((db) => db.size > 0) ? { name, server } : [],
    );
}
