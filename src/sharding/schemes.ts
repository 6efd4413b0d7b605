import {
  type Arc,
  bucketsOf,
  hash32,
  keyCountsOf,
  NOBODY,
  ownerAt,
  type Placement,
  RING_SIZE,
  type ShardNode,
} from './placement.ts';
import { ringArcs } from './ring.ts';
import { rebalancedSlots } from './slot-arcs.ts';
import { SLOT_COUNT, slotOf } from './slots.ts';

export const SCHEME_NAMES = ['modulo', 'ring', 'slots'] as const;
export type SchemeName = (typeof SCHEME_NAMES)[number];

/** One way of sharing a fixed set of keys between nodes. */
export interface Scheme {
  /** Where each key's hash lies on the circle, from 0 to 1. */
  readonly positions: Float64Array;
  /** Only slots remember what came before. */
  place(nodes: readonly ShardNode[], virtualNodes: number, before?: Placement): Placement;
}

export function schemesFor(keys: readonly string[]): Record<SchemeName, Scheme> {
  const hashes = Uint32Array.from(keys, hash32);
  const onRing = Float64Array.from(hashes, (hash) => hash / RING_SIZE);
  const inSlots = Float64Array.from(keys, (key) => slotOf(key) / SLOT_COUNT);
  const byArcs = (positions: Float64Array, nodes: readonly ShardNode[], arcs: Arc[]): Placement => ({
    nodes,
    arcs,
    owners: Int16Array.from(positions, (position) => ownerAt(arcs, position)),
  });
  return {
    modulo: {
      positions: onRing,
      place(nodes) {
        const buckets = bucketsOf(nodes);
        return {
          nodes,
          arcs: [],
          owners: Int16Array.from(hashes, (hash) => buckets[hash % buckets.length] ?? NOBODY),
        };
      },
    },
    ring: {
      positions: onRing,
      place: (nodes, virtualNodes) => byArcs(onRing, nodes, ringArcs(nodes, virtualNodes)),
    },
    slots: {
      positions: inSlots,
      place: (nodes, _, before) => byArcs(inSlots, nodes, rebalancedSlots(before?.arcs ?? [], nodes)),
    },
  };
}

/** The next node to fail when each can hold only so many keys per unit of weight: the most overloaded. */
export function firstOverloaded(placement: Placement, keysPerWeight: number): ShardNode | undefined {
  const counts = keyCountsOf(placement);
  const loadOf = ({ id, weight }: ShardNode): number => (counts.get(id) ?? 0) / weight;
  return placement.nodes
    .filter((node) => loadOf(node) > keysPerWeight)
    .sort((a, b) => loadOf(b) - loadOf(a))[0];
}
