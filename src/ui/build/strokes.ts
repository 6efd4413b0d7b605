import { pairs, polygonContains, sum } from 'd3';
import type { Size } from '../common/use-size.ts';
import { along, sidesOf } from '../stage/geometry.ts';
import type { Box, Layout, Point } from '../stage/layout.ts';

const SHORTEST_CUT_PX = 40;
/** A half circle is 1.57 times as long as the line between its ends. A shaky straight line is far below that. */
const LOOP_DETOUR = 1.5;

/** What a stroke across the floor means. */
export interface Stroke {
  shape: 'line' | 'loop';
  /** Who is inside the loop, or on the smaller side of the line. */
  names: string[];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Undefined while it is too short to mean anything. */
export function strokeOf(path: readonly Point[], layout: Layout): Stroke | undefined {
  const [from, to] = [path[0], path[path.length - 1]];
  if (path.every((point) => distance(from, point) < SHORTEST_CUT_PX)) return undefined;
  if (sum(pairs(path), ([a, b]) => distance(a, b)) < LOOP_DETOUR * distance(from, to))
    return { shape: 'line', names: sidesOf(layout, from, to)[0] };
  const outline = path.map(({ x, y }): [number, number] => [x, y]);
  const inside = [...layout.places].filter(([, { x, y }]) => polygonContains(outline, [x, y]));
  return { shape: 'loop', names: inside.map(([name]) => name) };
}

/** A member's card, by its centre. */
export function cardOf(layout: Layout, name: string): Box | undefined {
  return layout.places.get(name);
}

/** Where the way from its centre to that point leaves the box. */
export function edgeOf(box: Box, towards: Point): Point {
  const shares = [box.width / Math.abs(towards.x - box.x), box.height / Math.abs(towards.y - box.y)];
  return along(box, towards, Math.min(2, ...shares) / 2);
}

export function isWithin(point: Point, box: Box | undefined, marginPx = 0): boolean {
  return (
    box !== undefined &&
    Math.abs(point.x - box.x) <= box.width / 2 + marginPx &&
    Math.abs(point.y - box.y) <= box.height / 2 + marginPx
  );
}

export function sharedArea(a: Box, b: Box): number {
  const shared = (centre: 'x' | 'y', extent: 'width' | 'height'): number =>
    Math.max(
      0,
      Math.min(a[extent], b[extent], (a[extent] + b[extent]) / 2 - Math.abs(a[centre] - b[centre])),
    );
  return shared('x', 'width') * shared('y', 'height');
}

export function styleOf({ x, y, width, height }: Box): { left: number; top: number } & Size {
  return { left: x - width / 2, top: y - height / 2, width, height };
}
