import { curveStepAfter, line, scaleLinear } from 'd3';
import { type ReactElement, useRef } from 'react';
import type { Arrival, ArrivalTotals } from '../../lab/gossip/arrival.ts';
import { usePictureBox } from '../picture/use-picture-box.ts';
import { useNow } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { SUMMARY_TEXT } from './text.ts';

/** In em. With less, the chart is left out. */
const LEAST_HEIGHT = 7;
const USUAL_SPREAD_MS = 4000;

/** How many nodes know the newcomer, over time. */
export function Curve({ story }: { story: Arrival }): ReactElement {
  const text = useText(SUMMARY_TEXT);
  const ref = useRef<HTMLDivElement>(null);
  const { width, height, em } = usePictureBox(ref);
  const nowMs = useNow(100);
  const { atMs: zeroMs, curve, settledAtMs, contact } = story;
  const last = curve[curve.length - 1];
  const end = { ...last, atMs: Math.max(nowMs, last.atMs) };
  const everyone = Math.max(...curve.map(({ nodeCount }) => nodeCount));
  const spanMs = Math.max(USUAL_SPREAD_MS, ((settledAtMs ?? last.atMs) - zeroMs) * 1.06);
  const x = scaleLinear([0, spanMs / 1000], [em * 0.4, width - em * 0.5]).clamp(true);
  const y = scaleLinear([0, Math.max(1, everyone)], [height - em * 2.8, em * 1.5]);
  const xOf = ({ atMs }: ArrivalTotals): number => x((atMs - zeroMs) / 1000);
  const toPath = line(xOf, ({ knowingCount }) => y(knowingCount)).curve(curveStepAfter);
  return (
    <div ref={ref} className="gossip-curve">
      {em > 0 && height >= LEAST_HEIGHT * em && (
        <svg role="img" aria-label={text.curve}>
          <line className="gridline" x2={width} y1={y(everyone)} y2={y(everyone)} />
          <text className="muted-ink" y={y(everyone) - em * 0.4}>
            {text.everyone(everyone)}
          </text>
          <line className="gossip-axis" x2={width} y1={y(0)} y2={y(0)} />
          {x.ticks(Math.max(2, Math.min(4, width / em / 5))).map((seconds) => (
            <text
              key={seconds}
              className="muted-ink"
              x={x(seconds)}
              y={y(0) + em * 1.2}
              textAnchor={x(seconds) > width - 1.6 * em ? 'end' : x(seconds) < 1.6 * em ? 'start' : 'middle'}
            >
              {seconds}
            </text>
          ))}
          <text className="muted-ink" x={width} y={height - em * 0.3} textAnchor="end">
            {width < 13.6 * em ? text.seconds : text.sinceTold(contact)}
          </text>
          <g className="gossip-series">
            <path d={toPath([...curve, end]) ?? ''} />
            <circle cx={xOf(end)} cy={y(end.knowingCount)} r={em * 0.3} />
          </g>
        </svg>
      )}
    </div>
  );
}
