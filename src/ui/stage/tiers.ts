import { max, range, sum } from 'd3';
import type { Groups, Occupant, Place, Room } from './layout.ts';
import { leastPitchOf, wordsWidthOf, statusRoom, type Style } from './styles.ts';

/** In a row of their own, to either side of the masters, or in a column. */
export type ClientPlace = 'above' | 'flanking' | 'left';

/** An undefined name leaves its place in the row empty. */
interface Row {
  kind: Occupant['kind'];
  names: (string | undefined)[];
}

/** Between rows, beside the room for statuses, so that a line and its label can be seen. */
const ROW_GAP_EM = { least: 0.7, most: 5 };
const WIDEST_PITCH_EM = 19;

/** As few rows as will hold them, each about as long as the others. */
export function inEvenRows<T>(items: readonly T[], mostInRow: number): T[][] {
  const rowCount = Math.ceil(items.length / Math.max(1, Math.floor(mostInRow) || 1));
  const each = Math.ceil(items.length / rowCount);
  return range(rowCount).map((row) => items.slice(row * each, (row + 1) * each));
}

/** The position of one of `count` things that stand `step` apart, centred on `middle`. */
export function spread(index: number, count: number, middle: number, step: number): number {
  return middle + (index - (count - 1) / 2) * step;
}

/**
 * From the top: clients, masters, replicas, sentinels. So a straight line can part a master and
 * its clients from everything that would replace it. Undefined if they do not fit.
 */
export function tiers(
  { sentinels, clients, shards }: Groups,
  room: Room,
  style: Style,
  clientsAt: ClientPlace,
): Map<string, Place> | undefined {
  const { density, scale, sizes, gap, tagRoom } = style;
  const em = room.em * scale;
  const isTile = density === 'tile';
  const leastPitch = (kind: Row['kind']): number => leastPitchOf(kind, style);
  const columnEm = clientsAt === 'left' && clients.length > 0 ? leastPitch('client') + 2.5 : 0;
  const [widthEm, heightEm] = [room.width / em - columnEm, room.height / em];
  const wrapped = (kind: Row['kind'], all: string[]): Row[] =>
    inEvenRows(all, widthEm / leastPitch(kind)).map((names) => ({ kind, names }));
  const depth = max(shards, (shard) => shard.length) ?? 0;
  const inColumns = (row: number): Row => ({ kind: 'server', names: shards.map((shard) => shard.at(row)) });
  // One shard fans out below its master; several stand in columns.
  const serverRows =
    depth === 1
      ? wrapped('server', shards.flat())
      : shards.length === 1
        ? [inColumns(0), ...wrapped('server', shards[0].slice(1))]
        : range(depth).map(inColumns);
  // With as many places on the right as on the left, the masters stay in the middle.
  const flanks = range(0, clients.length, 2);
  const isFlanked = clientsAt === 'flanking' && clients.length > 0 && serverRows.length > 0;
  if (isFlanked)
    serverRows[0].names = [
      ...flanks.map((at) => clients[at]).reverse(),
      ...serverRows[0].names,
      ...flanks.map((at) => clients.at(at + 1)),
    ];
  const hasClientRow = !isFlanked && columnEm === 0;
  const rows = [
    ...(hasClientRow ? wrapped('client', clients) : []),
    ...serverRows,
    ...wrapped('sentinel', sentinels),
  ];

  const pitches = rows.map(({ kind, names }) => {
    const isReplicaPair = kind === 'server' && shards.length === 1 && names.length === 2;
    return Math.min(widthEm / names.length, WIDEST_PITCH_EM * (isReplicaPair ? 1.25 : 1));
  });
  const roomBelow = (pitch: number): number => (isTile ? 0 : statusRoom(pitch));
  const heights = rows.map(({ kind }, row) => tagRoom + sizes[kind].height + roomBelow(pitches[row]));
  const rowGap = Math.min(ROW_GAP_EM.most, (heightEm - sum(heights)) / Math.max(1, rows.length - 1));
  const clientHeight = tagRoom + sizes.client.height + roomBelow(0) + gap;
  // Replicas in single file would look like a chain.
  const isFile = shards.length === 1 && depth > 2 && serverRows[1].names.length === 1;
  const isTight =
    isFile ||
    rows.some(({ kind }, row) => pitches[row] < leastPitch(kind)) ||
    // Enlarged cards are worth having only where they leave much more room between the rows.
    rowGap < ROW_GAP_EM.least * scale ** 4 ||
    (columnEm > 0 && clients.length * clientHeight > heightEm);
  if (isTight) return undefined;

  const places = new Map<string, Place>();
  const put = (name: string, kind: Row['kind'], xEm: number, yEm: number, pitch: number): unknown =>
    places.set(name, {
      x: room.left + xEm * em,
      y: room.top + yEm * em,
      width: sizes[kind].width * em,
      height: sizes[kind].height * em,
      wordsWidth: wordsWidthOf(pitch) * em,
      density,
      scale,
    });
  const firstTop = (heightEm - sum(heights) - rowGap * (rows.length - 1)) / 2;
  rows.forEach(({ kind, names }, row) => {
    const y = firstTop + sum(heights.slice(0, row)) + row * rowGap + tagRoom + sizes[kind].height / 2;
    names.forEach((name, index) => {
      const x = spread(index, names.length, columnEm + widthEm / 2, pitches[row]);
      if (name) put(name, clients.includes(name) ? 'client' : kind, x, y, pitches[row]);
    });
  });
  const columnTop = Math.min(firstTop, heightEm - clients.length * clientHeight) + tagRoom;
  for (const [index, name] of columnEm > 0 ? clients.entries() : [])
    put(
      name,
      'client',
      columnEm / 2 - 1,
      columnTop + sizes.client.height / 2 + index * clientHeight,
      columnEm - 2,
    );
  return places;
}
