import { countOf } from '../../../../shared/counts.ts';
import { isIpAddress } from '../../../../sim/addresses.ts';
import { labelOf } from '../../../../clients/library/request.ts';
import { majorityOf } from '../../../../shared/majority.ts';
import { countsOf, type RosterEntry, startingName } from '../../../scenario/roster.ts';
import type { NodeOptions } from '../../../scenario/schema.ts';
import { masterNamesOf } from '../../../scenario/shards.ts';
import { say } from '../../words.ts';
import { type Candidate, forNodes, type Remedies } from '../candidate.ts';
import type { Draft } from '../draft.ts';
import { addressOf, containerOf } from '../node-addresses.ts';
import { newHost } from './placement.ts';

/** With fewer, the loss of one leaves no majority. */
const FEWEST_SENTINELS = 3;
const FEWEST_MASTERS = 3;
/** A copy of a node does not share these with it. */
const OF_ONE_NODE = /^(replicaof|bind|cluster-(port|enabled))$|announce-(ip|port|bus-port)$/;

/** For a deployment that has too few replicas, sentinels or masters, or that counts on more than it has. */
export const GROWTH_REMEDIES: Remedies = {
  noReplica: ({ deployment }) => {
    const alone = deployment.servers.filter((node) => deployment.shardOf(node).length === 1);
    return withReplicas(alone);
  },

  noSentinel: ({ deployment }) => withSentinels(deployment),
  majority: ({ deployment }) =>
    (deployment.topology.mode === 'cluster' ? withMasters : withSentinels)(deployment),

  quorum: ({ deployment }) => {
    const majority = majorityOf(deployment.sentinels.length);
    const lowered: Candidate = {
      title: say(`Lower the quorum to ${majority}.`, `把法定人数降到 ${majority}。`),
      price: say('Fewer sentinels have to agree that a master is down.', '认定主节点下线所需的哨兵更少了。'),
      apply: (draft) => draft.setQuorum(majority),
    };
    return [...withSentinels(deployment), lowered];
  },

  minReplicas: ({ deployment, loss, nodes: [master] }) => {
    const shard = deployment.shardOf(master);
    const left = Math.max(
      0,
      shard.length - 1 - Math.max(1, shard.filter(({ name }) => loss.nodes.includes(name)).length),
    );
    const lowered: Candidate = {
      title: say(`Lower min-replicas-to-write to ${left}.`, `把 min-replicas-to-write 降到 ${left}。`),
      price:
        left === 0
          ? say(
              'A master that is cut off then goes on taking writes, which are lost.',
              '被隔离的主节点会继续接受写入，而这些写入将会丢失。',
            )
          : say(
              'A write is taken while fewer replicas are in step.',
              '跟得上的从节点更少时，主节点也会接受写入。',
            ),
      apply: (draft) =>
        draft.set(
          draft.servers.filter((node) => Number(draft.get(node, 'min-replicas-to-write')) > left),
          'min-replicas-to-write',
          left,
        ),
    };
    return [lowered, ...withReplicas(deployment.masters)];
  },

  priorityZero: ({ nodes }) =>
    forNodes(nodes.slice(0, 1), (name) => ({
      title: say(
        `Let ${name.en} be promoted, by giving it the usual priority.`,
        `把 ${name.zh} 的优先级改为默认值，让它可以被提升。`,
      ),
      price: say('It has to be fit to serve as the master.', '它必须有能力担任主节点。'),
      apply: (draft) => draft.set(nodes.slice(0, 1), 'replica-priority', 100),
    })),

  noFailoverSetting: ({ deployment }) => {
    const barred = deployment.servers.filter((node) => deployment.isOn(node, 'cluster-replica-no-failover'));
    return forNodes(barred, (names) => ({
      title: say(`Let ${names.en} stand for election.`, `允许 ${names.zh} 参加选举。`),
      price: say(
        'A replica then takes over with no operator asking it to.',
        '从节点会在无人干预的情况下接管。',
      ),
      apply: (draft) => draft.set(barred, 'cluster-replica-no-failover', 'no'),
    }));
  },

  unassignedSlots: ({ deployment }) =>
    forNodes(
      deployment.servers.filter(({ slots }) => slots),
      () => ({
        title: say('Give every slot to a master.', '把每个槽都分配给一个主节点。'),
        price: say(
          'None. On a running cluster, redis-cli --cluster fix does it.',
          '没有。在运行中的集群上可以用 redis-cli --cluster fix 完成。',
        ),
        apply: (draft) => draft.servers.forEach((node) => delete draft.options(node).slots),
      }),
    ),
};

function withReplicas(masters: readonly RosterEntry[]): Candidate[] {
  return forNodes(masters, (names) => ({
    title:
      masters.length > 1
        ? say(`Add a replica for each of ${names.en}.`, `为 ${names.zh} 各增加一个从节点。`)
        : say(`Add a replica of ${names.en}.`, `为 ${names.zh} 增加一个从节点。`),
    price: say(
      `${countOf(masters.length, 'more server')}, with room for all of a master's data.`,
      `要多运行 ${masters.length} 个服务器，每个都得装下主节点的全部数据。`,
    ),
    apply: (draft) => masters.forEach((master) => addReplica(draft, master)),
  }));
}

function addReplica(draft: Draft, master: RosterEntry): void {
  const { topology } = draft;
  const { replicas } = countsOf(topology);
  if (replicas.length > 1) pinReplicas(draft);
  const name = startingName('replica', draft.servers.length - replicas.length);
  const index = draft.servers.findIndex((node) => node.name === master.name);
  const counts = replicas.with(index, replicas[index] + 1);
  topology.replicas = counts.length > 1 ? counts : counts[0];
  if (topology.mode === 'standalone') topology.mode = 'replication';
  Object.assign(
    draft.options({ name }),
    copyOf(draft, draft.node(master.name) ?? master, name),
    counts.length > 1 && { replicaOf: master.name },
  );
  const upstream = topology.mode === 'cluster' ? undefined : addressOf(draft.node(master.name) ?? master);
  if (upstream) (draft.options({ name }).config ??= {}).replicaof = `${upstream.host} ${upstream.port}`;
  const password = draft.get(master, 'requirepass');
  if (password && !draft.get(master, 'masterauth')) draft.set(draft.shardOf(master), 'masterauth', password);
}

/** The default pairing of replicas with masters shifts when a count changes, so it is written out first. */
function pinReplicas(draft: Draft): void {
  for (const node of draft.servers) if (node.replicaOf) draft.options(node).replicaOf = node.replicaOf;
}

function withMasters({ masters }: Draft): Candidate[] {
  const count = FEWEST_MASTERS - masters.length;
  // Starting data is shared out by slot, and would be left on the wrong masters.
  if (count <= 0 || masters.some(({ data }) => data)) return [];
  return [
    {
      title: say(
        `Add ${count === 1 ? 'a master with a replica' : `${count} masters with a replica each`}, and share the slots out among all ${FEWEST_MASTERS} masters.`,
        `增加 ${count} 个主节点，各带一个从节点，并把槽平分给全部 ${FEWEST_MASTERS} 个主节点。`,
      ),
      price: say(
        `${countOf(2 * count, 'more server')}. On a running cluster, redis-cli --cluster add-node and rebalance do it.`,
        `要多运行 ${2 * count} 个服务器。在运行中的集群上可以用 redis-cli --cluster add-node 和 rebalance 完成。`,
      ),
      apply(draft) {
        while (draft.masters.length < FEWEST_MASTERS) addShard(draft);
      },
    },
  ];
}

function addShard(draft: Draft): void {
  const { topology, masters } = draft;
  const name = startingName('master', masters.length);
  pinReplicas(draft);
  for (const master of masters) delete draft.options(master).slots;
  Object.assign(topology, { masters: masters.length + 1, replicas: [...countsOf(topology).replicas, 0] });
  Object.assign(draft.options({ name }), copyOf(draft, masters[0], name));
  addReplica(draft, draft.masters[masters.length]);
}

function withSentinels(deployment: Draft): Candidate[] {
  const count = FEWEST_SENTINELS - deployment.sentinels.length;
  if (count <= 0 || deployment.topology.mode === 'cluster') return [];
  const title =
    count === FEWEST_SENTINELS
      ? say(`Add ${count} sentinels.`, `增加 ${count} 个哨兵。`)
      : say(
          `Add ${countOf(count, 'sentinel')}, to make ${FEWEST_SENTINELS}.`,
          `增加 ${count} 个哨兵，凑足 ${FEWEST_SENTINELS} 个。`,
        );
  const price =
    count === FEWEST_SENTINELS
      ? say(
          'Three more small processes, and clients have to ask them where the master is.',
          '要多运行三个小进程，而且客户端必须向它们询问主节点在哪里。',
        )
      : say(
          `${countOf(count, 'more small process', 'more small processes')}.`,
          `要多运行 ${count} 个小进程。`,
        );
  return [{ title, price, apply: addSentinels }];
}

function addSentinels(draft: Draft): void {
  const { topology, sentinels, servers, masters } = draft;
  const model = sentinels.at(0);
  const addresses = masters.map(addressOf);
  const written = masterNamesOf(topology).map(
    (name, index) => [name, { address: addresses[index] && labelOf(addresses[index]) }] as const,
  );
  const monitors = model
    ? (model.monitors ?? {})
    : addresses.every(Boolean)
      ? Object.fromEntries(written)
      : {};
  const { replicas } = countsOf(topology);
  Object.assign(topology, {
    mode: 'sentinel',
    replicas: topology.replicas ?? replicas[0],
    sentinels: FEWEST_SENTINELS,
  });
  for (let index = sentinels.length; index < FEWEST_SENTINELS; index++) {
    const name = startingName('sentinel', index);
    const options = Object.assign(draft.options({ name }), copyOf(draft, model ?? servers[0], name));
    if (!model) delete options.config;
    if (Object.keys(monitors).length > 0) options.monitors = structuredClone(monitors);
  }
  draft.setQuorum(majorityOf(FEWEST_SENTINELS));
  if (model) return;
  if (addresses.some((address) => address && !isIpAddress(address.host)))
    draft.set(draft.sentinels, 'resolve-hostnames', 'yes');
  for (const master of masters) draft.setWatch('auth-pass', draft.get(master, 'requirepass'), master);
}

/** The settings of a new node that is like that one, in a container on the same networks and on a host of its own. */
function copyOf(draft: Draft, model: RosterEntry, name: string): NodeOptions {
  const { engine, supervisor, autoRestart, config, flags } = model;
  const networks = Object.keys(containerOf(model)?.networks ?? {});
  const options = {
    host: draft.scenario.imported?.assumesOneMachine ? model.host : newHost(draft, name),
    engine,
    supervisor,
    autoRestart,
    container:
      networks.length > 0
        ? { networks: Object.fromEntries(networks.map((each) => [each, [name]])) }
        : undefined,
    config: Object.fromEntries(
      Object.entries({ ...config, ...flags }).filter(([directive]) => !OF_ONE_NODE.test(directive)),
    ),
  };
  return Object.fromEntries(
    Object.entries(options).filter(
      ([field, value]) => value !== undefined && !(field === 'host' && value === name),
    ),
  );
}
