import { toText } from '../../../sim/bytes.ts';
import { SLOT_COUNT } from '../../../sharding/slots.ts';
import { Failure, type Program } from '../../program.ts';
import { check } from './check.ts';
import type { Cluster } from './cluster.ts';
import { moveSlot } from './move.ts';
import type { Node } from './node.ts';
import { planMoves } from './reshard.ts';

const DEFAULT_THRESHOLD_PERCENT = 2;

interface Account {
  node: Node;
  /** Slots beyond its share; negative when it is owed some. */
  surplus: number;
}

export function* rebalance(cluster: Cluster): Program {
  const { shell } = cluster;
  const { options } = shell;
  const weights = weightsOf(cluster);
  if (!(yield* check(cluster, { isQuiet: true })))
    throw new Failure('*** Please fix your cluster problems before rebalancing');
  const totalWeight = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  if (totalWeight === 0) throw new Failure('*** At least one master needs a weight above 0.');
  const accounts = [...weights].map(([node, weight]) => ({
    node,
    surplus: node.slotCount - Math.floor((SLOT_COUNT * weight) / totalWeight),
  }));
  const threshold = options.number('--cluster-threshold') ?? DEFAULT_THRESHOLD_PERCENT;
  const isOff = ({ node, surplus }: Account): boolean =>
    node.slotCount > 0 ? Math.abs((100 * surplus) / node.slotCount) > threshold : surplus < -1;
  if (threshold === 0 || !accounts.some(isOff))
    return shell.print(
      `*** No rebalancing needed! All nodes are within the ${threshold.toFixed(2)}% threshold.`,
      'warning',
    );

  shareOutRemainder(accounts);
  accounts.sort((a, b) => a.surplus - b.surplus);
  shell.print(
    `>>> Rebalancing across ${accounts.length} nodes. Total weight = ${totalWeight.toFixed(2)}`,
    'heading',
  );
  for (const poor of accounts) {
    for (const rich of accounts.toReversed()) {
      const count = Math.min(-poor.surplus, rich.surplus);
      if (count <= 0) continue;
      shell.print(`Moving ${count} slots from ${rich.node.label} to ${poor.node.label}`);
      for (const move of planMoves([rich.node], poor.node, count)) {
        if (!options.has('--cluster-simulate')) yield* moveSlot(cluster, { ...move, isQuiet: true });
        shell.write('#');
      }
      shell.print('');
      poor.surplus += count;
      rich.surplus -= count;
    }
  }
}

function weightsOf(cluster: Cluster): Map<Node, number> {
  const { options } = cluster.shell;
  const involved = cluster.masters.filter(
    (node) => node.slotCount > 0 || options.has('--cluster-use-empty-masters'),
  );
  const weights = new Map(involved.map((node) => [node, 1]));
  for (const word of options.weights) {
    const [, name, weight] = /^(.+)=(\d*\.?\d+)$/.exec(word) ?? [];
    if (!name) throw new Failure(`*** invalid input ${toText(word)}`);
    const node = cluster.find(name) ?? cluster.nodes.find(({ id }) => id.startsWith(name));
    if (!node) throw new Failure(`*** No such master node ${toText(name)}`);
    if (weights.has(node)) weights.set(node, Number(weight));
  }
  return weights;
}

/** Shares are rounded down. The slots left over go, one each in turn, to those that have none to give. */
function shareOutRemainder(accounts: readonly Account[]): void {
  const takers = accounts.filter(({ surplus }) => surplus <= 0);
  const remainder = accounts.reduce((sum, { surplus }) => sum + surplus, 0);
  for (let turn = 0; turn < remainder && takers.length > 0; turn++) takers[turn % takers.length].surplus--;
}
