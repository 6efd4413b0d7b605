import { bisectLeft, cumsum, pairs, range, sort } from 'd3';
import type { PictureBox } from '../picture/use-picture-box.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Circle extends Point {
  radius: number;
}

export interface Place extends Circle {
  /** The direction that leads away from the other nodes, where a label is least in the way. */
  outward: Point;
  isInMargin?: boolean;
}

export interface Layout extends PictureBox {
  places: ReadonlyMap<string, Place>;
  /** Of the ring or the crowd. */
  centre: Point;
  /** They stand on a ring, with room for a name in each node and a label beside it. */
  isNamed: boolean;
  /** The newcomers are at the top, and not on the left. */
  isUpright: boolean;
}

export const MOST_ON_A_RING = 12;
/** In em. */
const LARGEST_RADIUS = 2.05;
const SMALLEST_RING_RADIUS = 1.5;
export const TWO_LINE_RADIUS = 1.33;
const LABEL_HEIGHT = 2.1;
const LABEL_HALF_WIDTH = 3.4;
/** A crowd has no room for a callout among its nodes, so it keeps a strip beneath them free. */
const CALLOUT_STRIP = 3.1;

const ROW_HEIGHT = Math.sqrt(3) / 2;

/**
 * The founders stand on a ring or, if they are many, in a loose crowd. Newcomers have a margin of their own,
 * so that nobody moves when one arrives. It is on the left, or at the top of a narrow box, and the first
 * founder stands next to it.
 */
export function layOut(founders: readonly string[], newcomers: readonly string[], box: PictureBox): Layout {
  const { width, height, em } = box;
  const isUpright = width < height * 1.1;
  const nodesHeight = founders.length > MOST_ON_A_RING ? height - CALLOUT_STRIP * em : height;
  const [length, breadth] = isUpright ? [nodesHeight, width] : [width, nodesHeight];
  const newcomerRadius = Math.min(
    LARGEST_RADIUS * em,
    Math.max(SMALLEST_RING_RADIUS * em, Math.min(width, height) / 16),
  );
  const margin = isUpright ? 2 * newcomerRadius + 0.8 * em : (width < 40 * em ? 6 : 7.6) * em;
  const step = isUpright ? 2 * newcomerRadius + 0.8 * em : 2 * newcomerRadius + LABEL_HEIGHT * em;
  const pairCount = Math.max(0, Math.floor((breadth / step - 1) / 2));
  // Once the margin is full, the earliest newcomers join the founders.
  const settledCount = Math.max(0, newcomers.length - 2 * pairCount - 1);
  const members = [...founders, ...newcomers.slice(0, settledCount)];

  const area = { length: length - margin, breadth };
  const labelRoom = (isSideways: boolean): number =>
    Math.max(
      newcomerRadius + (isSideways ? 0.9 : LABEL_HEIGHT) * em,
      isSideways && width >= 40 * em ? LABEL_HALF_WIDTH * em : 0,
    );
  const isNamed = members.length <= MOST_ON_A_RING;
  const spots = isNamed
    ? ring(
        members.length,
        area.length / 2 - labelRoom(!isUpright),
        breadth / 2 - labelRoom(isUpright),
        newcomerRadius,
      )
    : crowd(members.length, area.length, breadth, em);
  const turned = ({ x, y }: Point): Point => (isUpright ? { x: -y, y: x } : { x, y });
  const placeAt = (x: number, { y, radius, outward }: Omit<Place, 'x'>): Place => ({
    ...(isUpright ? { x: breadth / 2 - y, y: x } : { x, y: breadth / 2 + y }),
    radius,
    outward: turned(outward),
  });
  const places = new Map(
    members.map((name, index) => [name, placeAt(margin + area.length / 2 + spots[index].x, spots[index])]),
  );
  newcomers.slice(settledCount).forEach((name, index) => {
    const y = Math.ceil(index / 2) * step * (index % 2 === 0 ? 1 : -1);
    const x = isUpright ? newcomerRadius + 0.6 * em : margin / 2;
    places.set(name, {
      ...placeAt(x, { y, radius: newcomerRadius, outward: { x: 0, y: 1 } }),
      isInMargin: true,
    });
  });
  const centre = placeAt(margin + area.length / 2, { y: 0, radius: 0, outward: { x: 0, y: 0 } });
  return { ...box, places, centre, isNamed, isUpright };
}

/** Evenly along an ellipse round the origin, clockwise from the left. */
function ring(count: number, halfLength: number, halfBreadth: number, radius: number): Place[] {
  const outline = range(0, 2 * Math.PI, Math.PI / 360).map((angle) => {
    const outward = { x: -Math.cos(angle), y: -Math.sin(angle) };
    return { x: outward.x * halfLength, y: outward.y * halfBreadth, outward };
  });
  const distances = cumsum(pairs([...outline, outline[0]]), ([a, b]) => Math.hypot(a.x - b.x, a.y - b.y));
  const perimeter = distances[distances.length - 1];
  // Their tallies must not touch.
  const fitting = Math.min(radius, perimeter / count / 2.9);
  return range(count).map((index) => ({
    ...outline[bisectLeft(distances, (index / count) * perimeter)],
    radius: fitting,
  }));
}

/** On a honeycomb round the origin that is shaken a little, in order of distance from the left. */
function crowd(count: number, length: number, breadth: number, em: number): Place[] {
  const spacing = Math.sqrt(Math.max(1, length * breadth) / count);
  const radius = Math.min(1.5 * em, Math.max(spacing * 0.23, Math.min(0.8 * em, spacing * 0.32)));
  const shake = spacing * 0.1;
  const [halfLength, halfBreadth] = [length, breadth].map((side) =>
    Math.max(1, side / 2 - 1.4 * radius - shake - 2),
  );
  const rowCount = Math.max(2, Math.round(Math.sqrt((count * halfBreadth) / halfLength / ROW_HEIGHT)));
  const columnCount = Math.max(2, Math.ceil(count / rowCount + 0.5));
  const cells = range(rowCount).flatMap((row) =>
    range(columnCount - (row % 2)).map((column) => ({
      x: (2 * column + (row % 2)) / (columnCount - 1) - 1,
      y: (2 * row) / (rowCount - 1) - 1,
    })),
  );
  // The cells that are left over are those in the corners.
  const taken = sort(cells, ({ x, y }) => Math.hypot(x, y)).slice(0, count);
  return sort(taken, ({ x, y }) => Math.hypot((x + 1) * halfLength, 2 * y * halfBreadth)).map(
    ({ x, y }, index) => ({
      x: x * halfLength + Math.sin(index * 12.9898) * shake,
      y: y * halfBreadth + Math.sin(index * index * 7.233) * shake,
      radius,
      outward: { x: 0, y: 1 },
    }),
  );
}
