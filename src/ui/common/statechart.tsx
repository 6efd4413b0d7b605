import { type ReactElement, useId, useRef } from 'react';
import type { ChartName, ChartOutline } from '../../lab/probes/charts.ts';
import { useProbe } from '../state/hooks.ts';
import { useSize } from './use-size.ts';
import './statechart.css';

interface StatechartProps {
  chart: ChartName;
  state: string;
  /** In place of the definition's own, by state. */
  descriptions?: Record<string, string>;
  /** Follows the description: a countdown, say. */
  remark?: string;
}

const NARROWEST_BOX_PX = 84;
const BOX_PX = 28;
const GAP_PX = 15;
const ARC_PX = 16;
const COLUMN_WIDTH_PX = 150;

/** One of the engine's own XState definitions, with the live state lit. It runs down the page when narrow. */
export function Statechart({ chart, state, descriptions, remark }: StatechartProps): ReactElement {
  const outline = useProbe('chart', { chart });
  const ref = useRef<HTMLElement>(null);
  const { width } = useSize(ref);
  const description =
    descriptions?.[state] ?? outline?.states.find(({ name }) => name === state)?.description;
  return (
    <figure ref={ref} className="statechart">
      {outline && width > 0 && <Diagram outline={outline} state={state} width={width} />}
      <figcaption>
        {description} {remark && <b>{remark}</b>}
      </figcaption>
    </figure>
  );
}

function Diagram({
  outline: { states, edges },
  state,
  width,
}: {
  outline: ChartOutline;
  state: string;
  width: number;
}): ReactElement {
  const arrow = useId();
  const rowBoxPx = Math.min(150, (width - 2 + GAP_PX) / states.length - GAP_PX);
  const isRow = rowBoxPx >= NARROWEST_BOX_PX;
  // Drawn along and across, whichever way it runs.
  const [length, thickness] = isRow ? [rowBoxPx, BOX_PX] : [BOX_PX, COLUMN_WIDTH_PX];
  const point = (along: number, across: number): [number, number] =>
    isRow ? [along + 1, across + ARC_PX] : [across + ARC_PX, along + 1];
  const start = (index: number): number => index * (length + GAP_PX);
  const pathOf = (from: number, to: number): string => {
    if (to === from + 1)
      return `M${point(start(from) + length, thickness / 2).join()}L${point(start(to) - 1, thickness / 2).join()}`;
    const [edge, reach] = to > from ? [0, -1] : [thickness, 1];
    const lane = edge + reach * (Math.abs(to - from) === 1 ? ARC_PX * 0.55 : ARC_PX - 2);
    const [a, b] = [start(from) + length * 0.4, start(to) + length * 0.6];
    return `M${[point(a, edge), point(a, lane), point(b, lane), point(b, edge + reach)].join('L')}`;
  };
  const [fullWidth, fullHeight] = point(start(states.length) - GAP_PX + 1, thickness + ARC_PX);
  const isLive = ({ from }: { from: number }): boolean => states[from].name === state;
  const hasArcAbove = isRow && edges.some(({ from, to }) => to > from + 1);
  const cropPx = isRow && !hasArcAbove ? ARC_PX - 1 : 0;
  return (
    <svg
      width={fullWidth}
      height={fullHeight - cropPx}
      viewBox={`0 ${cropPx} ${fullWidth} ${fullHeight - cropPx}`}
      role="img"
      aria-label={state}
    >
      <marker id={arrow} viewBox="0 0 6 6" refX="6" refY="3" markerWidth="5" markerHeight="5" orient="auto">
        <path d="M0 0l6 3-6 3z" />
      </marker>
      {edges
        .toSorted((a, b) => Number(isLive(a)) - Number(isLive(b)))
        .map(({ from, to }) => (
          <path
            key={`${from} ${to}`}
            className="statechart-edge"
            data-live={isLive({ from })}
            d={pathOf(from, to)}
            markerEnd={`url(#${arrow})`}
          />
        ))}
      {states.map(({ name }, index) => {
        const [x, y] = point(start(index), 0);
        const [boxWidth, boxHeight] = isRow ? [length, thickness] : [thickness, length];
        return (
          <g key={name} className="statechart-state" data-live={name === state}>
            <rect x={x} y={y} width={boxWidth} height={boxHeight} rx={8} />
            <text x={x + boxWidth / 2} y={y + boxHeight / 2 + 5} textAnchor="middle">
              {name}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
