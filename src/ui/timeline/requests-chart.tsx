import { max, nice, pairs } from 'd3';
import type { ReactElement } from 'react';
import type { RequestRates } from '../../lab/probes/requests.ts';
import { formatRate } from '../common/format.ts';
import { useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { TIMELINE_TEXT } from './text.ts';
import type { TimeScale } from './time-axis.ts';

interface RequestsChartProps {
  x: TimeScale;
  top: number;
  bottom: number;
}

const BARS = 120;
const SHORTEST_LABELLED_PX = 44;

const failures = ({ failed, unknown }: RequestRates): number => failed + unknown;

/** Requests a second: those that failed stacked on those that succeeded. */
export function RequestsChart({ x, top, bottom }: RequestsChartProps): ReactElement {
  const { spanMs } = x;
  const text = useText(TIMELINE_TEXT);
  const answer = useProbe('requests', { fromMs: 0, stepMs: Math.ceil(spanMs / BARS / 100) * 100 }) ?? [];
  const points = answer.length > 0 ? [{ ...answer[0], atMs: 0 }, ...answer] : [];
  const peak = max(points, (point) => point.ok + failures(point)) ?? 0;
  if (peak === 0)
    return (
      <text className="muted-ink" x={x(spanMs / 2)} y={(top + bottom) / 2 + 4} textAnchor="middle">
        {points.length > 1 && text.noRequests}
      </text>
    );

  const [, ceiling] = nice(0, peak, 4);
  const y = (rate: number): number => bottom - (rate / ceiling) * (bottom - top);
  // Each point tells of the time since the one before it.
  const steps = (rateOf: (point: RequestRates) => number): number[][] =>
    pairs(points).flatMap((pair) => pair.map(({ atMs }) => [x(atMs), y(rateOf(pair[1]))]));
  const band = (low: (point: RequestRates) => number, high: (point: RequestRates) => number): string =>
    `M${[...steps(high), ...steps(low).reverse()].join('L')}Z`;
  const label = (kind: 'ok' | 'failed', isIt: (point: RequestRates) => boolean): ReactElement | false => {
    const [first, last] = longestRun(points, isIt);
    const isWide = first && x(last.atMs) - x(first.atMs) > SHORTEST_LABELLED_PX;
    return (
      isWide && (
        <text
          className={`requests-label-${kind}`}
          x={x((first.atMs + last.atMs) / 2)}
          y={bottom - 5}
          textAnchor="middle"
        >
          {text[kind]}
        </text>
      )
    );
  };
  return (
    <g>
      <line className="gridline" x1={x(0)} x2={x(spanMs)} y1={top} y2={top} />
      <text className="muted-ink" x={x(0) - 6} y={top + 4} textAnchor="end">
        {formatRate(ceiling)}
      </text>
      <text className="muted-ink" x={x(0) - 6} y={bottom + 2} textAnchor="end">
        0
      </text>
      <path
        className="requests-ok"
        d={band(
          () => 0,
          (point) => point.ok,
        )}
      />
      <path
        className="requests-failed"
        d={band(
          (point) => point.ok,
          (point) => point.ok + failures(point),
        )}
      />
      {label('ok', (point) => point.ok > 0)}
      {label('failed', (point) => failures(point) > 0 && point.ok === 0)}
    </g>
  );
}

function longestRun(
  points: readonly RequestRates[],
  isIt: (point: RequestRates) => boolean,
): [RequestRates, RequestRates] {
  let [best, start] = [[0, -1], 0];
  points.forEach((point, index) => {
    if (!isIt(point)) start = index + 1;
    else if (index - start > best[1] - best[0]) best = [start, index];
  });
  return [points[best[0]], points[Math.max(best[0], best[1])]];
}
