import { groups, sum } from 'd3';
import type { ReactElement } from 'react';
import { type Arc, nameIn, nameOfNode, NOBODY, ownerAt, type Placement } from '../../sharding/placement.ts';
import { SLOT_COUNT } from '../../sharding/slots.ts';
import { useText } from '../text/text.ts';
import { KeyChips, KeyDots, Pin, travelFrom } from './key-marks.tsx';
import {
  CHIP,
  coloursOfNode,
  hasNamedKeys,
  packDots,
  placesWithin,
  type Scene,
  type Spot,
  stateOfNode,
} from './scene.ts';
import { SHARDING_TEXT, type ShardingText } from './text.ts';

/** One range of slots or, where there is no room for that, all of a node's. */
interface Row {
  owner: number;
  arcs: Arc[];
  top: number;
}

interface Table {
  rows: Row[];
  rowPx: number;
  rowOf: (position: number) => number;
}

/** In em. */
const ROW = { least: 1.95, most: 3.7, ofTwoLines: 3.3, ofText: 1.3 };
const COLUMN = { node: 2.8, range: 8.3, note: 4.3, chip: CHIP.width + 0.12 };
const NODE_GAP = 0.45;

function tableOf({ arcs }: Placement, before: Placement, { height, em }: Scene['box']): Table {
  // A range is cut where it came from two nodes, so that each part can say where it was.
  const pieces = arcs.flatMap((arc) =>
    before.arcs
      .filter(({ from, to }) => from < arc.to && to > arc.from)
      .map(({ from, to }) => ({ ...arc, from: Math.max(from, arc.from), to: Math.min(to, arc.to) })),
  );
  const byOwner = groups(pieces, ({ owner }) => owner).sort(([a], [b]) => a - b);
  const gapPx = Math.min(NODE_GAP * em, (0.1 * height) / byOwner.length);
  const roomPx = height - gapPx * (byOwner.length - 1);
  const isByRange = roomPx / pieces.length >= ROW.least * em;
  const rowPx = Math.min(ROW.most * em, roomPx / (isByRange ? pieces.length : byOwner.length));
  const firstTop = (roomPx - rowPx * (isByRange ? pieces.length : byOwner.length)) / 2;
  const rows = byOwner
    .flatMap(([owner, owned], group) =>
      (isByRange ? owned.map((arc) => [arc]) : [owned]).map((each) => ({ owner, arcs: each, group })),
    )
    .map(({ group, ...row }, index) => ({ ...row, top: firstTop + index * rowPx + group * gapPx }));
  const lookUp = rows
    .flatMap((row, index) => row.arcs.map((arc) => ({ ...arc, owner: index })))
    .sort((a, b) => a.from - b.from);
  return { rows, rowPx, rowOf: (position) => ownerAt(lookUp, position) };
}

function rangeOf({ arcs }: Row, text: ShardingText): string {
  if (arcs.length > 1) return text.slotCount(sum(arcs, ({ from, to }) => to - from) * SLOT_COUNT);
  return `${arcs[0].from * SLOT_COUNT}–${arcs[0].to * SLOT_COUNT - 1}`;
}

/** Hash slots: the table of who owns which range. A range that moves takes its keys along. */
export function SlotTable({ scene }: { scene: Scene }): ReactElement {
  const text = useText(SHARDING_TEXT);
  const { box, before, from, stage, positions, route } = scene;
  const { width, em } = box;
  const { placement } = stage;
  const table = tableOf(placement, before, box);
  const { rows, rowPx } = table;
  const hasText = rowPx >= ROW.ofText * em;
  const wasOf = ({ arcs, owner }: Row): number =>
    arcs.length === 1 ? ownerAt(before.arcs, arcs[0].from) : owner;
  const noteOf = (row: Row): string | undefined => {
    if (row.owner === NOBODY) return text.states.unserved;
    if (nameIn(before, row.owner) !== nameIn(placement, row.owner)) return text.was(nameOfNode(row.owner));
    return [row.owner, NOBODY].includes(wasOf(row)) ? undefined : text.from(nameIn(before, wasOf(row)));
  };

  const places = placesWithin((key) => table.rowOf(positions[key]), stage);
  const keyCounts = rows.map(() => 0);
  for (const position of positions) keyCounts[table.rowOf(position)]++;
  const fits = (row: number, otherEm: number): boolean =>
    (COLUMN.node + keyCounts[row] * COLUMN.chip + otherEm) * em <= width;
  const allFit = (otherEm: number): boolean =>
    hasNamedKeys(scene) && rowPx >= ROW.least * em && rows.every((_, row) => fits(row, otherEm));
  // Where room is short, the keys' names are the last to go: first a row's note, and then its range.
  const isOnOneLine = allFit(COLUMN.range + 0.2);
  const isOnTwoLines = !isOnOneLine && rowPx >= ROW.ofTwoLines * em;
  const isNamed = allFit(0.6);
  const hasRanges = hasText && (isOnOneLine || isOnTwoLines || !isNamed);
  const rangeEm = hasRanges && !isOnTwoLines ? COLUMN.range : 0.4;
  const left = (hasText ? COLUMN.node : 0.8) * em;
  const keysLeft = left + rangeEm * em;
  const keysTop = isOnTwoLines ? 1.45 * em : 0;
  const notePx = hasText && !isOnTwoLines && rows.some(noteOf) ? COLUMN.note * em : 0.3 * em;
  const { perRow, pitch } = packDots(
    Math.max(1, ...keyCounts),
    (rowPx - keysTop) * 0.74,
    Math.max(em, width - keysLeft - notePx),
    0.9 * em,
  );
  // A range that moves sets off from the row of its old owner or, if that node is gone, from the top.
  const startOf = (row: Row, was: number): number =>
    was === row.owner || row.owner === NOBODY ? row.top : (rows.find(({ owner }) => owner === was)?.top ?? 0);
  const spotsAt = (topOf: (row: Row, key: number) => number): (Spot | undefined)[] =>
    places.map((place, key) => {
      const row = rows[table.rowOf(positions[key])] as Row | undefined;
      if (!row) return undefined;
      const middle = topOf(row, key) + (keysTop + rowPx) / 2 - (isOnTwoLines ? 0.1 * em : 0);
      return isNamed
        ? { x: keysLeft + (place + 0.5) * COLUMN.chip * em, y: middle }
        : {
            x: keysLeft + (Math.floor(place / perRow) + 0.5) * pitch,
            y: middle + ((place % perRow) - (perRow - 1) / 2) * pitch,
          };
    });
  const journeys = {
    from: spotsAt((row, key) => startOf(row, from.owners[key])),
    to: spotsAt(({ top }) => top),
  };
  const routedRow = route && table.rowOf(route.place / SLOT_COUNT);
  const inset = Math.min(1.5, rowPx / 8);
  const textY = isOnTwoLines ? 0.9 * em : rowPx / 2;
  return (
    <>
      <svg role="img" aria-label={text.pictures.slots} data-dense={!hasText}>
        {groups(rows, ({ owner }) => owner).map(([id, owned]) => {
          const heightPx = owned.length * rowPx;
          const state = id === NOBODY ? undefined : stateOfNode(scene, id);
          const hasState = state !== undefined && heightPx >= 3 * em;
          return (
            <g
              key={id}
              className="slot-owner"
              style={coloursOfNode(scene, id)}
              transform={`translate(0 ${owned[0].top})`}
            >
              <rect
                y={inset}
                width={left - 0.2 * em}
                height={heightPx - 2 * inset}
                rx={Math.min(0.45 * em, rowPx / 4)}
              />
              {heightPx >= ROW.ofText * em && hasText && (
                <text
                  className="node-name"
                  x={left / 2 - 0.1 * em}
                  y={heightPx / 2 - (hasState ? 0.6 * em : 0)}
                >
                  {id === NOBODY ? '×' : nameIn(placement, id)}
                </text>
              )}
              {hasState && hasText && (
                <text x={left / 2 - 0.1 * em} y={heightPx / 2 + 0.65 * em}>
                  {text.states[state]}
                </text>
              )}
            </g>
          );
        })}
        {rows.map((row, index) => {
          const note = noteOf(row);
          return (
            <g key={row.arcs[0].from} transform={`translate(0 ${row.top})`}>
              <g
                className="slot-row travels"
                data-tone={note && (row.owner === NOBODY ? 'fault' : 'recovery')}
                style={travelFrom(0, startOf(row, wasOf(row)) - row.top)}
              >
                <rect
                  data-routed={routedRow === index}
                  x={left}
                  y={inset}
                  width={width - left - 2}
                  height={rowPx - 2 * inset}
                  rx={Math.min(0.45 * em, rowPx / 4)}
                />
                {hasRanges && (
                  <text className="slot-range" x={left + 0.5 * em} y={textY}>
                    {rangeOf(row, text)}
                  </text>
                )}
                {hasText && note && (!isNamed || isOnTwoLines || fits(index, rangeEm + COLUMN.note)) && (
                  <text className="slot-note" x={width - 0.5 * em} y={textY}>
                    {note}
                  </text>
                )}
                {routedRow === index && <Pin x={left - 0.1 * em} y={rowPx / 2} em={em} />}
              </g>
            </g>
          );
        })}
        {isNamed && <KeyChips scene={scene} {...journeys} />}
      </svg>
      {!isNamed && <KeyDots scene={scene} {...journeys} dotPx={pitch > 2.5 ? pitch * 0.8 : pitch} />}
    </>
  );
}
