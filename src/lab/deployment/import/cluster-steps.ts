import { SLOT_COUNT } from '../../../sharding/slots.ts';
import { countOf, overlap, slotsOf, union } from '../../../redis/cluster/slots/ranges.ts';
import type { ClusterStep, Findings, Instance } from './instance.ts';
import { SCRIPT_WHY } from './script-reasons.ts';

/** The members of a cluster once scripts have added to those that were created, or have joined them all by hand. */
export function membersAfterSteps(
  created: Instance[],
  { clusterSteps: steps, report }: Findings,
): Instance[] {
  if (steps.length === 0) return created;
  const met = metBy(created.length > 0 ? created : [steps[0].node], steps);
  const masters = (): Instance[] => met.filter(({ slots }) => slots);
  let failed = steps.find((step) => !met.includes(step.node) || !take(step, masters(), met));
  if (countOf(masters().flatMap(({ slots = [] }) => slots)) !== SLOT_COUNT) failed ??= steps[0];
  if (failed) report.add('unknown', failed, 'redis-cli cluster', SCRIPT_WHY.unfinishedCluster);
  // A member with neither slots nor a master has no vote, so it stays a spare.
  const members = met.filter(({ slots, upstream }) => slots ?? upstream);
  return members.length > 0 ? members : met;
}

/** All that come to know the first ones, directly or through gossip. */
function metBy(first: readonly Instance[], steps: readonly ClusterStep[]): Instance[] {
  const met = new Set(first);
  const pairs = steps.flatMap((step) => (step.kind === 'meet' ? [[step.node, step.other]] : []));
  for (const node of met)
    for (const other of pairs.filter((pair) => pair.includes(node)).flat()) met.add(other);
  return [...met];
}

/** False where Redis would refuse it. */
function take(step: ClusterStep, masters: readonly Instance[], met: readonly Instance[]): boolean {
  const { node } = step;
  if (step.kind === 'meet') return true;
  if (step.kind === 'slots') {
    const added = slotsOf(step.ranges);
    if (node.upstream || masters.some(({ slots = [] }) => overlap(slots, added))) return false;
    node.slots = union(node.slots ?? [], added);
    return true;
  }
  const replicaCountOf = (master: Instance): number =>
    met.filter(({ upstream }) => upstream === master).length;
  const master = step.master ?? masters.toSorted((a, b) => replicaCountOf(a) - replicaCountOf(b)).at(0);
  // It may be given its slots later.
  if (node.slots || !master || master === node || master.upstream || !met.includes(master)) return false;
  node.upstream = master;
  return true;
}
