import type { Groups, Place, Point, Room } from './layout.ts';
import type { Style } from './styles.ts';
import { spread } from './tiers.ts';

const RING_SAMPLES = 720;
const MOST_ON_RING = 150;
/** A name such as r120 fits a cell of this width. */
const NARROWEST_TILE_EM = 3.1;

/** Cluster nodes round an ellipse, shard by shard, so that gossip has the middle. Clients stand there too. */
export function ring({ clients, shards }: Groups, room: Room, style: Style): Map<string, Place> | undefined {
  const names = shards.flat();
  if (names.length === 0 || names.length > MOST_ON_RING || room.height <= 0 || room.width <= 0)
    return undefined;
  const [width, height] = [style.sizes.server.width * room.em, style.sizes.server.height * room.em];
  const [pitchX, pitchY] = [width + style.gap * room.em, height + style.gap * room.em];
  const middle = { x: room.left + room.width / 2, y: room.top + room.height / 2 };
  const radiusY = (room.height - pitchY) / 2;
  const radiusX = Math.min((room.width - pitchX) / 2, radiusY * 2.3);
  const outline = Array.from({ length: RING_SAMPLES + 1 }, (_, index) => {
    const angle = (index / RING_SAMPLES) * 2 * Math.PI;
    return { x: middle.x + radiusX * Math.sin(angle), y: middle.y - radiusY * Math.cos(angle) };
  });
  // Distance along it counts in cards, as they are wider than they are tall.
  const cardsBetween = (a: Point, b: Point): number =>
    Math.max(Math.abs(b.x - a.x) / pitchX, Math.abs(b.y - a.y) / pitchY);
  const distances = [0];
  for (let index = 1; index <= RING_SAMPLES; index++)
    distances.push(distances[index - 1] + cardsBetween(outline[index - 1], outline[index]));
  const points = [
    ...names.map((_, index) => {
      const share = ((index - (shards[0].length - 1) / 2) / names.length + 1) % 1;
      return outline[distances.findIndex((distance) => distance >= share * distances[RING_SAMPLES])];
    }),
    ...clients.map((_, index) => ({ x: spread(index, clients.length, middle.x, pitchX), y: middle.y })),
  ];
  if (points.some((a, index) => points.slice(index + 1).some((b) => cardsBetween(a, b) < 0.98)))
    return undefined;
  const card = { width, height, wordsWidth: 0, density: style.density, scale: 1 };
  return new Map([...names, ...clients].map((name, index) => [name, { ...card, ...points[index] }]));
}

/** Shard by shard in reading order, as large as will fit. */
export function grid({ sentinels, clients, shards }: Groups, room: Room): Map<string, Place> {
  const { width, height, em } = room;
  const blocks = [clients, sentinels, ...shards].filter((names) => names.length > 0);
  for (let cellWidth = Math.round(6 * em); ; cellWidth -= 2) {
    const isTile = cellWidth >= NARROWEST_TILE_EM * em;
    const cellHeight = isTile ? Math.max(2.1 * em, cellWidth * 0.55) : cellWidth;
    const columns = Math.max(1, Math.floor(width / cellWidth));
    const cells: [string, number][] = [];
    let next = 0;
    for (const names of blocks) {
      const wouldSplit = (next % columns) + names.length > columns && names.length <= columns;
      if (wouldSplit || names === shards[0]) next = Math.ceil(next / columns) * columns;
      for (const name of names) cells.push([name, next++]);
    }
    const rows = Math.ceil(next / columns);
    if (rows * cellHeight > height && cellWidth > 6) continue;
    const used = Math.max(...cells.map(([, cell]) => cell % columns)) + 1;
    const placeOf = (cell: number): Place => ({
      x: spread(cell % columns, used, room.left + width / 2, Math.min(cellWidth * 1.1, width / used)),
      y: spread(
        Math.floor(cell / columns),
        rows,
        room.top + height / 2,
        Math.min(cellHeight * 1.5, height / rows),
      ),
      width: isTile ? cellWidth * 0.88 : cellWidth - 2,
      height: isTile ? cellHeight * 0.8 : cellHeight - 2,
      wordsWidth: 0,
      density: isTile ? 'tile' : 'dot',
      scale: 1,
    });
    return new Map(cells.map(([name, cell]) => [name, placeOf(cell)]));
  }
}
