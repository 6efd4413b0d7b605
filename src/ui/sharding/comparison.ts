import type { ShardingSetup } from '../../lab/lesson/schema.ts';
import { type Placement, type ShardNode, totalWeightOf } from '../../sharding/placement.ts';
import {
  firstOverloaded,
  type Scheme,
  SCHEME_NAMES,
  type SchemeName,
  schemesFor,
} from '../../sharding/schemes.ts';

export const KEY_COUNT = 4000;
/** A node fails once it holds this many times its fair share from before the change. */
const HEADROOM = 1.6;

/** One scheme, before and after the last change. */
export interface Trial {
  before: Placement;
  /** As the last change left it, and then after each node that failed from overload. */
  stages: Placement[];
}

export interface Comparison {
  schemes: Record<SchemeName, Scheme>;
  nodes: readonly ShardNode[];
  virtualNodes: number;
  /** In keys per unit of weight. Infinite while overload fells nobody. */
  capacity: number;
  hasChanged: boolean;
  trials: Record<SchemeName, Trial>;
}

function forEachScheme(make: (name: SchemeName) => Trial): Comparison['trials'] {
  return Object.fromEntries(SCHEME_NAMES.map((name) => [name, make(name)])) as Comparison['trials'];
}

export function startComparison(
  nodeCount: number,
  virtualNodes: number,
  known?: Comparison['schemes'],
): Comparison {
  const schemes = known ?? schemesFor(Array.from({ length: KEY_COUNT }, (_, index) => `user:${index + 1}`));
  const nodes = Array.from({ length: nodeCount }, (_, id) => ({ id, weight: 1 }));
  const trials = forEachScheme((name) => {
    const placement = schemes[name].place(nodes, virtualNodes);
    return { before: placement, stages: [placement] };
  });
  return { schemes, nodes, virtualNodes, capacity: Infinity, hasChanged: false, trials };
}

export function withNodes(old: Comparison, nodes: readonly ShardNode[], cascades: boolean): Comparison {
  const capacity = cascades ? (HEADROOM * KEY_COUNT) / totalWeightOf(old.nodes) : Infinity;
  const trials = forEachScheme((name) => {
    const scheme = old.schemes[name];
    const [before] = old.trials[name].stages;
    const stages = [scheme.place(nodes, old.virtualNodes, before)];
    for (let last = stages[0], victim; (victim = firstOverloaded(last, capacity)); stages.push(last)) {
      const { id } = victim;
      last = scheme.place(
        last.nodes.filter((node) => node.id !== id),
        old.virtualNodes,
        last,
      );
    }
    return { before, stages };
  });
  return { ...old, nodes, capacity, hasChanged: true, trials };
}

/** As a lesson sets it up. Its one change befalls the first node, or adds one more. */
export function comparisonFor({
  nodes: count,
  points = 160,
  cascade = false,
  change,
}: ShardingSetup): Comparison {
  const start = startComparison(count, points);
  const [first, ...rest] = start.nodes;
  const changes = {
    add: [first, ...rest, { id: count, weight: 1 }],
    kill: rest,
    double: [{ ...first, weight: 2 }, ...rest],
  };
  return change ? withNodes(start, changes[change], cascade) : start;
}

/** The same last change, had the ring had that many points all along. */
export function withVirtualNodes(old: Comparison, virtualNodes: number): Comparison {
  const trials = forEachScheme((name) => {
    const { before } = old.trials[name];
    const placement = name === 'ring' ? old.schemes.ring.place(before.nodes, virtualNodes) : before;
    return { before: placement, stages: [placement] };
  });
  const rewound = { ...old, virtualNodes, trials, nodes: trials.ring.before.nodes };
  return old.hasChanged ? withNodes(rewound, old.nodes, old.capacity !== Infinity) : rewound;
}
