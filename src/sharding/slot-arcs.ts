import { type Arc, NOBODY, ownerAt, type ShardNode, totalWeightOf } from './placement.ts';
import { SLOT_COUNT } from './slots.ts';

/**
 * Deals the slots by weight, moving as few as it can: a node with too many gives up its lowest,
 * as with redis-cli. With nothing before, that makes one even range each.
 */
export function rebalancedSlots(before: readonly Arc[], nodes: readonly ShardNode[]): Arc[] {
  const room = new Map<number, number>();
  const slotsPerWeight = SLOT_COUNT / totalWeightOf(nodes);
  let weightSoFar = 0;
  for (const { id, weight } of nodes) {
    room.set(
      id,
      Math.round((weightSoFar + weight) * slotsPerWeight) - Math.round(weightSoFar * slotsPerWeight),
    );
    weightSoFar += weight;
  }
  const claim = (id: number): boolean => {
    const left = room.get(id) ?? 0;
    if (left > 0) room.set(id, left - 1);
    return left > 0;
  };

  const owners = new Int16Array(SLOT_COUNT);
  for (let slot = SLOT_COUNT - 1; slot >= 0; slot--) {
    const owner = ownerAt(before, slot / SLOT_COUNT);
    owners[slot] = claim(owner) ? owner : NOBODY;
  }
  const arcs: { from: number; to: number; owner: number }[] = [];
  let taker = 0;
  for (let slot = 0; slot < SLOT_COUNT && nodes.length > 0; slot++) {
    if (owners[slot] === NOBODY) while (!claim(nodes[taker].id)) taker++;
    const owner = owners[slot] === NOBODY ? nodes[taker].id : owners[slot];
    if (arcs.at(-1)?.owner !== owner) arcs.push({ from: slot / SLOT_COUNT, to: 0, owner });
    arcs[arcs.length - 1].to = (slot + 1) / SLOT_COUNT;
  }
  return arcs;
}
