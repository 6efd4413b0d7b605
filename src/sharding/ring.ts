import { type Arc, hash32, nameOfNode, RING_SIZE, type ShardNode } from './placement.ts';

/** Hashing is most of the work of placing a ring, and the same few points are placed again and again. */
const positions = new Map<string, number>();

/** Where one of a node's points lies. They are hashed from `m1#1`, `m1#2` and so on. */
export function pointOf({ id, position }: ShardNode, index = 0): number {
  if (index === 0 && position !== undefined) return position;
  const point = `${nameOfNode(id)}#${index + 1}`;
  if (!positions.has(point)) positions.set(point, hash32(point) / RING_SIZE);
  return positions.get(point) as number;
}

/** Each node has points on the ring, and owns the stretch that leads up to each. */
export function ringArcs(nodes: readonly ShardNode[], pointsPerWeight: number): Arc[] {
  const points = nodes
    .flatMap((node) =>
      Array.from({ length: node.weight * pointsPerWeight }, (_, index) => ({
        owner: node.id,
        to: pointOf(node, index),
      })),
    )
    .sort((a, b) => a.to - b.to);
  const wrapped = points.length > 0 ? [...points, { owner: points[0].owner, to: 1 }] : [];
  return wrapped.map((point, index) => ({ ...point, from: wrapped[index - 1]?.to ?? 0 }));
}

/** How far clockwise a key at that position walks to the next point, as a share of the ring. */
export function walkFrom(arcs: readonly Arc[], position: number): number {
  const next = arcs.slice(0, -1).find(({ to }) => position < to);
  return (next?.to ?? 1 + (arcs[0]?.to ?? 0)) - position;
}
