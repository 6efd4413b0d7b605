import { md5 } from '@noble/hashes/legacy';

export interface ShardNode {
  /** From 0, and never used again once the node is gone. */
  readonly id: number;
  readonly weight: number;
  /** On the ring: where its first point has been put by hand, in place of where it hashes to. */
  readonly position?: number;
  /** Under slots: the master has died, and this is its replica. */
  readonly isPromoted?: boolean;
}

/** A stretch of a scheme's circle that one node owns. Positions run from 0 to 1. */
export interface Arc {
  readonly from: number;
  readonly to: number;
  readonly owner: number;
}

/** Where one scheme puts the keys. */
export interface Placement {
  readonly nodes: readonly ShardNode[];
  /** A node's id for each key; NOBODY when no running node has it. */
  readonly owners: Int16Array;
  /** In order. Modulo has none: neighbours on its circle have nothing in common. */
  readonly arcs: readonly Arc[];
}

export const NOBODY = -1;
export const RING_SIZE = 2 ** 32;

export function nameOfNode(id: number): string {
  return `m${id + 1}`;
}

/** What that node is called under one scheme, where its replica may have taken its place. */
export function nameIn({ nodes }: Placement, id: number): string {
  return nodes.find((node) => node.id === id)?.isPromoted ? `r${id + 1}` : nameOfNode(id);
}

/** The first four bytes of MD5, as ketama and its descendants take them. */
export function hash32(text: string): number {
  const digest = md5(text);
  return new DataView(digest.buffer, digest.byteOffset).getUint32(0, true);
}

/** Modulo's buckets in order, each as its node's id. A node has one for each unit of weight. */
export function bucketsOf(nodes: readonly ShardNode[]): number[] {
  return nodes.flatMap(({ id, weight }) => Array<number>(weight).fill(id));
}

export function ownerAt(arcs: readonly Arc[], position: number): number {
  let low = 0;
  for (let high = arcs.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (position < arcs[middle].to) high = middle;
    else low = middle + 1;
  }
  return arcs[low]?.owner ?? NOBODY;
}

export function totalWeightOf(nodes: readonly ShardNode[]): number {
  return nodes.reduce((sum, { weight }) => sum + weight, 0);
}

export function keyCountsOf({ nodes, owners }: Placement): Map<number, number> {
  const counts = new Map(nodes.map(({ id }) => [id, 0]));
  for (const owner of owners) if (owner !== NOBODY) counts.set(owner, (counts.get(owner) ?? 0) + 1);
  return counts;
}

/** The keys of the fullest node over its fair share: 1 is perfect. */
export function imbalanceOf(placement: Placement): number {
  const counts = keyCountsOf(placement);
  const keysPerWeight = placement.owners.length / totalWeightOf(placement.nodes);
  return Math.max(
    0,
    ...placement.nodes.map(({ id, weight }) => (counts.get(id) ?? 0) / (weight * keysPerWeight)),
  );
}
