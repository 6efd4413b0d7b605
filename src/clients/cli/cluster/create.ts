import type { Bytes } from '../../../sim/bytes.ts';
import { evenSlotRanges } from '../../../sharding/slots.ts';
import { each, type Slots } from '../../../redis/cluster/slots/ranges.ts';
import type { Address } from '../../library/request.ts';
import { Failure, type Program } from '../../program.ts';
import type { Shell } from '../shell.ts';
import { check } from './check.ts';
import { addressOf, Cluster } from './cluster.ts';
import { Node } from './node.ts';
import { assignReplicas, FEWEST_MASTERS, interleaveByHost } from './placement.ts';

export function* create(shell: Shell, words: readonly Bytes[]): Program {
  const cluster = yield* gather(
    shell,
    words.map((word) => addressOf(shell, word)),
  );
  const { nodes } = cluster;
  const replicasEach = Math.max(0, shell.options.number('--cluster-replicas') ?? 0);
  const masterCount = Math.floor(nodes.length / (replicasEach + 1));
  if (masterCount < FEWEST_MASTERS) {
    const lines = [
      '*** ERROR: Invalid configuration for cluster creation.',
      `*** Redis Cluster requires at least ${FEWEST_MASTERS} master nodes.`,
      `*** This is not possible with ${nodes.length} nodes and ${replicasEach} replicas per node.`,
      `*** At least ${FEWEST_MASTERS * (replicasEach + 1)} nodes are required.`,
    ];
    throw new Failure(lines.join('\n'));
  }
  shell.print(`>>> Performing hash slots allocation on ${nodes.length} nodes...`, 'heading');
  const spread = interleaveByHost(nodes);
  const masters = spread.slice(0, masterCount);
  allocateSlots(shell, masters);
  assignReplicas(shell, masters, spread.slice(masterCount), replicasEach);
  for (const node of nodes) shell.print(node.describe(0));
  if (!(yield* cluster.confirm('Can I set the above configuration?'))) return;
  yield* form(cluster);
  yield* check(yield* Cluster.discover(shell, nodes[0].link.address));
}

/** The same steps, for a layout that is already decided. */
export function* createAsPlanned(
  shell: Shell,
  plan: readonly { name: Bytes; replicaOf?: Bytes; address: Address }[],
  slots: readonly Slots[],
): Program {
  const names = plan.map(({ name }) => name);
  const cluster = yield* gather(
    shell,
    plan.map(({ address }) => address),
  );
  const { nodes } = cluster;
  for (const [index, { replicaOf }] of plan.entries())
    if (replicaOf) nodes[index].masterId = nodes[names.indexOf(replicaOf)].id;
  for (const [index, master] of cluster.masters.entries()) master.slots = slots[index];
  yield* form(cluster);
}

function* gather(shell: Shell, addresses: readonly Address[]): Program<Cluster> {
  const nodes: Node[] = [];
  for (const address of addresses) {
    const node = yield* Node.open(shell, address);
    yield* node.requireEmpty();
    if (nodes.some(({ id }) => id === node.id))
      throw new Failure(`[ERR] Node ${node.label} is listed twice.`);
    nodes.push(node);
  }
  return new Cluster(shell, nodes);
}

function allocateSlots(shell: Shell, masters: readonly Node[]): void {
  for (const [index, range] of evenSlotRanges(masters.length).entries()) {
    masters[index].slots = [range];
    shell.print(`Master[${index}] -> Slots ${range[0]} - ${range[1]}`);
  }
}

/** Makes empty nodes into the cluster that their `slots` and `masterId` describe. */
function* form(cluster: Cluster): Program {
  const { shell, nodes } = cluster;
  for (const master of cluster.masters) yield* master.cluster('ADDSLOTS', ...each(master.slots));
  shell.print('>>> Nodes configuration updated\n>>> Assign a different config epoch to each node', 'heading');
  for (const [index, node] of nodes.entries())
    yield* node.link.call(['CLUSTER', 'SET-CONFIG-EPOCH', `${index + 1}`]);
  shell.print('>>> Sending CLUSTER MEET messages to join the cluster', 'heading');
  for (const node of nodes.slice(1)) yield* node.meet(nodes[0]);
  yield* cluster.waitToJoin();
  for (const node of nodes) if (node.masterId) yield* node.cluster('REPLICATE', node.masterId);
}
