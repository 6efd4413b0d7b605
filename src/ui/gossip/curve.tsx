import { curveStepAfter, line, scaleLinear } from 'd3';
import { type ReactElement, useRef } from 'react';
import type { Arrival } from '../../lab/gossip/arrival.ts';
import type { Failure } from '../../lab/gossip/failure.ts';
import { usePictureBox } from '../picture/use-picture-box.ts';
import { useNow } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { SUMMARY_TEXT } from './text.ts';

interface Plot {
  /** In the run's time. The axis counts from `zeroMs`. */
  zeroMs: number;
  fromMs: number;
  untilMs: number;
  everyone: number;
  majority?: number;
  series: { tone: string; points: [atMs: number, count: number][] }[];
}

/** In em. With less, the chart is left out. */
const LEAST_HEIGHT = 7;
const USUAL_SPREAD_MS = 4000;

function plotOf(story: Arrival | Failure): Plot {
  const { atMs: zeroMs, curve } = story;
  const everyone = Math.max(...curve.map(({ nodeCount }) => nodeCount));
  const spanMs = ((story.settledAtMs ?? curve[curve.length - 1].atMs) - zeroMs) * 1.06;
  if (story.kind === 'arrival') {
    const points = story.curve.map(({ atMs, knowingCount }): [number, number] => [atMs, knowingCount]);
    const untilMs = zeroMs + Math.max(USUAL_SPREAD_MS, spanMs);
    return { zeroMs, fromMs: zeroMs, untilMs, everyone, series: [{ tone: 'recovery', points }] };
  }
  const { timeoutMs = USUAL_SPREAD_MS, majority } = story.leader ?? {};
  // Nothing happens while the timers run.
  const firstMs = story.curve.find(
    (totals) => totals.suspectingCount + totals.bestTally + totals.agreeingCount > 0,
  )?.atMs;
  const counts = { suspicion: 'suspectingCount', vote: 'bestTally', fault: 'agreeingCount' } as const;
  return {
    zeroMs,
    fromMs: Math.min(zeroMs + timeoutMs * 0.8, firstMs ?? Infinity),
    untilMs: zeroMs + Math.max(timeoutMs * 1.6, spanMs),
    everyone,
    majority,
    series: Object.entries(counts).map(([tone, count]) => ({
      tone,
      points: story.curve.map((totals) => [totals.atMs, totals[count]]),
    })),
  };
}

/** How many nodes have the news, over time. */
export function Curve({ story }: { story: Arrival | Failure }): ReactElement {
  const text = useText(SUMMARY_TEXT);
  const ref = useRef<HTMLDivElement>(null);
  const { width, height, em } = usePictureBox(ref);
  const nowMs = useNow(100);
  const { zeroMs, fromMs, untilMs, everyone, majority, series } = plotOf(story);
  const secondsOf = (ms: number): number => (ms - zeroMs) / 1000;
  const x = scaleLinear([secondsOf(fromMs), secondsOf(untilMs)], [em * 0.4, width - em * 0.5]).clamp(true);
  const y = scaleLinear([0, Math.max(1, everyone, majority ?? 0)], [height - em * 2.8, em * 1.5]);
  const toPath = line<[number, number]>(
    ([atMs]) => x(secondsOf(atMs)),
    ([, count]) => y(count),
  ).curve(curveStepAfter);
  return (
    <div ref={ref} className="gossip-curve">
      {em > 0 && height >= LEAST_HEIGHT * em && (
        <svg role="img" aria-label={text.curve[story.kind]}>
          <line className="gridline" x2={width} y1={y(everyone)} y2={y(everyone)} />
          <text className="muted-ink" y={Math.min(y(everyone), y(majority ?? 0)) - em * 0.4}>
            {majority !== undefined && majority > everyone ? '' : text.everyone(everyone)}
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
            {width < 14 * em
              ? text.seconds
              : story.kind === 'arrival'
                ? text.sinceMeet
                : story.isTimedFromFault
                  ? text.sinceFault
                  : text.sinceSuspicion}
          </text>
          {series.map(({ tone, points }) => {
            const [lastMs, count] = points[points.length - 1];
            const endMs = Math.max(nowMs, lastMs);
            return (
              <g key={tone} className="gossip-series" data-tone={tone}>
                <path d={toPath([...points, [endMs, count]]) ?? ''} />
                <circle cx={x(secondsOf(endMs))} cy={y(count)} r={em * 0.3} />
              </g>
            );
          })}
          {majority !== undefined && (
            <g className="gossip-majority">
              <line x2={width} y1={y(majority)} y2={y(majority)} />
              <text y={Math.min(y(majority) + em * 1.1, y(0) - em * 0.2)}>{text.majority(majority)}</text>
            </g>
          )}
        </svg>
      )}
    </div>
  );
}
