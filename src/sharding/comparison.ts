// One list of changes to the nodes, played under each scheme. Overload brings down different nodes
// under different schemes, so each scheme goes on from its own survivors.

import { evenMovedShare, NOBODY, type Placement, type ShardNode, totalWeightOf } from './placement.ts';
import { firstOverloaded, type Scheme, SCHEME_NAMES, type SchemeName, schemesFor } from './schemes.ts';

export const KEY_COUNT = 4000;
/** A node fails once it holds this many times the fair share that it had when overload was switched on. */
const HEADROOM = 1.6;
const DEFAULT_POINTS = 160;

/** Adds that node or sets its weight. A weight of 0 kills it. */
export interface Change extends ShardNode {
  /** Overloaded nodes then fail too. */
  readonly cascades: boolean;
}

/** All that a user has chosen, as plain data. */
export interface Experiment {
  readonly nodeCount: number;
  /** On the ring, per unit of weight. */
  readonly points: number;
  readonly changes: readonly Change[];
}

/** A scheme at one step of a change. */
export interface Stage {
  placement: Placement;
  /** 1 for each key that this change has moved so far, even if it has since come back. */
  moved: Uint8Array;
  /** Undefined when no node is left to move a key to. */
  movedShare: number | undefined;
  /** The nodes that overload has brought down, in this change or an earlier one. */
  fallenIds: readonly number[];
}

/** One scheme, before and after the last change. */
export interface Outcome {
  before: Placement;
  /** As the last change left it, and then after each node that failed from overload. */
  stages: Stage[];
}

export interface Comparison {
  points: number;
  /** As the user has left them, whatever overload has done since. */
  nodes: readonly ShardNode[];
  /** An id that no node has had. */
  nextId: number;
  /** In keys per unit of weight. Infinite while overload fells nobody. */
  capacity: number;
  outcomes: Record<SchemeName, Outcome>;
  lastChange: LastChange | undefined;
}

export interface LastChange {
  fromCount: number;
  toCount: number;
  /** What would move if shares were perfectly even before and after. */
  evenShare: number;
  /** The schemes that moved visibly less than that, which takes uneven shares. */
  belowEven: SchemeName[];
  /** The schemes that had lost nodes to overload before it, to which the counts above do not apply. */
  shortOfNodes: SchemeName[];
}

let schemes: Record<SchemeName, Scheme> | undefined;
/** Experiments grow by one change at a time, so each need play only its last. */
const afterChange = new WeakMap<Change, Comparison>();

export function schemeNamed(name: SchemeName): Scheme {
  schemes ??= schemesFor(Array.from({ length: KEY_COUNT }, (_, index) => `user:${index + 1}`));
  return schemes[name];
}

/** As a lesson sets it up. Its one change befalls the first node, or adds one more. */
export function experimentFor(setup: {
  nodes: number;
  points?: number;
  cascade?: boolean;
  change?: 'add' | 'kill' | 'double';
}): Experiment {
  const { nodes: nodeCount, points = DEFAULT_POINTS, cascade: cascades = false, change } = setup;
  const changed = {
    add: { id: nodeCount, weight: 1 },
    kill: { id: 0, weight: 0 },
    double: { id: 0, weight: 2 },
  };
  return { nodeCount, points, changes: change ? [{ ...changed[change], cascades }] : [] };
}

export function compare({ nodeCount, points, changes }: Experiment): Comparison {
  const known = changes.findLastIndex((change) => afterChange.get(change)?.points === points);
  let comparison = afterChange.get(changes[known]) ?? start(nodeCount, points);
  for (const change of changes.slice(known + 1))
    afterChange.set(change, (comparison = apply(comparison, change)));
  return comparison;
}

function start(nodeCount: number, points: number): Comparison {
  const nodes = Array.from({ length: nodeCount }, (_, id) => ({ id, weight: 1 }));
  const outcomes = forEachScheme((name) => {
    const placement = schemeNamed(name).place(nodes, points);
    return { before: placement, stages: [unmoved(placement, [])] };
  });
  return { points, nodes, nextId: nodeCount, capacity: Infinity, outcomes, lastChange: undefined };
}

function apply(old: Comparison, { id, weight, cascades }: Change): Comparison {
  const { points } = old;
  const changed = (nodes: readonly ShardNode[]): ShardNode[] =>
    id >= old.nextId
      ? [...nodes, { id, weight }]
      : nodes.flatMap((node) => (node.id !== id ? node : weight > 0 ? { id, weight } : []));
  const nodes = changed(old.nodes);
  const newCapacity = (HEADROOM * KEY_COUNT) / totalWeightOf(old.nodes);
  const capacity = !cascades ? Infinity : old.capacity < Infinity ? old.capacity : newCapacity;
  const outcomes = forEachScheme((name) => {
    const { placement: before, fallenIds } = old.outcomes[name].stages.at(-1) as Stage;
    const place = (survivors: readonly ShardNode[], last: Placement): Placement =>
      schemeNamed(name).place(survivors, points, last);
    const stages = [stageAfter(unmoved(before, fallenIds), place(changed(before.nodes), before))];
    for (
      let last = stages[0], victim;
      (victim = firstOverloaded(last.placement, capacity));
      stages.push(last)
    ) {
      const survivors = last.placement.nodes.toSpliced(last.placement.nodes.indexOf(victim), 1);
      last = {
        ...stageAfter(last, place(survivors, last.placement)),
        fallenIds: [...last.fallenIds, victim.id],
      };
    }
    return { before, stages };
  });
  const nextId = Math.max(old.nextId, id + 1);
  return { points, nodes, nextId, capacity, outcomes, lastChange: describe(old.nodes, nodes, outcomes) };
}

function describe(
  from: readonly ShardNode[],
  to: readonly ShardNode[],
  outcomes: Comparison['outcomes'],
): LastChange {
  const evenShare = evenMovedShare(from, to);
  const shortOfNodes = SCHEME_NAMES.filter((name) => outcomes[name].stages[0].fallenIds.length > 0);
  const belowEven = SCHEME_NAMES.filter((name) => {
    const { movedShare = 1 } = outcomes[name].stages.at(-1) as Stage;
    return !shortOfNodes.includes(name) && Math.round(100 * movedShare) < Math.round(100 * evenShare);
  });
  return { fromCount: from.length, toCount: to.length, evenShare, belowEven, shortOfNodes };
}

function unmoved(placement: Placement, fallenIds: readonly number[]): Stage {
  return { placement, moved: new Uint8Array(KEY_COUNT), movedShare: 0, fallenIds };
}

function stageAfter(last: Stage, placement: Placement): Stage {
  const moved = last.moved.map(
    (was, key) => was | Number(placement.owners[key] !== last.placement.owners[key]),
  );
  const movedCount = moved.reduce((sum, each) => sum + each, 0);
  const movedShare = placement.owners[0] === NOBODY ? undefined : movedCount / KEY_COUNT;
  return { placement, moved, movedShare, fallenIds: last.fallenIds };
}

function forEachScheme(make: (name: SchemeName) => Outcome): Comparison['outcomes'] {
  return Object.fromEntries(SCHEME_NAMES.map((name) => [name, make(name)])) as Comparison['outcomes'];
}
