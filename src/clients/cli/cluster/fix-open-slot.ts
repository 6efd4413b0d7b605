import { includes } from '../../../redis/cluster/slots/ranges.ts';
import { Failure, type Program } from '../../program.ts';
import type { Cluster } from './cluster.ts';
import { claimantsOf, fullestOf, giveUp, requireAllMasters, seize } from './fix-ownership.ts';
import { moveKeys, moveSlot } from './move.ts';
import type { Node } from './node.ts';

/** A migration that was left half done. */
interface OpenSlot {
  slot: number;
  owner: Node;
  migrating: Node[];
  importing: Node[];
}

function labels(nodes: readonly Node[]): string {
  return nodes.map(({ label }) => label).join();
}

/** Finishes the migration, or undoes it. */
export function* fixOpenSlot(cluster: Cluster, slot: number): Program {
  const { shell } = cluster;
  requireAllMasters(cluster, 'open slots');
  shell.print(`>>> Fixing open slot ${slot}`, 'heading');
  const open = yield* settleOwner(cluster, slot);
  const { owner, migrating, importing } = open;
  const [source] = migrating;
  if (migrating.length === 0 && importing.length > 0) return yield* returnKeys(cluster, open);
  if (migrating.length === 1 && importing.length === 1) {
    shell.print(`>>> Case 1: Moving slot ${slot} from ${source.label} to ${importing[0].label}`, 'heading');
    return yield* moveSlot(cluster, { slot, source, target: importing[0] });
  }
  if (migrating.length === 1 && importing.length > 1) {
    const fullest = yield* fullestOf(importing, slot);
    if ((yield* fullest.keyCountIn(slot)) === 0) return yield* chooseAmongImporters(cluster, open);
  } else if (migrating.length === 1 && (source === owner || (yield* source.keyCountIn(slot)) === 0)) {
    shell.print(`>>> Case 4: Closing slot ${slot} on ${source.label}`, 'heading');
    return yield* close([source], slot);
  }
  throw new Failure(
    `[ERR] Sorry, redis-cli can't fix this slot yet (work in progress). Slot is set as migrating in ${labels(migrating)}, as importing in ${labels(importing)}, owner is ${owner.label}`,
  );
}

/** Leaves one owner. Any other node that holds keys of the slot counts as importing it. */
function* settleOwner(cluster: Cluster, slot: number): Program<OpenSlot> {
  const { shell, masters } = cluster;
  const claimants = yield* claimantsOf(cluster, slot);
  const strays = claimants.filter((node) => !includes(node.slots, slot));
  for (const { label } of strays)
    shell.print(`*** Found keys about slot ${slot} in non-owner node ${label}!`, 'warning');
  const migrating = masters.filter((node) => node.self.migrating.has(slot));
  const unmarked = claimants.filter((node) => !migrating.includes(node) && !node.self.importing.has(slot));
  const suspects: Node[] = [];
  for (const node of claimants.length > 1 ? unmarked : []) {
    if ((yield* node.keyCountIn(slot)) === 0) continue;
    shell.print(`*** Found keys about slot ${slot} in node ${node.label}!`, 'warning');
    suspects.push(node);
  }
  const importing = masters.filter((node) => node.self.importing.has(slot) || suspects.includes(node));
  if (migrating.length > 0) shell.print(`Set as migrating in: ${labels(migrating)}`);
  if (importing.length > 0) shell.print(`Set as importing in: ${labels(importing)}`);
  if (claimants.length === 1) return { slot, owner: claimants[0], migrating, importing };

  shell.print('>>> No single clear owner for the slot, selecting an owner by # of keys...', 'heading');
  const owner = yield* fullestOf(masters, slot);
  shell.print(`*** Configuring ${owner.label} as the slot owner`, 'warning');
  yield* close([owner], slot);
  yield* seize(owner, slot);
  const losers = claimants.filter((node) => node !== owner);
  for (const node of losers) {
    yield* giveUp(node, slot, owner);
    yield* node.cluster('SETSLOT', slot, 'importing', owner.id);
  }
  const isBystander = (node: Node): boolean => node !== owner && !losers.includes(node);
  return {
    slot,
    owner,
    migrating: migrating.filter(isBystander),
    importing: [...importing.filter(isBystander), ...losers],
  };
}

function* returnKeys({ shell, masters }: Cluster, { slot, owner, importing }: OpenSlot): Program {
  shell.print(`>>> Case 2: Moving all the ${slot} slot keys to its owner ${owner.label}`, 'heading');
  for (const source of importing) {
    if (source === owner) continue;
    yield* moveKeys(shell, { slot, source, target: owner });
    shell.print(`>>> Setting ${slot} as STABLE in ${source.label}`, 'heading');
    yield* close([source], slot);
  }
  for (const node of masters) if (node !== owner) yield* node.cluster('SETSLOT', slot, 'node', owner.id);
}

function* chooseAmongImporters(
  cluster: Cluster,
  { slot, migrating: [source], importing }: OpenSlot,
): Program {
  const { shell } = cluster;
  const target = importing.find(({ id }) => id === source.self.migrating.get(slot));
  if (!target) {
    shell.print(`>>> Case 3: Closing slot ${slot} on both migrating and importing nodes.`, 'heading');
    return yield* close([source, ...importing], slot);
  }
  shell.print(
    `>>> Case 3: Moving slot ${slot} from ${source.label} to ${target.label} and closing it on all the other importing nodes.`,
    'heading',
  );
  yield* moveSlot(cluster, { slot, source, target });
  yield* close(
    importing.filter((node) => node !== target),
    slot,
  );
}

function* close(nodes: readonly Node[], slot: number): Program {
  for (const node of nodes) yield* node.cluster('SETSLOT', slot, 'stable');
}
