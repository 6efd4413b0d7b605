import type { ReactElement } from 'react';
import type { QueryBar, RequestRow, Stampede } from '../../../lab/app/pictures/stampede.ts';
import type { PictureBox } from '../../picture/use-picture-box.ts';
import { useText } from '../../text/text.ts';
import { cross, dot, rect, TimeAxis } from '../marks.tsx';
import { KeyLane, KeyLaneLabels } from './key-lane.tsx';
import { layOut, type Scale } from './layout.ts';
import { Remark, RowLabels } from './row-labels.tsx';
import { STAMPEDE_TEXT } from './text.ts';

interface RequestRowsProps {
  stampede: Stampede;
  box: PictureBox;
  scale: Scale;
}

const END_MARKS = { served: dot, stale: dot, fallback: dot, refused: cross, failed: cross };
/** With no more queries than this, each stays thick enough to be seen, however many rows there are. */
const FEW_QUERIES = 10;

/** A mark where each request ended and, for one that missed, a bar for as long as it took. */
export function RequestRows({ stampede, box, scale }: RequestRowsProps): ReactElement {
  const text = useText(STAMPEDE_TEXT);
  if (stampede.isForgotten) return <p className="muted">{text.forgotten}</p>;
  const { em } = box;
  const { rows, queries, fromMs } = stampede;
  const layout = layOut(stampede, box, scale);
  const { x, y, yOfQuery, yOfHit, thickness, radius, hitRadius } = layout;
  const bar = ({ atMs, untilMs, place }: RequestRow | QueryBar, middle: number, least = 0): string => {
    const size = Math.max(least, place === undefined ? Math.min(thickness, 0.5 * em) : thickness);
    return rect(x(atMs), x(untilMs), middle - size / 2, size);
  };
  const queryBars = (isRepeat: boolean): string => {
    const least = isRepeat && queries.length > FEW_QUERIES ? 0 : 0.35 * em;
    return queries
      .map((each) => (each.isRepeat === isRepeat ? bar(each, yOfQuery(each), least) : ''))
      .join('');
  };
  const waits = rows.map((row) => (row.hasMissed ? bar(row, y(row.atMs, row.place)) : ''));
  const parts = { stampede, box, layout };
  return (
    <>
      <svg role="img" aria-label={text.plot}>
        <KeyLane {...parts} />
        <path className="waiting" d={waits.join('')} />
        <path className="repeat" d={queryBars(true)} />
        <g data-roomy={radius > 3}>
          <path className="query" d={queryBars(false)} />
          {Object.entries(END_MARKS).map(([ending, mark]) => {
            const ended = rows.filter((row) => row.ending === ending);
            const marks = ended.map(({ atMs, untilMs, place, hasMissed }) =>
              hasMissed
                ? mark(x(untilMs), y(atMs, place), radius)
                : mark(x(untilMs), yOfHit(atMs), hitRadius),
            );
            return <path key={ending} className={ending} d={marks.join('')} />;
          })}
        </g>
        <TimeAxis box={box} fromMs={fromMs} toMs={scale.toMs} />
      </svg>
      <KeyLaneLabels {...parts} />
      <RowLabels {...parts} />
      <Remark {...parts} />
    </>
  );
}
