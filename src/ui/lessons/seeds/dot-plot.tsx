import { groups, scaleLinear } from 'd3';
import { type ReactElement, useRef } from 'react';
import { useSize } from '../../common/use-size.ts';
import { useText } from '../../text/text.ts';
import { SEEDS_TEXT } from './text.ts';

const DOT_PX = 13;
const MARGIN_PX = 32;
const AXIS_PX = 24;
const TICK_PX = 110;

interface DotPlotProps {
  title: string;
  /** By seed, from 1. */
  values: readonly number[];
  format: (value: number) => string;
  onWatch: (seed: number) => void;
}

/** A histogram in which every run is a dot of its own. */
export function DotPlot({ title, values, format, onWatch }: DotPlotProps): ReactElement {
  const text = useText(SEEDS_TEXT);
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const runs = values.map((value, index) => ({ value, seed: index + 1 })).sort((a, b) => a.value - b.value);
  const ranked = runs.length > 0 ? [0, runs.length >> 1, runs.length - 1].map((rank) => runs[rank]) : [];
  const [least = 0, , most = 0] = ranked.map(({ value }) => value);
  const isFlat = runs.length > 0 && least === most;
  const x = scaleLinear([least, most], [MARGIN_PX, width - MARGIN_PX]).nice();
  const piles = groups(runs, ({ value }) => Math.round(x(value) / DOT_PX) * DOT_PX);
  const floorPx = height - AXIS_PX;
  const risePx = Math.min(DOT_PX, (floorPx - DOT_PX) / Math.max(1, ...piles.map(([, pile]) => pile.length)));
  const ticks = x.ticks(width / TICK_PX).filter(Number.isInteger);
  return (
    <figure className="seeds-plot" data-flat={isFlat}>
      <figcaption>
        <h3>{title}</h3>
        {isFlat
          ? text.same(format(least))
          : ranked.map(({ value, seed }, rank) => (
              <button key={rank} type="button" className="button" onClick={() => onWatch(seed)}>
                {text.ranks[rank]} <b>{format(value)}</b> <span className="muted">{text.seed(seed)}</span>
              </button>
            ))}
      </figcaption>
      <div ref={box}>
        {width > 0 && least < most && (
          <svg width={width} height={height} role="img" aria-label={title}>
            <line x1={0} x2={width} y1={floorPx} y2={floorPx} />
            {groups(ticks, format).map(([label, same]) => (
              <text key={label} x={x(same[same.length >> 1])} y={height - 6} textAnchor="middle">
                {label}
              </text>
            ))}
            {piles.flatMap(([centrePx, pile]) =>
              pile.map(({ seed, value }, place) => (
                <circle
                  key={seed}
                  cx={centrePx}
                  cy={floorPx - DOT_PX / 2 - 1 - place * risePx}
                  r={DOT_PX / 2 - 0.5}
                  data-most={value === most}
                  onClick={() => onWatch(seed)}
                >
                  <title>{`${text.seed(seed)}: ${format(value)}`}</title>
                </circle>
              )),
            )}
          </svg>
        )}
      </div>
    </figure>
  );
}
