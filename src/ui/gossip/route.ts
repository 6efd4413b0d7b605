// An arrow is a gentle arc. Where that would touch a node on its way, the arc is pulled aside like a
// string round a peg, so that an arrow only ever meets the two nodes that it joins.

import { range } from 'd3';
import type { Circle, Layout, Point } from './layout.ts';

/** Points from one node's edge to another's, about evenly spaced. */
export type Route = Point[];

/** In em. */
const STRIDE = 0.25;
const WIDEST_BERTH = 0.9;
/** Enough for a mark that only travels along the arc. */
const PLAIN_STEPS = 12;

export function distanceBetween(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** How far an arc bulges to its left. On a ring it bends towards the centre. In a crowd it always bends left, so that a message and its reply do not overlap. */
function bulgeOf(from: Point, to: Point, { centre, isNamed }: Layout): number {
  const length = distanceBetween(from, to);
  if (!isNamed) return length * 0.035;
  const toCentre = ((centre.x - from.x) * (to.y - from.y) - (centre.y - from.y) * (to.x - from.x)) / length;
  return Math.sign(toCentre) * Math.min(Math.abs(toCentre) * 0.2, length * 0.12);
}

export function routeBetween(from: Circle, to: Circle, obstacles: readonly Circle[], layout: Layout): Route {
  const length = distanceBetween(from, to);
  if (length <= from.radius + to.radius) return [from, to];
  const along = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  const stepCount = obstacles.length > 0 ? Math.ceil(length / (STRIDE * layout.em)) : PLAIN_STEPS;
  const stride = length / stepCount;
  const bulge = bulgeOf(from, to, layout);
  const arcAt = (step: number): number => 4 * bulge * (step / stepCount) * (1 - step / stepCount);

  // How far to the left of the arc the route may be at each step.
  const [least, most] = [-Infinity, Infinity].map((bound) => Array<number>(stepCount + 1).fill(bound));
  for (const { x, y, radius } of obstacles) {
    const ahead = (x - from.x) * along.x + (y - from.y) * along.y;
    const aside = (x - from.x) * along.y - (y - from.y) * along.x;
    const reach = radius + Math.min(WIDEST_BERTH * layout.em, radius * 0.5);
    const isOnLeft = aside > arcAt(Math.max(0, Math.min(stepCount, ahead / stride)));
    const last = Math.min(stepCount, (ahead + reach) / stride);
    for (let step = Math.max(0, Math.ceil((ahead - reach) / stride)); step <= last; step++) {
      const half = Math.sqrt(Math.max(0, reach ** 2 - (step * stride - ahead) ** 2));
      if (isOnLeft) most[step] = Math.min(most[step], aside - half - arcAt(step));
      else least[step] = Math.max(least[step], aside + half - arcAt(step));
    }
  }
  const points = tautBetween(least, most).map((offset, step) => {
    const aside = arcAt(step) + offset;
    return {
      x: from.x + along.x * step * stride + along.y * aside,
      y: from.y + along.y * step * stride - along.x * aside,
    };
  });
  return outside(to, outside(from, points).reverse()).reverse();
}

/** The offsets of a string that is pulled tight between those bounds, from 0 to 0. Where they cross, it takes the middle. */
function tautBetween(least: readonly number[], most: readonly number[]): number[] {
  const offsets = least.map(() => 0);
  const pull = (first: number, last: number): void => {
    let worst = { step: -1, offset: 0, excess: 0.01 };
    for (const step of range(first + 1, last)) {
      const straight = offsets[first] + ((offsets[last] - offsets[first]) * (step - first)) / (last - first);
      const [low, high] = [least[step], most[step]];
      const offset = low > high ? (low + high) / 2 : Math.max(low, Math.min(high, straight));
      const excess = Math.abs(offset - straight);
      if (excess > worst.excess) worst = { step, offset, excess };
      offsets[step] = straight;
    }
    if (worst.step < 0) return;
    offsets[worst.step] = worst.offset;
    pull(first, worst.step);
    pull(worst.step, last);
  };
  pull(0, offsets.length - 1);
  return offsets;
}

/** The route from where it leaves the circle that it starts in. */
function outside(circle: Circle, route: Route): Route {
  const index = route.findIndex((point) => distanceBetween(point, circle) > circle.radius);
  if (index < 1) return route;
  const [inner, outer] = [route[index - 1], route[index]].map((point) => distanceBetween(point, circle));
  return [
    pointOn(route.slice(index - 1, index + 1), (circle.radius - inner) / (outer - inner)),
    ...route.slice(index),
  ];
}

export function pointOn(route: Route, progress: number): Point {
  const place = progress * (route.length - 1);
  const [a, b, share] = [route[Math.floor(place)], route[Math.ceil(place)], place % 1];
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}
