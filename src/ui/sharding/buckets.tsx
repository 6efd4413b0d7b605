import type { ReactElement } from 'react';
import { bucketsOf, keyCountsOf, nameOfNode, NOBODY, type Placement } from '../../sharding/placement.ts';
import { useText } from '../text/text.ts';
import { KeyChips, KeyDots, Pin } from './key-marks.tsx';
import {
  CHIP,
  coloursOfNode,
  hasNamedKeys,
  nodeIdsOf,
  packDots,
  placesWithin,
  type Scene,
  type Spot,
  stateOfNode,
} from './scene.ts';
import { SHARDING_TEXT } from './text.ts';

/** In em. */
const WIDEST = 5.4;
const CHIP_ROW = { least: CHIP.height, most: CHIP.height + 0.9 };
const LEAST_ROWS = 5;

/** Modulo: a bucket for each node, with its remainder above and its name beneath. */
export function Buckets({ scene }: { scene: Scene }): ReactElement {
  const text = useText(SHARDING_TEXT);
  const { box, before, from, stage, route, comparison } = scene;
  const { width, height, em } = box;
  const { placement } = stage;
  const ids = nodeIdsOf(scene);
  const columnPx = Math.min(WIDEST * em, width / ids.length);
  const gapPx = Math.min(0.4 * em, columnPx * 0.12);
  const isLabelled = columnPx >= (ids.every((id) => id < 9) ? 2.3 : 2.8) * em;
  const xOf = (id: number): number =>
    (width - columnPx * ids.length) / 2 + (ids.indexOf(id) + 0.5) * columnPx;
  const roomPx = height - 3.1 * em;

  const [oldCounts, counts] = [before, placement].map(keyCountsOf);
  const rowCount = hasNamedKeys(scene)
    ? Math.max(LEAST_ROWS, ...ids.map((id) => (counts.get(id) ?? 0) + (stateOfNode(scene, id) ? 1 : 0)))
    : Infinity;
  const rowPx = Math.min(CHIP_ROW.most * em, (roomPx - 0.4 * em) / rowCount);
  const isNamed = rowPx >= CHIP_ROW.least * em && columnPx - gapPx >= CHIP.width * em;
  const bucketPx = isNamed ? rowCount * rowPx + 0.4 * em : roomPx;
  const top = 1.4 * em + (roomPx - bucketPx) / 2;
  const floor = top + bucketPx;

  const { capacity } = comparison;
  const mostKeys = Math.max(
    capacity < Infinity ? capacity * 1.1 : 1,
    ...oldCounts.values(),
    ...counts.values(),
  );
  const { perRow, pitch } = packDots(mostKeys, (columnPx - gapPx) * 0.86, bucketPx - 2 * em, 0.9 * em);
  const chipAt = (id: number, place: number): Spot => ({
    x: xOf(id),
    y: floor - 0.2 * em - (place + 0.5) * rowPx,
  });
  const dotAt = (id: number, place: number): Spot => ({
    x: xOf(id) + ((place % perRow) - (perRow - 1) / 2) * pitch,
    y: floor - 0.25 * em - (Math.floor(place / perRow) + 0.5) * pitch,
  });
  const spotsIn = (each: Placement): (Spot | undefined)[] =>
    placesWithin((key) => each.owners[key], stage).map((place, key) =>
      each.owners[key] === NOBODY ? undefined : (isNamed ? chipAt : dotAt)(each.owners[key], place),
    );
  const journeys = { from: spotsIn(from), to: spotsIn(placement) };
  const buckets = bucketsOf(placement.nodes);
  return (
    <>
      <svg role="img" aria-label={text.pictures.modulo} data-dense={columnPx < 0.8 * em}>
        {ids.map((id) => {
          const state = stateOfNode(scene, id);
          const [first, last] = [buckets.indexOf(id), buckets.lastIndexOf(id)];
          const capacityY = floor - 0.25 * em - ((capacity * (last - first + 1)) / perRow) * pitch;
          return (
            <g
              key={id}
              className="bucket"
              data-state={state}
              style={coloursOfNode(scene, id)}
              transform={`translate(${xOf(id)})`}
            >
              <rect
                className="node-box"
                data-routed={route?.owner === id}
                x={(gapPx - columnPx) / 2}
                y={top}
                width={columnPx - gapPx}
                height={bucketPx}
                rx={Math.min(0.6 * em, columnPx / 4)}
              />
              {!isNamed && first >= 0 && capacityY > top && (
                <line
                  className="capacity"
                  x1={-columnPx / 2}
                  x2={columnPx / 2}
                  y1={capacityY}
                  y2={capacityY}
                />
              )}
              {isLabelled && (
                <>
                  <text className="muted-ink" y={top - 0.75 * em}>
                    {first < 0 ? '' : first === last ? first : `${first}–${last}`}
                  </text>
                  <text className="node-name" y={floor + 0.9 * em}>
                    {nameOfNode(id)}
                  </text>
                  <text className="node-state" y={top + 0.95 * em}>
                    {state && (columnPx >= 2.8 * em ? text.states[state] : state === 'new' ? '+' : '×')}
                  </text>
                </>
              )}
              {route?.owner === id && <Pin x={(gapPx - columnPx) / 2} y={top} em={em} />}
            </g>
          );
        })}
        {!isLabelled && (
          <text className="muted-ink" x={width / 2} y={floor + em}>
            {text.bucketCount(buckets.length)}
          </text>
        )}
        {isNamed && <KeyChips scene={scene} {...journeys} isStaggered />}
      </svg>
      {!isNamed && <KeyDots scene={scene} {...journeys} dotPx={pitch > 2.5 ? pitch * 0.8 : pitch} />}
    </>
  );
}
