import { group, max, range, sum } from 'd3';
import { grid } from './crowd-layouts.ts';
import { groupsOf, type Needs, type Occupant, type Place, type Room, type ZoneBox } from './layout.ts';
import { leastPitchOf, wordsWidthOf, statusRoom, type Style, stylesFor } from './styles.ts';
import { inEvenRows, spread } from './tiers.ts';

export interface ZonedPlaces {
  places: Map<string, Place>;
  zones: ZoneBox[];
}

/** The members of one zone, or those of none, in rows. A row may be empty, to keep neighbours level. */
interface Block {
  zone: string | undefined;
  rows: Occupant[][];
}

/** Blocks that stand side by side. */
type Band = Block[];

const TITLE_EM = 1.7;
const BOX_GAP_EM = 0.6;
const BOX_PADDING_EM = 0.3;
const ROW_GAP_EM = { least: 0.4, most: 3.5 };
const WIDEST_PITCH_EM = 16;

/** Each zone in a box of its own, side by side or, on a narrow stage, one above another. Members of no zone stand above. */
export function placeInZones(occupants: readonly Occupant[], room: Room, needs: Needs): ZonedPlaces {
  const byZone = group(occupants, ({ zone }) => zone);
  const loose = byZone.get(undefined) ?? [];
  const zones = [...byZone].filter(([zone]) => zone !== undefined);
  const { worded, tile } = stylesFor(needs);
  for (const style of [...worded, tile]) {
    const widthEm = room.width / (room.em * style.scale);
    const rowsOf = (members: Occupant[], across: number): Occupant[][] =>
      wrapped(members, widthEm / across - 2 * BOX_PADDING_EM - (across > 1 ? BOX_GAP_EM : 0), style);
    const top: Band[] = loose.length > 0 ? [[{ zone: undefined, rows: rowsOf(loose, 1) }]] : [];
    const inTiers = (tierOf: (occupant: Occupant) => number): Band => {
      const tiers = range(4).map((tier) =>
        zones.map(([, members]) =>
          rowsOf(
            members.filter((each) => tierOf(each) === tier),
            zones.length,
          ),
        ),
      );
      const level = (tier: Occupant[][][], index: number): Occupant[][] =>
        range(max(tier, ({ length }) => length) ?? 0).map((row) => tier[index][row] ?? []);
      return zones.map(([zone], index) => ({ zone, rows: tiers.flatMap((tier) => level(tier, index)) }));
    };
    const arrangements: Band[][] = [
      [inTiers((each) => (each.beganAsReplica ? 2 : tierOfKind(each)))],
      [inTiers(tierOfKind)],
      [inTiers(() => 0)],
      zones.map(([zone, members]) => [{ zone, rows: rowsOf(members, 1) }]),
    ];
    for (const bands of arrangements) {
      const placed = placeBands([...top, ...bands], room, style);
      if (placed) return placed;
    }
  }
  return inGrids([...byZone], room);
}

function tierOfKind({ kind }: Occupant): number {
  return { client: 0, server: 1, sentinel: 3 }[kind];
}

function leastPitch(row: Occupant[], style: Style): number {
  return max(row, ({ kind }) => leastPitchOf(kind, style)) ?? 0;
}

function wrapped(members: Occupant[], widthEm: number, style: Style): Occupant[][] {
  return inEvenRows(members, widthEm / leastPitch(members, style));
}

/** Undefined if they do not fit. */
function placeBands(bands: Band[], room: Room, style: Style): ZonedPlaces | undefined {
  const { density, scale, sizes, tagRoom } = style;
  const em = room.em * scale;
  const widthOf = ({ length }: Band): number => (room.width / em - (length - 1) * BOX_GAP_EM) / length;
  const pitchOf = (row: Occupant[], band: Band): number =>
    Math.min(WIDEST_PITCH_EM, (widthOf(band) - 2 * BOX_PADDING_EM) / row.length);
  if (
    bands.some((band) =>
      band.some(({ rows }) => rows.some((row) => pitchOf(row, band) < leastPitch(row, style))),
    )
  )
    return undefined;

  const lines = bands.map((band) =>
    band[0].rows.map((_, index) => {
      const rows = band.map(({ rows }) => rows[index]);
      const cardEm = max(rows.flat(), ({ kind }) => sizes[kind].height) ?? 0;
      const belowEm = density === 'tile' ? 0.3 : (max(rows, (row) => statusRoom(pitchOf(row, band))) ?? 0);
      return { cardEm, heightEm: tagRoom + cardEm + belowEm };
    }),
  );
  const titleOf = ([{ zone }]: Band): number => (zone === undefined ? 0 : TITLE_EM);
  const spareEm =
    room.height / em -
    BOX_PADDING_EM / 2 -
    sum(lines.flat(), ({ heightEm }) => heightEm) -
    sum(bands, titleOf);
  const gapCount = lines.flat().length - 1;
  const gapEm = Math.min(ROW_GAP_EM.most, spareEm / Math.max(1, gapCount));
  // Enlarged cards are worth having only where they leave much more room between the rows.
  if (gapEm < ROW_GAP_EM.least * scale ** 8) return undefined;

  const placed: ZonedPlaces = { places: new Map(), zones: [] };
  let topEm = (spareEm - gapEm * gapCount) / 2;
  bands.forEach((band, bandIndex) => {
    const rowTop = (row: number): number =>
      topEm + titleOf(band) + sum(lines[bandIndex].slice(0, row), ({ heightEm }) => heightEm + gapEm);
    const nextTopEm = rowTop(lines[bandIndex].length);
    band.forEach(({ zone, rows }, index) => {
      const [leftEm, widthEm] = [index * (widthOf(band) + BOX_GAP_EM), widthOf(band)];
      const box = { left: room.left + leftEm * em, top: room.top + topEm * em, width: widthEm * em };
      if (zone !== undefined)
        placed.zones.push({ zone, ...box, height: (nextTopEm - gapEm - topEm + BOX_PADDING_EM / 2) * em });
      rows.forEach((row, rowIndex) =>
        row.forEach(({ name, kind }, column) =>
          placed.places.set(name, {
            x: spread(column, row.length, box.left + box.width / 2, pitchOf(row, band) * em),
            y: room.top + (rowTop(rowIndex) + tagRoom + lines[bandIndex][rowIndex].cardEm / 2) * em,
            width: sizes[kind].width * em,
            height: sizes[kind].height * em,
            wordsWidth: wordsWidthOf(pitchOf(row, band)) * em,
            density,
            scale,
          }),
        ),
      );
    });
    topEm = nextTopEm;
  });
  return placed;
}

/** A crowd: one strip for each zone, as tall as its share of the members. */
function inGrids(zones: [string | undefined, Occupant[]][], room: Room): ZonedPlaces {
  const placed: ZonedPlaces = { places: new Map(), zones: [] };
  const [titlePx, gapPx] = [TITLE_EM * room.em, BOX_PADDING_EM * room.em];
  const pxEach = (room.height - zones.length * (titlePx + gapPx)) / sum(zones, ([, { length }]) => length);
  let { top } = room;
  for (const [zone, members] of zones) {
    const height = titlePx + Math.max(0, pxEach) * members.length;
    const inside = {
      ...room,
      left: room.left + gapPx,
      width: room.width - 2 * gapPx,
      ...(zone === undefined ? { top, height } : { top: top + titlePx - gapPx, height: height - titlePx }),
    };
    for (const [name, place] of grid(groupsOf(members), inside)) placed.places.set(name, place);
    if (zone !== undefined) placed.zones.push({ zone, left: room.left, top, width: room.width, height });
    top += height + gapPx;
  }
  return placed;
}
