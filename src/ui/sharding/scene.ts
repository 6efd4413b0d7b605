import type { CSSProperties } from 'react';
import type { Comparison, Stage } from '../../sharding/comparison.ts';
import { NAMED_KEYS } from '../../sharding/keys.ts';
import { NOBODY, type Placement } from '../../sharding/placement.ts';
import type { Route } from '../../sharding/route.ts';
import type { PictureBox } from '../picture/use-picture-box.ts';
import { shardColour } from '../theme/palette.ts';

/** What one scheme's drawing is made from. */
export interface Scene {
  box: PictureBox;
  comparison: Comparison;
  /** Before the change. */
  before: Placement;
  /** The keys travel from this placement to the stage's. In a cascade it is the last stage's. */
  from: Placement;
  stage: Stage;
  /** Where each key's hash lies, from 0 to 1. */
  positions: Float64Array;
  /** Of the key that has been typed. */
  route: Route | undefined;
  flightMs: number;
}

export interface Spot {
  x: number;
  y: number;
}

/** A named key's size, in em. */
export const CHIP = { width: 2.55, height: 1.5 };

export function hasNamedKeys({ comparison }: Scene): boolean {
  return comparison.keyCount === NAMED_KEYS.length;
}

/** Once a node has come or gone, it alone stands out and the others are grey, so that colour can say what became of the keys. */
export function coloursOfNode({ comparison: { lastChange } }: Scene, id: number): CSSProperties {
  const isAside = lastChange && lastChange.id !== id && id !== NOBODY;
  if (isAside)
    return {
      color: 'var(--line-strong)',
      '--on-node': 'var(--ink)',
      '--node-text': 'var(--muted)',
    } as CSSProperties;
  return { color: id === NOBODY ? 'var(--fault)' : lastChange ? 'var(--ink)' : shardColour(id) };
}

/** The nodes that have a place in the drawing: the running ones, and those that this change has taken away. */
export function nodeIdsOf({ before, from, stage }: Scene): number[] {
  const ids = [before, from, stage.placement].flatMap(({ nodes }) => nodes.map(({ id }) => id));
  return [...new Set([...ids, ...stage.fallenIds])].sort((a, b) => a - b);
}

/** The word on a node that has just come or gone. */
export function stateOfNode({ comparison, stage }: Scene, id: number): 'new' | 'dead' | 'gone' | undefined {
  const kind = comparison.lastChange?.id === id ? comparison.lastChange.kind : undefined;
  if (stage.placement.nodes.some((node) => node.id === id)) return kind === 'add' ? 'new' : undefined;
  return kind === 'remove' ? 'gone' : 'dead';
}

/** Each key's place among those of its group, counted from 0. Keys that move come last. */
export function placesWithin(groupOf: (key: number) => number, { fates }: Stage): number[] {
  const places: number[] = [];
  const counts = new Map<number, number>();
  for (const isMoved of [false, true])
    fates.forEach((fate, key) => {
      if ((fate !== 'stays') !== isMoved) return;
      places[key] = counts.get(groupOf(key)) ?? 0;
      counts.set(groupOf(key), places[key] + 1);
    });
  return places;
}

/** The distance between dots at which that many fill a box in whole rows across `acrossPx`. */
export function packDots(
  count: number,
  acrossPx: number,
  alongPx: number,
  mostPx: number,
): { perRow: number; pitch: number } {
  let perRow = Math.max(1, Math.floor(acrossPx / mostPx));
  const pitchAt = (each: number): number =>
    Math.min(mostPx, acrossPx / each, alongPx / Math.ceil(count / each));
  while (pitchAt(perRow + 1) > pitchAt(perRow) || perRow * perRow * alongPx < (count * acrossPx) / 2)
    perRow++;
  return { perRow, pitch: pitchAt(perRow) };
}
