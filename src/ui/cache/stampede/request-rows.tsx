import type { ReactElement } from 'react';
import type { QueryBar, RequestRow, Stampede } from '../../../lab/app/pictures/stampede.ts';
import type { PictureBox } from '../../picture/use-picture-box.ts';
import { useText } from '../../text/text.ts';
import { AXIS_EM, cross, dot, fitting, Label, rect, TimeAxis } from '../marks.tsx';
import { KEY_LANE_EM, KeyLane, KeyLaneLabels } from './key-lane.tsx';
import { STAMPEDE_TEXT } from './text.ts';
import { shapeOf } from './use-stampede.ts';

interface RequestRowsProps {
  stampede: Stampede;
  box: PictureBox;
  /** Both sides are drawn to one scale: up to this time, and with room for this many rows of the crowd. */
  toMs: number;
  rowCount: number;
}

/** The shares of the height that go to the requests before the crowd and after it. */
const BANDS = { before: 0.16, longBefore: 0.42, after: 0.13 };
const LONG_LEAD_MS = 2000;
const WIDEST_ROW_EM = 1.75;

/**
 * Time runs to the right, and the requests go down in order of arrival. Those of the crowd have a row each,
 * and the hits before and after it close up into a line of dots.
 */
function layOut({ stampede, box: { width, height, em }, toMs, rowCount }: RequestRowsProps): Layout {
  const { fromMs, approach, leadMs, tailMs, crowd } = stampede;
  const top = (KEY_LANE_EM + 0.5) * em;
  const room = height - top - (AXIS_EM + 0.5) * em;
  const before = room * (leadMs > LONG_LEAD_MS ? BANDS.longBefore : BANDS.before);
  const after = room * BANDS.after;
  const pitch = Math.min(WIDEST_ROW_EM * em, (room - before - after) / rowCount);
  const slope = (1 - approach) * (room / (toMs - fromMs)) + approach * ((before - 0.3 * em) / leadMs);
  const thickness = Math.max(pitch < 3 ? pitch : pitch * 0.72, pitch - 3);
  return {
    x: (ms) => Math.max(0, Math.min(width, ((ms - fromMs) / (toMs - fromMs)) * width)),
    y(atMs, place) {
      if (place !== undefined) return top + before + (place + 0.5) * pitch;
      if (atMs < crowd.untilMs) return top + Math.max(0, Math.min(room, (atMs - fromMs) * slope));
      return (
        top +
        before +
        crowd.count * pitch +
        0.3 * em +
        Math.min(1, (atMs - crowd.untilMs) / tailMs) * (after - 0.3 * em)
      );
    },
    top,
    thickness,
    radius: Math.max(0.12 * em, Math.min(0.34 * em, pitch * 0.45)),
  };
}

interface Layout {
  x: (ms: number) => number;
  y: (atMs: number, place: number | undefined) => number;
  top: number;
  thickness: number;
  radius: number;
}

export function RequestRows(props: RequestRowsProps): ReactElement {
  const text = useText(STAMPEDE_TEXT);
  const { stampede, box, toMs } = props;
  const { em, width } = box;
  const { rows, queries, fromMs, gap, crowd, expiry } = stampede;
  const { x, y, top, thickness, radius } = layOut(props);
  if (stampede.isForgotten) return <p className="muted">{text.forgotten}</p>;

  const isInCrowd = (atMs: number): boolean => atMs >= (expiry?.dueMs ?? Infinity) && atMs < crowd.untilMs;
  const placeOf = ({ row, atMs, place }: QueryBar): number | undefined =>
    row ? row.place : isInCrowd(atMs) ? place : undefined;
  const yOfQuery = (query: QueryBar): number => y((query.row ?? query).atMs, placeOf(query));
  const bar = ({ atMs, untilMs }: RequestRow | QueryBar, middle: number, size: number): string =>
    rect(x(atMs), x(untilMs), middle - size / 2, size);
  const sizeAt = (place: number | undefined): number =>
    place === undefined ? Math.min(thickness, 0.5 * em) : thickness;
  // However many rows there are, a query that is alone in its work stays thick enough to be seen.
  const queryBar = (query: QueryBar): string =>
    bar(
      query,
      yOfQuery(query),
      Math.max(sizeAt(placeOf(query)), query.isRepeat && queries.length > 10 ? 0 : 0.35 * em),
    );
  const ends = (ending: RequestRow['ending'], mark: typeof dot): string =>
    rows
      .map((row) => (row.ending === ending ? mark(x(row.untilMs), y(row.atMs, row.place), radius) : ''))
      .join('');

  const askers = new Set(queries.map(({ row }) => row?.atMs));
  const labelled =
    thickness < em
      ? []
      : [
          ...queries.map((query) => ({
            ...query,
            place: placeOf(query),
            words: text.select,
            className: 'on-fill',
          })),
          ...rows
            .filter((row) => row.hasMissed && !askers.has(row.atMs))
            .map((row) => ({ ...row, words: text.waits, className: '' })),
        ].filter(
          ({ place }, index, all) =>
            place !== undefined && all.findIndex((each) => each.place === place) === index,
        );

  const shape = shapeOf(stampede);
  const isFew = shape === 'waiting' && stampede.figures.queries !== 1;
  const remarkLeft = Math.min(x(gap?.toMs ?? 0), 0.6 * width);
  return (
    <>
      <svg role="img" aria-label={text.plot}>
        <KeyLane stampede={stampede} box={box} x={x} />
        <path
          className="waiting"
          d={rows
            .map((row) => (row.hasMissed ? bar(row, y(row.atMs, row.place), sizeAt(row.place)) : ''))
            .join('')}
        />
        <path
          className="repeat"
          d={queries
            .filter(({ isRepeat }) => isRepeat)
            .map(queryBar)
            .join('')}
        />
        <path
          className="query"
          d={queries
            .filter(({ isRepeat }) => !isRepeat)
            .map(queryBar)
            .join('')}
        />
        <g data-roomy={radius > 3}>
          <path className="served" d={ends('served', dot)} />
          <path className="stale" d={ends('stale', dot)} />
          <path className="fallback" d={ends('fallback', dot)} />
          <path className="refused" d={ends('refused', cross)} />
          <path className="failed" d={ends('failed', cross)} />
        </g>
        <TimeAxis box={box} fromMs={fromMs} toMs={toMs} />
      </svg>
      <KeyLaneLabels stampede={stampede} box={box} x={x} />
      {labelled.map(({ atMs, untilMs, place, words, className }) => (
        <Label key={place} box={box} x={x(atMs) + 0.6 * em} y={y(atMs, place)} className={className}>
          {fitting((x(untilMs) - x(atMs)) / em - 1.1, words, words.split(' ')[0])}
        </Label>
      ))}
      {shape !== 'calm' ? (
        <p
          className="cache-remark"
          data-tone={shape === 'stampede' || shape === 'failing' ? 'fault' : undefined}
          style={{
            top: top - 0.2 * em,
            left:
              Math.max(
                remarkLeft,
                x(Math.min(crowd.untilMs, toMs)) > 0.8 * width ? 0.6 * width : x(crowd.untilMs),
              ) +
              0.6 * em,
          }}
        >
          <span>{text.remarks[isFew ? 'waitingForFew' : shape]}</span>
        </p>
      ) : (
        !gap &&
        rows.length > 0 &&
        rows.every((row) => !row.hasMissed && row.ending !== 'refused') && (
          <p
            className="cache-remark"
            data-tone="recovery"
            style={{ bottom: (AXIS_EM + 0.6) * em, maxWidth: '45%' }}
          >
            <span>{text.remarks.calm(stampede.key)}</span>
          </p>
        )
      )}
    </>
  );
}
