import { cross, range, sort } from 'd3';
import type { Circle, Layout, Point } from './layout.ts';
import { distanceBetween } from './route.ts';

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
  /** A callout has a box, and a line to this mark. So it can stand further off where other labels are left out. */
  pointsAt?: Circle;
}

export interface Box extends Point {
  halfWidth: number;
  halfHeight: number;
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

function covers(box: Box, { x, y }: Point, radius: number): boolean {
  const across = Math.max(0, Math.abs(x - box.x) - box.halfWidth);
  const down = Math.max(0, Math.abs(y - box.y) - box.halfHeight);
  return across ** 2 + down ** 2 <= radius ** 2;
}

/** Gives each label in turn a place where it covers no node and no other label, and no arrow if that can be helped. */
export function placeLabels(
  labels: readonly Label[],
  nodes: readonly Circle[],
  arrowPoints: readonly Point[],
  { width, height, em }: Layout,
): (Label & Box)[] {
  const placed: (Label & Box)[] = [];
  for (const label of labels) {
    const { lines, spots, pointsAt } = label;
    const textWidth = Math.max(...lines.map((spans) => widthOf(spans.map(({ text }) => text).join(''))));
    const halfWidth = (textWidth / 2 + (pointsAt ? 0.45 : 0.1)) * em;
    const halfHeight = ((lines.length * LINE_HEIGHT) / 2 + (pointsAt ? 0.22 : 0)) * em;
    if (2 * halfWidth >= width) continue;
    const boxAt = (x: number, y: number): Box => ({
      x: Math.max(halfWidth + 1, Math.min(width - halfWidth - 1, x)),
      y: Math.max(halfHeight + 1, Math.min(height - halfHeight - 1, y)),
      halfWidth,
      halfHeight,
    });
    const isFree = (box: Box): boolean =>
      !placed.some((other) => overlaps(box, other)) && !nodes.some((node) => covers(box, node, node.radius));
    const near = spots.map(({ x, y, clearance, gap, direction }) => {
      const reach = clearance + gap + Math.abs(direction.x) * halfWidth + Math.abs(direction.y) * halfHeight;
      return boxAt(x + direction.x * reach, y + direction.y * reach);
    });
    const isClear = (box: Box): boolean => isFree(box) && !arrowPoints.some((point) => covers(box, point, 0));
    const everywhereFrom = (mark: Point): Box[] =>
      sort(cross(range(0, width, 1.5 * em), range(height, 0, -em), boxAt), (box) =>
        distanceBetween(box, mark),
      );
    const choices = near.some(isClear) || !pointsAt ? near : [...near, ...everywhereFrom(pointsAt)];
    const box = choices.find(isClear) ?? choices.find(isFree);
    if (box) placed.push({ ...label, ...box });
  }
  return placed;
}

function overlaps(a: Box, b: Box): boolean {
  return Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;
}
