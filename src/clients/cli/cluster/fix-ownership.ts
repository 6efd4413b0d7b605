import {
  each,
  formatRange,
  includes,
  type Slots,
  slotsOf,
  union,
  without,
} from '../../../redis/cluster/slots/ranges.ts';
import { type Reply, ReplyError } from '../../../redis/protocol/reply.ts';
import { Failure, type Program } from '../../program.ts';
import type { Shell } from '../shell.ts';
import type { Cluster } from './cluster.ts';
import { moveKeys } from './move.ts';
import type { Node } from './node.ts';

/** The masters that serve the slot or hold keys of it. */
export function* claimantsOf(cluster: Cluster, slot: number): Program<Node[]> {
  const claimants: Node[] = [];
  for (const node of cluster.masters)
    if (includes(node.slots, slot) || (yield* node.keyCountIn(slot)) > 0) claimants.push(node);
  return claimants;
}

export function* fullestOf(nodes: readonly Node[], slot: number): Program<Node> {
  const counts: number[] = [];
  for (const node of nodes) counts.push(yield* node.keyCountIn(slot));
  return nodes[counts.indexOf(Math.max(...counts))];
}

/** A master that is out of reach still has its slots and their keys. */
export function requireAllMasters({ shell, unreachableMasterCount }: Cluster, task: string): void {
  if (unreachableMasterCount === 0 || shell.options.has('--cluster-fix-with-unreachable-masters')) return;
  throw new Failure(
    `*** Fixing ${task} with ${unreachableMasterCount} unreachable masters is dangerous: their slots would go to other nodes, without their keys. To do it anyway, add --cluster-fix-with-unreachable-masters.`,
  );
}

/** The node takes the slot under a new epoch, which makes its claim win everywhere. */
export function* seize(node: Node, slot: number): Program {
  yield* node.call('MULTI');
  yield* node.cluster('DELSLOTS', slot);
  yield* node.cluster('ADDSLOTS', slot);
  yield* node.cluster('BUMPEPOCH');
  // Deleting fails where nobody had the slot, which does no harm.
  const [, ...replies] = (yield* node.call('EXEC')) as Reply[];
  const error = replies.find((reply) => reply instanceof ReplyError);
  if (error) throw node.failure(error);
  node.slots = union(node.slots, [[slot, slot]]);
}

export function* giveUp(node: Node, slot: number, owner: Node): Program {
  yield* node.link.call(['CLUSTER', 'DELSLOTS', `${slot}`]);
  yield* node.cluster('SETSLOT', slot, 'node', owner.id);
  node.slots = without(node.slots, [[slot, slot]]);
}

export function* fixOwners({ shell }: Cluster, slot: number, owners: readonly Node[]): Program {
  shell.print(`>>> Fixing multiple owners for slot ${slot}...`, 'heading');
  const owner = yield* fullestOf(owners, slot);
  shell.print(`>>> Setting slot ${slot} owner: ${owner.label}`, 'heading');
  yield* seize(owner, slot);
  for (const source of owners) if (source !== owner) yield* surrender(shell, slot, source, owner);
}

function* surrender(shell: Shell, slot: number, source: Node, target: Node): Program {
  yield* giveUp(source, slot, target);
  // Only a node that is importing a slot it does not serve lets MIGRATE at its keys.
  yield* source.cluster('SETSLOT', slot, 'importing', target.id);
  yield* moveKeys(shell, { slot, source, target });
  yield* source.cluster('SETSLOT', slot, 'stable');
}

/** By how many nodes hold keys of the slot: none, one, or more. */
const COVERAGE_CASES = [
  ['have no keys across the cluster', 'covering with a random node'],
  ['have keys in just one node', 'covering with those nodes'],
  ['have keys in multiple nodes', 'moving keys into a single node'],
];

/** Whether any slot was given an owner. */
export function* fixCoverage(cluster: Cluster, uncovered: Slots): Program<boolean> {
  const { shell, masters } = cluster;
  requireAllMasters(cluster, 'slots coverage');
  if (masters.length === 0) throw new Failure('[ERR] No master is left to cover them.');
  shell.print('>>> Fixing slots coverage...', 'heading');
  const groups = COVERAGE_CASES.map(() => new Map<number, Node[]>());
  for (const slot of each(uncovered)) {
    const holders = yield* claimantsOf(cluster, slot);
    groups[Math.min(holders.length, 2)].set(slot, holders);
  }
  let hasFixed = false;
  for (const [index, group] of groups.entries()) {
    if (group.size === 0) continue;
    const [finding, remedy] = COVERAGE_CASES[index];
    const ranges = slotsOf([...group.keys()].map((slot) => [slot, slot]));
    shell.print(
      `The following uncovered slots ${finding}:\n${ranges.map((range) => `[${formatRange(range)}]`).join()}`,
    );
    if (!(yield* cluster.confirm(`Fix these slots by ${remedy}?`, true))) continue;
    for (const [slot, holders] of group) yield* cover(cluster, slot, holders);
    hasFixed = true;
  }
  return hasFixed;
}

function* cover(cluster: Cluster, slot: number, holders: readonly Node[]): Program {
  const { shell, masters } = cluster;
  const isSpread = holders.length > 1;
  const owner = isSpread
    ? yield* fullestOf(holders, slot)
    : (holders[0] ?? masters[shell.host.random('cover').below(masters.length)]);
  shell.print(`>>> Covering slot ${slot} ${isSpread ? 'moving keys to' : 'with'} ${owner.label}`, 'heading');
  yield* seize(owner, slot);
  for (const source of holders) if (source !== owner) yield* surrender(shell, slot, source, owner);
}
