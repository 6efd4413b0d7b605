import { line, scaleLinear } from 'd3';
import { type ReactElement, useRef } from 'react';
import type { AnswerOf } from '../../lab/probes/probes.ts';
import { formatDuration, formatRate, formatShare } from '../common/format.ts';
import { usePictureBox } from '../picture/use-picture-box.ts';
import { useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { timeTicks, useSpanMs } from '../timeline/time-axis.ts';
import { perSecond } from './figures.ts';
import { type ComparedRun, useComparedRuns } from './variants.ts';
import { CACHE_TEXT } from './text.ts';
import './charts.css';

type Points = AnswerOf<'cacheSeries'>;

interface Measure {
  read: (point: Points[number]) => number;
  format: (value: number) => string;
  /** The axis reaches at least this high. */
  least: number;
}

const POINTS = 150;
const MEASURES = {
  hitRatio: { read: (point) => point.hitRatio, format: formatShare, least: 1 },
  queries: { read: (point) => perSecond(point.queries, point), format: formatRate, least: 10 },
  p99Ms: { read: (point) => point.p99Ms, format: formatDuration, least: 1 },
  unserved: {
    read: (point) => perSecond(point.errors + point.refused, point),
    format: formatRate,
    least: 10,
  },
} satisfies Record<string, Measure>;

type MeasureName = keyof typeof MEASURES;

export function Charts(): ReactElement {
  const [own, other] = useComparedRuns() as [ComparedRun, ComparedRun | undefined];
  const query = { stepMs: useSpanMs() / POINTS };
  const ownPoints = useProbe('cacheSeries', query) ?? [];
  const otherPoints = useProbe('cacheSeries', other && query, other?.variant) ?? [];
  const capacity = useProbe('cache', {})?.database.capacity;
  const series = other ? [ownPoints, otherPoints] : [ownPoints];
  return (
    <div className="cache-charts">
      <p>
        {[own, other].map(
          (run, index) =>
            run && (
              <span key={index} data-side={index}>
                {run.label}
              </span>
            ),
        )}
      </p>
      {(Object.keys(MEASURES) as MeasureName[]).map((name) => (
        <Chart key={name} name={name} series={series} limit={name === 'queries' ? capacity : undefined} />
      ))}
    </div>
  );
}

function Chart({
  name,
  series,
  limit = Infinity,
}: {
  name: MeasureName;
  series: Points[];
  limit: number | undefined;
}): ReactElement {
  const text = useText(CACHE_TEXT);
  const ref = useRef<HTMLDivElement>(null);
  const { width, height, em } = usePictureBox(ref);
  const spanMs = useSpanMs();
  const { read, format, least }: Measure = MEASURES[name];
  const x = scaleLinear([0, spanMs], [4.4 * em, width - 1.5 * em]);
  const highest = Math.max(least, ...series.flat().map((point) => read(point) || 0));
  const y = scaleLinear([0, highest], [height - 1.6 * em, 0.7 * em]).nice(2);
  const [, top] = y.domain();
  const path = line<Points[number]>(
    (point) => x(point.atMs),
    (point) => y(read(point)),
  ).defined((point) => !Number.isNaN(read(point)));
  return (
    <figure>
      <figcaption>{text.charts[name]}</figcaption>
      <div ref={ref}>
        <svg role="img" aria-label={text.charts[name]}>
          {[0, top / 2, top].map((value) => (
            <g key={value}>
              <line className="gridline" x1={x(0)} x2={x(spanMs)} y1={y(value)} y2={y(value)} />
              <text x={x(0) - 6} y={y(value) + 4} textAnchor="end">
                {value === 0 ? 0 : format(value)}
              </text>
            </g>
          ))}
          {timeTicks(spanMs, ((width - 6 * em) * 12) / (em || 12)).map(({ atMs, label }) => (
            <text key={atMs} x={x(atMs)} y={height - 4} textAnchor="middle">
              {label}
            </text>
          ))}
          {limit <= top && (
            <g className="limit">
              <line x1={x(0)} x2={x(spanMs)} y1={y(limit)} y2={y(limit)} />
              <text x={x(spanMs)} y={y(limit) - 4} textAnchor="end">
                {text.capacity(format(limit))}
              </text>
            </g>
          )}
          {series.map((points, index) => (
            <path key={index} data-side={index} d={path(points) ?? ''} />
          ))}
        </svg>
      </div>
    </figure>
  );
}
