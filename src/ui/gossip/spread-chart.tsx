import { curveStepAfter, line, scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import type { Story } from '../../lab/probes/gossip.ts';
import type { Size } from '../common/use-size.ts';
import { useNow } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { GOSSIP_TEXT } from './text.ts';

const TONES = { rumour: 'plain', suspected: 'suspicion', failed: 'fault' } as const;

/** The share of the other nodes that know, over time. */
export function SpreadChart({
  story: { atMs, isTimedFromFault, hearings },
  size,
}: {
  story: Story;
  size: Size;
}): ReactElement {
  const text = useText(GOSSIP_TEXT);
  const nowSeconds = (useNow(100) - atMs) / 1000;
  const secondsOf = (times: (number | undefined)[]): number[] =>
    times.flatMap((ms) => (ms === undefined ? [] : (ms - atMs) / 1000)).sort((a, b) => a - b);
  const curves = {
    rumour: secondsOf(hearings.map(({ rumour }) => rumour?.atMs)),
    suspected: secondsOf(hearings.map(({ suspectedAtMs }) => suspectedAtMs)),
    failed: secondsOf(hearings.map(({ failed }) => failed?.atMs)),
  };
  // Nothing happens during the timeout, and nothing matters once everyone holds it FAIL.
  const first = curves.suspected[0] ?? 0;
  const last = curves.failed.length === hearings.length ? (curves.failed.at(-1) as number) + 0.4 : nowSeconds;
  const x = scaleLinear([Math.max(0, first - 0.3), Math.max(last, first + 1)], [40, size.width - 12]);
  const y = scaleLinear([0, 1], [size.height - 38, 62]);
  const endSeconds = Math.max(first, Math.min(nowSeconds, x.domain()[1]));
  return (
    <svg role="img" aria-label={text.spread}>
      {[0, 0.5, 1].map((share) => (
        <g key={share}>
          <line className="gridline" x1={x.range()[0]} x2={x.range()[1]} y1={y(share)} y2={y(share)} />
          <text className="muted-ink" x={x.range()[0] - 5} y={y(share) + 4} textAnchor="end">
            {share * 100}%
          </text>
        </g>
      ))}
      {x.ticks(3).map((seconds) => (
        <text key={seconds} className="muted-ink" x={x(seconds)} y={y(0) + 16} textAnchor="middle">
          {seconds}&nbsp;s
        </text>
      ))}
      <text className="muted-ink" x={x.range()[1]} y={size.height - 5} textAnchor="end">
        {isTimedFromFault ? text.sinceFault : text.sinceSuspicion}
      </text>
      {(Object.keys(curves) as (keyof typeof curves)[]).map((kind, index) => {
        const times = curves[kind].filter((seconds) => seconds <= endSeconds);
        const steps = [x.domain()[0], ...times, endSeconds].map((seconds, count): [number, number] => [
          x(seconds),
          y(Math.min(count, times.length) / hearings.length),
        ]);
        return (
          <g key={kind} className="gossip-curve" data-tone={TONES[kind]}>
            <path d={line().curve(curveStepAfter)(steps) ?? ''} />
            <text x={4} y={14 + index * 17}>{`${times.length}/${hearings.length} ${text.curves[kind]}`}</text>
          </g>
        );
      })}
    </svg>
  );
}
