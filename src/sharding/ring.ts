import { type Arc, hash32, nameOfNode, RING_SIZE, type ShardNode } from './placement.ts';

/** Hashing is most of the work of placing a ring, and the same few points are placed again and again. */
const positions = new Map<string, number>();

function positionOf(point: string): number {
  if (!positions.has(point)) positions.set(point, hash32(point) / RING_SIZE);
  return positions.get(point) as number;
}

/** Each node has points on the ring, and owns the stretch that leads up to each. */
export function ringArcs(nodes: readonly ShardNode[], pointsPerWeight: number): Arc[] {
  const points = nodes
    .flatMap(({ id, weight }) =>
      Array.from({ length: weight * pointsPerWeight }, (_, index) => ({
        owner: id,
        to: positionOf(`${nameOfNode(id)}#${index}`),
      })),
    )
    .sort((a, b) => a.to - b.to);
  const wrapped = points.length > 0 ? [...points, { owner: points[0].owner, to: 1 }] : [];
  return wrapped.map((point, index) => ({ ...point, from: wrapped[index - 1]?.to ?? 0 }));
}
