// One list of changes to the nodes, played under each scheme. Each scheme goes on from its own
// survivors: overload brings down different nodes under each, and only Redis Cluster has replicas.

import { MOST_KEYS, NAMED_KEYS, sampleKeys } from './keys.ts';
import { nameIn, NOBODY, type Placement, type ShardNode, totalWeightOf } from './placement.ts';
import { firstOverloaded, type Scheme, SCHEME_NAMES, type SchemeName, schemesFor } from './schemes.ts';

/** A node fails once it holds this many times the fair share that it had when overload was switched on. */
const HEADROOM = 1.6;
const DEFAULT_POINTS = 160;
/** A lesson's ring of up to this many nodes, with one point each, is shown with the named keys. */
const SMALL_RING = 4;

/** Adds that node, sets its weight, or moves it to a `position` on the ring. A weight of 0 kills it. */
export interface Change extends ShardNode {
  /** Overloaded nodes then fail too. */
  readonly cascades: boolean;
  /** With a weight of 0: it is taken out in good order, so that it can hand over its slots. */
  readonly isOrderly?: boolean;
}

export type ChangeKind = 'add' | 'kill' | 'remove' | 'weight' | 'move';

/** All that a user has chosen, as plain data. */
export interface Experiment {
  readonly keyCount: number;
  readonly nodeCount: number;
  /** On the ring, per unit of weight. */
  readonly points: number;
  readonly changes: readonly Change[];
}

/**
 * What a change has done to a key. A miss has a new node that lacks its value, or no node at all. A carried key
 * has a new node that has its value, because its slot was handed over or because that node was the replica.
 */
export type Fate = 'stays' | 'miss' | 'carried';

/** A scheme at one step of a change. */
export interface Stage {
  placement: Placement;
  fates: readonly Fate[];
  /** The keys that have another node than before, whatever has become of their values. */
  movedCount: number;
  /** The keys that have no node. */
  unservedCount: number;
  missCount: number;
  carriedCount: number;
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
  keyCount: number;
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
  kind: ChangeKind;
  id: number;
  weight: number;
}

const schemesByKeyCount = new Map<number, Record<SchemeName, Scheme>>();
/** Experiments grow by one change at a time, so each need play only its last. */
const afterChange = new WeakMap<Change, Comparison>();

export function schemeNamed(name: SchemeName, keyCount: number): Scheme {
  const schemes = schemesByKeyCount.get(keyCount) ?? schemesFor(sampleKeys(keyCount));
  schemesByKeyCount.set(keyCount, schemes);
  return schemes[name];
}

/** As a lesson sets it up. Its one change adds a node, or else kills the first node or doubles its weight. */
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
  const keyCount = points === 1 && nodeCount <= SMALL_RING && !cascades ? NAMED_KEYS.length : MOST_KEYS;
  return { keyCount, nodeCount, points, changes: change ? [{ ...changed[change], cascades }] : [] };
}

export function compare({ keyCount, nodeCount, points, changes }: Experiment): Comparison {
  const known = changes.findLastIndex((change) => {
    const after = afterChange.get(change);
    return after?.points === points && after.keyCount === keyCount;
  });
  let comparison = afterChange.get(changes[known]) ?? start(keyCount, nodeCount, points);
  for (const change of changes.slice(known + 1))
    afterChange.set(change, (comparison = apply(comparison, change)));
  return comparison;
}

function start(keyCount: number, nodeCount: number, points: number): Comparison {
  const nodes = Array.from({ length: nodeCount }, (_, id) => ({ id, weight: 1 }));
  const outcomes = forEachScheme((name) => {
    const placement = schemeNamed(name, keyCount).place(nodes, points);
    return { before: placement, stages: [stageOf(placement, placement, false, [])] };
  });
  return { keyCount, points, nodes, nextId: nodeCount, capacity: Infinity, outcomes, lastChange: undefined };
}

function kindOf({ id, weight, position, isOrderly }: Change, nextId: number): ChangeKind {
  if (id >= nextId) return 'add';
  if (weight === 0) return isOrderly ? 'remove' : 'kill';
  return position === undefined ? 'weight' : 'move';
}

function changed(nodes: readonly ShardNode[], kind: ChangeKind, change: Change): ShardNode[] {
  const { id, weight, position } = change;
  if (kind === 'add') return [...nodes, { id, weight }];
  if (weight === 0) return nodes.filter((node) => node.id !== id);
  return nodes.map((node) =>
    node.id === id ? { ...node, weight, position: position ?? node.position } : node,
  );
}

function apply(old: Comparison, change: Change): Comparison {
  const { keyCount, points } = old;
  const { id, weight, cascades } = change;
  const kind = kindOf(change, old.nextId);
  const nodes = changed(old.nodes, kind, change);
  const newCapacity = (HEADROOM * keyCount) / totalWeightOf(old.nodes);
  const capacity = !cascades ? Infinity : old.capacity < Infinity ? old.capacity : newCapacity;
  const outcomes = forEachScheme((name) => {
    const { placement: before, fallenIds } = old.outcomes[name].stages.at(-1) as Stage;
    const scheme = schemeNamed(name, keyCount);
    const isSlots = name === 'slots';
    const placement =
      isSlots && kind === 'kill'
        ? withReplicaPromoted(before, id)
        : kind === 'move' && name !== 'ring'
          ? before
          : scheme.place(changed(before.nodes, kind, change), points, before);
    const stages = [stageOf(before, placement, isSlots, fallenIds)];
    for (;;) {
      const last = stages[stages.length - 1];
      const victim = firstOverloaded(last.placement, capacity);
      if (!victim) return { before, stages };
      const survivors = last.placement.nodes.filter((node) => node !== victim);
      const without = isSlots
        ? withSlotsUnserved(last.placement, victim.id)
        : scheme.place(survivors, points);
      stages.push(stageOf(before, without, isSlots, [...last.fallenIds, victim.id]));
    }
  });
  const lastChange = { kind, id, weight };
  return { keyCount, points, nodes, nextId: Math.max(old.nextId, id + 1), capacity, outcomes, lastChange };
}

/** Redis Cluster moves no slot when a master dies. */
function withReplicaPromoted(placement: Placement, id: number): Placement {
  return {
    ...placement,
    nodes: placement.nodes.map((node) => (node.id === id ? { ...node, isPromoted: true } : node)),
  };
}

/** A replica would inherit the load that felled its master, and fall too. No other node takes the slots. */
function withSlotsUnserved({ nodes, owners, arcs }: Placement, id: number): Placement {
  return {
    nodes: nodes.filter((node) => node.id !== id),
    owners: owners.map((owner) => (owner === id ? NOBODY : owner)),
    arcs: arcs.map((arc) => (arc.owner === id ? { ...arc, owner: NOBODY } : arc)),
  };
}

function stageOf(
  before: Placement,
  placement: Placement,
  carriesKeys: boolean,
  fallenIds: readonly number[],
): Stage {
  const replacedIds = placement.nodes
    .map(({ id }) => id)
    .filter((id) => nameIn(before, id) !== nameIn(placement, id));
  const fates = Array.from(placement.owners, (owner, key): Fate => {
    const was = before.owners[key];
    if (owner === NOBODY || was === NOBODY) return 'miss';
    if (owner === was && !replacedIds.includes(owner)) return 'stays';
    return carriesKeys ? 'carried' : 'miss';
  });
  const countOf = (wanted: Fate): number => fates.filter((fate) => fate === wanted).length;
  const [missCount, carriedCount] = [countOf('miss'), countOf('carried')];
  const unservedCount = placement.owners.filter((owner) => owner === NOBODY).length;
  const movedCount = missCount + carriedCount - unservedCount;
  return { placement, fates, movedCount, unservedCount, missCount, carriedCount, fallenIds };
}

function forEachScheme(make: (name: SchemeName) => Outcome): Comparison['outcomes'] {
  return Object.fromEntries(SCHEME_NAMES.map((name) => [name, make(name)])) as Comparison['outcomes'];
}
