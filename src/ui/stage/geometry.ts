import { cross, extent, polygonContains, polygonHull } from 'd3';
import { hasWords, type Layout, type Place, type Point } from './layout.ts';

/** The way from one card's edge to another's: a quadratic curve, which is mostly a straight line. */
export interface Route {
  from: Point;
  bend: Point;
  to: Point;
}

/** Sideways pulls to try, smallest first, when the straight way leads through other cards. */
const DETOURS_PX = [0, 60, -60, 110, -110, 170, -170, 230, -230];
const CLEARANCE_PX = 7;
const SAMPLES = 40;

const routes = new WeakMap<Layout, Map<string, Route | undefined>>();

/** Undefined if either is not on the stage. */
export function routeBetween(layout: Layout, from: string, to: string): Route | undefined {
  if (from > to) {
    const back = routeBetween(layout, to, from);
    return back && { from: back.to, bend: back.bend, to: back.from };
  }
  const known = routes.get(layout) ?? new Map<string, Route | undefined>();
  const key = `${from} ${to}`;
  if (!known.has(key)) routes.set(layout, known.set(key, findRoute(layout, from, to)));
  return known.get(key);
}

function findRoute(layout: Layout, from: string, to: string): Route | undefined {
  const [a, b] = [layout.places.get(from), layout.places.get(to)];
  if (!a || !b || a === b) return undefined;
  const isInside = (name: string, { x, y }: Point, marginPx: number): boolean => {
    const { width, height, ...centre } = layout.places.get(name) as Place;
    const [dx, dy] = [Math.abs(x - centre.x), Math.abs(y - centre.y)];
    if (layout.round.has(name)) return Math.hypot(dx, dy) < height / 2 + marginPx;
    return dx < width / 2 + marginPx && dy < height / 2 + marginPx;
  };
  const pointsOf = (route: Route): Point[] =>
    Array.from({ length: SAMPLES + 1 }, (_, index) => pointOn(route, index / SAMPLES));
  const others = hasWords(layout)
    ? [...layout.places.keys()].filter((name) => name !== from && name !== to)
    : [];
  const candidates = DETOURS_PX.map((sidePx) => ({ from: a, bend: along(a, b, 0.5, sidePx), to: b }));
  const isClear = (point: Point): boolean =>
    point.y > CLEARANCE_PX &&
    point.y < layout.height - CLEARANCE_PX &&
    !others.some((name) => isInside(name, point, CLEARANCE_PX));
  const whole = candidates.find((route) => pointsOf(route).every(isClear)) ?? candidates[0];

  const edgeOf = (name: string, inner: number, outer: number): number => {
    for (let step = 0; step < 10; step++) {
      if (isInside(name, pointOn(whole, (inner + outer) / 2), 0)) inner = (inner + outer) / 2;
      else outer = (inner + outer) / 2;
    }
    return outer;
  };
  const [start, end] = [edgeOf(from, 0, 0.5), edgeOf(to, 1, 0.5)];
  const bend = along(along(a, whole.bend, start), along(whole.bend, b, start), end);
  return { from: pointOn(whole, start), bend, to: pointOn(whole, end) };
}

/** `sidePx` shifts it to the traveller's right, so that the two directions keep apart. */
export function pointOn({ from, bend, to }: Route, share: number, sidePx = 0): Point {
  return along(along(from, bend, share), along(bend, to, share), share, sidePx);
}

export function pathOf({ from, bend, to }: Route): string {
  const spell = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  return `M${spell(from)}Q${spell(bend)} ${spell(to)}`;
}

/** A triangle whose tip is the route's end. */
export function arrowheadOf({ bend, to }: Route, lengthPx: number): string {
  const back = lengthPx / (Math.hypot(to.x - bend.x, to.y - bend.y) || 1);
  const corners = [to, ...[-0.45, 0.45].map((side) => along(to, bend, back, side * lengthPx))];
  return `M${corners.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}Z`;
}

/**
 * One outline round those cards if that takes in no other, or else one each.
 * `headroomEm` leaves room inside it for their tags.
 */
export function outlinesRound(
  { places, em }: Layout,
  names: readonly string[],
  padPx: number,
  headroomEm = 0,
): [number, number][][] {
  const cornersOf = (name: string, pad = padPx, headroom = headroomEm): [number, number][] => {
    const place = places.get(name);
    if (!place) return [];
    const { x, y, width, height, scale } = place;
    const ys = [y - height / 2 - pad - headroom * em * scale, y + height / 2 + pad];
    return [x - width / 2 - pad, x + width / 2 + pad].flatMap((each) =>
      ys.map((at): [number, number] => [each, at]),
    );
  };
  const corners = names.flatMap((name) => cornersOf(name));
  if (corners.length === 0) return [];
  const [xs, ys] = [0, 1].map((axis) => extent(corners, (corner) => corner[axis]) as [number, number]);
  const others = [...places].flatMap(([name, { x, y }]): [number, number][] =>
    names.includes(name) ? [] : [[x, y], ...cornersOf(name, headroomEm > 0 ? 12 : -4)],
  );
  const isInLine = (['x', 'y'] as const).some(
    (axis) => new Set(names.map((name) => places.get(name)?.[axis])).size === 1,
  );
  const hullOf = (points: [number, number][]): [number, number][] => polygonHull(points) ?? [];
  const whole = [...(isInLine ? [cross(xs, ys)] : []), corners]
    .map(hullOf)
    .find((hull) => !others.some((point) => polygonContains(hull, point)));
  return whole ? [whole] : names.filter((name) => places.has(name)).map((name) => hullOf(cornersOf(name)));
}

export function along(a: Point, b: Point, share: number, sidePx = 0): Point {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const side = sidePx && sidePx / (Math.hypot(dx, dy) || 1);
  return { x: a.x + dx * share - dy * side, y: a.y + dy * share + dx * side };
}

/** The members on each side of the line through two points, the smaller side first. */
export function sidesOf({ places }: Layout, a: Point, b: Point): [string[], string[]] {
  const sides: [string[], string[]] = [[], []];
  for (const [name, { x, y }] of places)
    sides[(b.x - a.x) * (y - a.y) > (b.y - a.y) * (x - a.x) ? 0 : 1].push(name);
  return sides.sort((one, other) => one.length - other.length);
}
