import { sum } from 'd3';
import type { Layout, Point } from './layout.ts';

export interface Span {
  text: string;
  tone?: 'fault' | 'suspicion' | 'vote' | 'recovery' | 'plain';
}

/** Somewhere that a label could stand, in some direction from a mark. */
export interface Spot extends Point {
  /** How far the mark itself reaches. */
  clearance: number;
  gap: number;
  direction: Point;
}

export interface Label {
  key: string;
  lines: Span[][];
  /** In order of preference. */
  spots: Spot[];
  /** It has a box round it, and may cover a node if there is no other room. Other labels are left out instead. */
  isCallout?: boolean;
}

export interface Box extends Point {
  halfWidth: number;
  halfHeight: number;
  /** The point that it speaks of. */
  anchor: Point;
}

export interface Disc extends Point {
  radius: number;
  /** No label may cover it. */
  isVital: boolean;
}

/** In em. */
export const LINE_HEIGHT = 1.25;

/** In em, and a little generous, as the labels are placed before they are drawn. */
export function widthOf(text: string): number {
  let width = 0;
  for (const letter of text)
    width +=
      letter > '\u2e7f'
        ? 1
        : /[mwMW]/.test(letter)
          ? 0.92
          : /[ilrtf.,:/ ]/.test(letter)
            ? 0.35
            : /[\dA-Z]/.test(letter)
              ? 0.68
              : 0.6;
  return width;
}

/** How far the box reaches into the circle. */
export function intrusionOf(box: Box, { x, y }: Point, radius: number): number {
  const beyond = (distance: number, half: number): number => Math.max(0, Math.abs(distance) - half);
  return Math.max(
    0,
    radius - Math.hypot(beyond(x - box.x, box.halfWidth), beyond(y - box.y, box.halfHeight)),
  );
}

/** Gives each label in turn the first of its spots that is free. */
export function placeLabels(
  labels: readonly Label[],
  discs: readonly Disc[],
  layout: Layout,
): (Label & Box)[] {
  const { width, height, em } = layout;
  const placed: (Label & Box)[] = [];
  for (const label of labels) {
    const { lines, spots, isCallout } = label;
    const textWidth = Math.max(...lines.map((spans) => widthOf(spans.map(({ text }) => text).join(''))));
    const halfWidth = (textWidth / 2 + (isCallout ? 0.45 : 0.1)) * em;
    const halfHeight = ((lines.length * LINE_HEIGHT) / 2 + (isCallout ? 0.22 : 0)) * em;
    const boxes = spots
      .map(({ x, y, clearance, gap, direction }) => {
        const reach =
          clearance + gap + Math.abs(direction.x) * halfWidth + Math.abs(direction.y) * halfHeight;
        return {
          x: Math.max(halfWidth + 1, Math.min(width - halfWidth - 1, x + direction.x * reach)),
          y: Math.max(halfHeight + 1, Math.min(height - halfHeight - 1, y + direction.y * reach)),
          halfWidth,
          halfHeight,
          anchor: { x: x + direction.x * clearance, y: y + direction.y * clearance },
        };
      })
      .filter((box) => !placed.some((other) => overlaps(box, other)));
    const costs = boxes.map((box) =>
      sum(discs, (disc) => {
        const depth = intrusionOf(box, disc, disc.radius);
        return depth > 0 && (disc.isVital || !isCallout) ? Infinity : depth ** 2;
      }),
    );
    const least = Math.min(...costs);
    if (least < Infinity && 2 * halfWidth < width) placed.push({ ...label, ...boxes[costs.indexOf(least)] });
  }
  return placed;
}

function overlaps(a: Box, b: Box): boolean {
  return Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;
}
