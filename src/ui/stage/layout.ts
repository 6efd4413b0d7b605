import { group, sort } from 'd3';
import type { Size } from '../common/use-size.ts';

/** What fixes a member's place. A failover changes none of it, so it moves nobody. */
export interface Occupant {
  name: string;
  kind: 'server' | 'sentinel' | 'client';
  /** A server with none, such as a database, stands after the shards. */
  shard: number | undefined;
  beganAsReplica: boolean;
}

export interface Point {
  x: number;
  y: number;
}

/** `full` shows figures and a status; `compact` a role and a status; `tile` a name; `dot` only colour. */
export type Density = 'full' | 'compact' | 'tile' | 'dot';

export interface Layout {
  density: Density;
  /** Of a server. */
  card: Size;
  /** Of the stage. */
  height: number;
  centres: Map<string, Point>;
  /** Sentinels, which are as wide as they are tall. */
  round: ReadonlySet<string>;
}

interface Style extends Size {
  density: Density;
  /** With the room that its status needs beside and below it. */
  footprint: Size;
}

const STYLES: Style[] = [
  { density: 'full', width: 176, height: 84, footprint: { width: 230, height: 156 } },
  { density: 'full', width: 156, height: 68, footprint: { width: 170, height: 104 } },
  { density: 'compact', width: 92, height: 52, footprint: { width: 126, height: 84 } },
  { density: 'tile', width: 48, height: 28, footprint: { width: 54, height: 34 } },
];
/** Its status is in smaller type. */
const NARROW_COMPACT: Style = {
  density: 'compact',
  width: 84,
  height: 50,
  footprint: { width: 104, height: 80 },
};
const MARGIN_PX = 10;
/** A sentinel's vote pips stand above it. */
const HEADROOM_PX = 16;
/** The hint about dragging has the bottom of the stage. Larger cards leave room there for their status. */
const HINT_PX = 14;
const NARROW_PX = 560;

interface Groups {
  sentinels: string[];
  clients: string[];
  /** The servers of each shard, with those that began as replicas last. */
  shards: string[][];
}

interface Attempt {
  style: Style;
  arrange: (groups: Groups, box: Box) => Map<string, Point>;
}

/** The roomiest arrangement in which nothing overlaps. */
export function layOut(occupants: readonly Occupant[], isCluster: boolean, size: Size): Layout {
  const groups = groupsOf(occupants);
  const isNarrow = size.width < NARROW_PX;
  // Tiers read best while there is room for words; a larger cluster shows its gossip better as a ring.
  const styles = isNarrow ? STYLES.with(2, NARROW_COMPACT) : STYLES;
  const ringStyles = isCluster ? styles.slice(2) : [];
  const inTiers = (style: Style, clientsAt: ClientPlace = 'above'): Attempt => ({
    style,
    arrange: (who, box) => tiers(who, box, style, clientsAt),
  });
  // Sentinels take a row of their own, which may leave no room for a row of clients.
  const besideSentinels: ClientPlace[] = isNarrow ? ['above', 'flanking'] : ['flanking', 'above', 'left'];
  const clientPlaces: ClientPlace[] = groups.sentinels.length > 0 ? besideSentinels : ['above'];
  const attempts: Attempt[] = [
    ...styles.slice(0, 3).flatMap((style) => clientPlaces.map((place) => inTiers(style, place))),
    ...ringStyles.map((style): Attempt => ({ style, arrange: (who, box) => ring(who, box, style) })),
    inTiers(STYLES[3]),
  ];
  for (const { style, arrange } of attempts) {
    const place = (clients: string[]): Map<string, Point> =>
      arrange({ ...groups, clients }, boxOf(size, style));
    // Room is kept for a second client, so that a hot key moves no server.
    const roomiest = place(groups.clients.length === 1 ? [...groups.clients, '(next)'] : groups.clients);
    if (overlaps([...roomiest.values()], style.footprint)) continue;
    const { density, width, height } = style;
    const centres = place(groups.clients);
    return {
      density,
      card: { width, height },
      height: size.height,
      centres: new Map(occupants.map(({ name }) => [name, centres.get(name) as Point])),
      round: new Set(groups.sentinels),
    };
  }
  return { ...grid(groups, { ...size, height: size.height - HINT_PX }), height: size.height };
}

function groupsOf(occupants: readonly Occupant[]): Groups {
  const namesOf = (kind: Occupant['kind']): string[] =>
    occupants.filter((occupant) => occupant.kind === kind).map(({ name }) => name);
  const servers = occupants.filter(({ kind }) => kind === 'server');
  const shards = group(
    sort(
      servers,
      ({ shard }) => shard ?? Infinity,
      ({ beganAsReplica }) => beganAsReplica,
    ),
    ({ name, shard }) => shard ?? name,
  );
  return {
    sentinels: namesOf('sentinel'),
    clients: namesOf('client'),
    shards: [...shards.values()].map((shard) => shard.map(({ name }) => name)),
  };
}

/** Where centres may lie. */
interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

function boxOf({ width, height }: Size, style: Style): Box {
  const side = style.footprint.width / 2 + MARGIN_PX;
  const statusPx = style.density === 'tile' ? HINT_PX : 30;
  const top = style.height / 2 + MARGIN_PX + (style.density === 'tile' ? 0 : HEADROOM_PX);
  return { left: side, right: width - side, top, bottom: height - style.height / 2 - statusPx - MARGIN_PX };
}

/** Evenly between two ends, but no further apart than `widest`. */
function spread(index: number, count: number, from: number, to: number, widest: number): number {
  const step = count > 1 ? Math.min(widest, (to - from) / (count - 1)) : 0;
  return (from + to) / 2 + (index - (count - 1) / 2) * step;
}

/** In a row of their own, to either side of the masters, or in a column. */
type ClientPlace = 'above' | 'flanking' | 'left';

/**
 * From the top: clients, masters, replicas, sentinels. So a straight line can part a master and
 * its clients from everything that would replace it.
 */
function tiers(
  { sentinels, clients, shards }: Groups,
  box: Box,
  { footprint }: Style,
  clientsAt: ClientPlace,
): Map<string, Point> {
  const centres = new Map<string, Point>();
  const hasSideColumn = clients.length > 0 && clientsAt === 'left';
  const left = box.left + (hasSideColumn ? footprint.width : 0);
  const perRow = Math.max(1, Math.floor((box.right - left) / footprint.width) + 1);
  const wrapped = (names: string[]): string[][] => {
    const rowCount = Math.ceil(names.length / perRow);
    const each = Math.ceil(names.length / rowCount);
    return Array.from({ length: rowCount }, (_, row) => names.slice(row * each, (row + 1) * each));
  };
  const masters = shards.map(([master]) => master);
  const depth = Math.max(...shards.map((shard) => shard.length));
  // One shard fans out below its master; several stand in columns.
  const replicaRows =
    shards.length === 1
      ? wrapped(shards[0].slice(1))
      : Array.from({ length: depth - 1 }, (_, row) => shards.map((shard) => shard[row + 1]));
  const serverRows = depth === 1 ? wrapped(masters) : [masters, ...replicaRows];
  const [topRow, ...lowerRows] = serverRows;
  // With as many places on the right as on the left, the masters stay in the middle.
  const flanks = Array.from({ length: Math.ceil(clients.length / 2) }, (_, index) => 2 * index);
  const upperRows = {
    above: [...wrapped(clients), topRow],
    flanking: [
      [
        ...flanks.map((at) => clients[at]).reverse(),
        ...(topRow ?? []),
        ...flanks.map((at) => clients[at + 1]),
      ],
    ],
    left: [topRow],
  }[clientsAt];
  const rows = [...upperRows, ...lowerRows, ...wrapped(sentinels)].filter(Boolean);
  rows.forEach((names, row) => {
    const y = spread(row, rows.length, box.top, box.bottom, footprint.height * 1.9);
    const isReplicaPair = shards.length === 1 && names.length === 2 && serverRows.includes(names);
    const isFlanked = row === 0 && clientsAt === 'flanking';
    const widest = footprint.width * (isReplicaPair ? 2.7 : isFlanked ? 1.9 : 1.55);
    names.forEach(
      (name, index) =>
        name && centres.set(name, { x: spread(index, names.length, left, box.right, widest), y }),
    );
  });
  if (!hasSideColumn) return centres;
  const leftmost = Math.min(...[...centres.values()].map(({ x }) => x));
  const x = Math.max(box.left, leftmost - footprint.width * 1.6);
  const step = Math.min(footprint.height * 1.1, (box.bottom - box.top) / Math.max(1, clients.length - 1));
  clients.forEach((name, index) => centres.set(name, { x, y: box.top + index * step }));
  return centres;
}

const RING_SAMPLES = 720;

/** Cluster nodes round an ellipse, shard by shard, so that gossip has the middle; clients stand there too. */
function ring({ clients, shards }: Groups, box: Box, { footprint }: Style): Map<string, Point> {
  const middle = { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
  const radiusY = (box.bottom - box.top) / 2;
  const radiusX = Math.min((box.right - box.left) / 2, radiusY * 2.3);
  const outline = Array.from({ length: RING_SAMPLES + 1 }, (_, index) => {
    const angle = (index / RING_SAMPLES) * 2 * Math.PI;
    return { x: middle.x + radiusX * Math.sin(angle), y: middle.y - radiusY * Math.cos(angle) };
  });
  // Distance along it counts in footprints, as cards are wider than they are tall.
  const distances = [0];
  for (let index = 1; index <= RING_SAMPLES; index++) {
    const [a, b] = [outline[index - 1], outline[index]];
    distances.push(
      distances[index - 1] +
        Math.max(Math.abs(b.x - a.x) / footprint.width, Math.abs(b.y - a.y) / footprint.height),
    );
  }
  const names = shards.flat();
  const centres = new Map<string, Point>();
  names.forEach((name, index) => {
    const share = ((index - (shards[0].length - 1) / 2) / names.length + 1) % 1;
    centres.set(
      name,
      outline[distances.findIndex((distance) => distance >= share * distances[RING_SAMPLES])],
    );
  });
  clients.forEach((name, index) => {
    centres.set(name, {
      x: spread(index, clients.length, box.left, box.right, footprint.width),
      y: middle.y,
    });
  });
  return centres;
}

/** Shard by shard in reading order, as large as will fit. */
function grid({ sentinels, clients, shards }: Groups, { width, height }: Size): Layout {
  const blocks = [clients, sentinels, ...shards].filter((names) => names.length > 0);
  for (let cellWidth = 110; ; cellWidth -= 2) {
    const isTile = cellWidth >= 42;
    const cellHeight = isTile ? Math.max(30, cellWidth * 0.6) : cellWidth;
    const columns = Math.max(1, Math.floor((width - 2 * MARGIN_PX) / cellWidth));
    const cells: [string, number][] = [];
    let next = 0;
    for (const names of blocks) {
      const wouldSplit = (next % columns) + names.length > columns && names.length <= columns;
      if (wouldSplit || names === shards[0]) next = Math.ceil(next / columns) * columns;
      for (const name of names) cells.push([name, next++]);
    }
    const rows = Math.ceil(next / columns);
    if (rows * cellHeight > height - 2 * MARGIN_PX && cellWidth > 6) continue;
    const used = Math.max(...cells.map(([, cell]) => cell % columns)) + 1;
    const centreOf = (cell: number): Point => ({
      x: spread(
        cell % columns,
        used,
        MARGIN_PX + cellWidth / 2,
        width - MARGIN_PX - cellWidth / 2,
        cellWidth * 1.1,
      ),
      y: spread(
        Math.floor(cell / columns),
        rows,
        MARGIN_PX + cellHeight / 2,
        height - MARGIN_PX - cellHeight / 2,
        cellHeight * 1.5,
      ),
    });
    return {
      height,
      round: new Set(),
      density: isTile ? 'tile' : 'dot',
      card: {
        width: isTile ? cellWidth * 0.88 : cellWidth - 2,
        height: isTile ? cellHeight * 0.8 : cellHeight - 2,
      },
      centres: new Map(cells.map(([name, cell]) => [name, centreOf(cell)])),
    };
  }
}

const MOST_PLACED_FREELY = 150;

function overlaps(points: readonly Point[], { width, height }: Size): boolean {
  if (points.length > MOST_PLACED_FREELY) return true;
  const clash = (a: Point, b: Point): boolean =>
    Math.abs(a.x - b.x) < width - 1 && Math.abs(a.y - b.y) < height - 1;
  return points.some((a, index) => points.slice(index + 1).some((b) => clash(a, b)));
}
