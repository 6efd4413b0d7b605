import { SLOT_COUNT } from '../../../sharding/slots.ts';
import { NO_SLOTS, union, without } from '../../../redis/cluster/slots/ranges.ts';
import type { Program } from '../../program.ts';
import type { Cluster } from './cluster.ts';
import { fixOpenSlot } from './fix-open-slot.ts';
import { claimantsOf, fixCoverage, fixOwners } from './fix-ownership.ts';

export function* showInfo(cluster: Cluster): Program {
  const { shell, masters } = cluster;
  let total = 0;
  for (const master of masters) {
    const keys = (yield* master.call('DBSIZE')) as number;
    const replicas = cluster.replicasOf(master).length;
    shell.print(
      `${master.label} (${master.id.slice(0, 8)}...) -> ${keys} keys | ${master.slotCount} slots | ${replicas} slaves.`,
    );
    total += keys;
  }
  shell.print(`[OK] ${total} keys in ${masters.length} masters.`, 'success');
  shell.print(`${(total / SLOT_COUNT).toFixed(2)} keys per slot on average.`);
}

/** Whether the cluster is sound or, under `fix`, has been made so. */
export function* check(cluster: Cluster, { isQuiet = false, shouldFix = false } = {}): Program<boolean> {
  const { shell } = cluster;
  shell.print(`>>> Performing Cluster Check (using node ${cluster.nodes[0].label})`, 'heading');
  if (!isQuiet) cluster.show();
  let isSound = yield* cluster.agrees();
  if (isSound) shell.print('[OK] All nodes agree about slots configuration.', 'success');
  else shell.print("[ERR] Nodes don't agree about configuration!", 'error');

  const open = reportOpenSlots(cluster);
  if (open.length > 0) isSound = shouldFix;
  if (shouldFix) for (const slot of open) yield* fixOpenSlot(cluster, slot);

  shell.print('>>> Check slots coverage...', 'heading');
  const covered = cluster.nodes.reduce((all, node) => union(all, node.slots), NO_SLOTS);
  const uncovered = without([[0, SLOT_COUNT - 1]], covered);
  if (uncovered.length === 0) {
    shell.print(`[OK] All ${SLOT_COUNT} slots covered.`, 'success');
  } else {
    shell.print(`[ERR] Not all ${SLOT_COUNT} slots are covered by nodes.\n`, 'error');
    isSound = shouldFix && (yield* fixCoverage(cluster, uncovered));
  }
  if (!shell.options.has('--cluster-search-multiple-owners')) return isSound;
  return (yield* checkOwners(cluster, shouldFix)) && isSound;
}

function reportOpenSlots({ shell, nodes }: Cluster): number[] {
  shell.print('>>> Check for open slots...', 'heading');
  const open = new Set<number>();
  for (const node of nodes) {
    for (const state of ['migrating', 'importing'] as const) {
      const slots = [...node.self[state].keys()];
      if (slots.length > 0)
        shell.print(`[WARNING] Node ${node.label} has slots in ${state} state ${slots.join()}.`, 'error');
      for (const slot of slots) open.add(slot);
    }
  }
  if (open.size > 0) shell.print(`[WARNING] The following slots are open: ${[...open].join()}.`, 'error');
  return [...open];
}

function* checkOwners(cluster: Cluster, shouldFix: boolean): Program<boolean> {
  const { shell } = cluster;
  shell.print('>>> Check for multiple slot owners...', 'heading');
  let isSound = true;
  for (let slot = 0; slot < SLOT_COUNT; slot++) {
    const owners = yield* claimantsOf(cluster, slot);
    if (owners.length < 2) continue;
    const list = owners.map(({ label }) => `\n    ${label}`).join('');
    shell.print(`[WARNING] Slot ${slot} has ${owners.length} owners:${list}`, 'error');
    if (shouldFix) yield* fixOwners(cluster, slot, owners);
    else isSound = false;
  }
  if (isSound) shell.print('[OK] No multiple owners found.', 'success');
  return isSound;
}
