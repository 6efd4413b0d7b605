import type { CSSProperties, ReactElement } from 'react';
import type { ShelfSnapshot } from '../../lab/eviction/shelf.ts';
import type { Grid } from './layout.ts';

const SHADES = 8;

interface SquaresProps {
  shelf: ShelfSnapshot;
  grid: Grid;
  heatOf: (amount: number) => number;
  /** Whether a key flashes when it is read. */
  flashes?: boolean;
  /** Keys to leave out. */
  gone?: readonly string[];
}

/** A crowd of keys with no room for names. All those of one shade are one path, each a thick dash. */
export function Squares({
  shelf: { keys, amounts, states },
  grid,
  heatOf,
  flashes,
  gone,
}: SquaresProps): ReactElement {
  const paths = new Map<string | number, string>();
  for (const [place, key] of keys.entries()) {
    if (key === undefined || gone?.includes(key)) continue;
    const { x, y, width, height } = grid.rectOf(place);
    const state = states[place];
    const look =
      state === 'plain' || (state === 'justRead' && !flashes)
        ? Math.round(heatOf(amounts[place]) * SHADES)
        : state;
    paths.set(
      look,
      `${paths.get(look) ?? ''}M${x.toFixed(1)} ${(y + height / 2).toFixed(1)}h${width.toFixed(1)}`,
    );
  }
  return (
    <svg className="eviction-squares" aria-hidden="true" strokeWidth={grid.rectOf(0).height}>
      {Array.from(paths, ([look, path]) =>
        typeof look === 'number' ? (
          <path key={look} d={path} style={{ '--heat': look / SHADES } as CSSProperties} />
        ) : (
          <path key={look} d={path} data-state={look} />
        ),
      )}
    </svg>
  );
}
