import { scaleLinear, type ScaleLinear } from 'd3';
import type { Span } from '../../lab/locks/lanes.ts';
import type { LockPicture } from '../../lab/probes/locks.ts';
import type { PictureBox } from '../picture/use-picture-box.ts';
import type { LocksText } from './text.ts';

/** A stretch of the picture's height. */
export interface Band {
  top: number;
  bottom: number;
  middle: number;
}

/** Redis above, the workers in the middle, and the counter that they share below. */
export interface Layout {
  picture: LockPicture;
  text: LocksText;
  em: number;
  x: ScaleLinear<number, number>;
  servers: Band[];
  /** For the words on an overlap. */
  banner: Band;
  workers: Band[];
  /** There is a line under each worker for what it reads and writes. */
  isRoomy: boolean;
  store: Band;
  axis: Band;
}

/** In em: the least and the most that each row may have. All grow together to fill the box. */
const ROWS = {
  heading: [1.35, 1.7],
  onlyServer: [1.4, 4.6],
  server: [1.25, 2.2],
  banner: [1.4, 2.2],
  worker: [1.25, 6.4],
  store: [2.6, 4.2],
  axis: [1.5, 1.7],
};
const ROOMY_WORKER = 2.9;
const TALLEST_HOLD = 3.2;
const GUTTER = { wide: 6.4, narrow: 4.2 };
const NARROW = 36;

export function layoutOf(picture: LockPicture, { width, height, em }: PictureBox, text: LocksText): Layout {
  const { servers, workers, fromMs, toMs } = picture;
  const rows = [
    ROWS.heading,
    ...servers.map(() => (servers.length === 1 ? ROWS.onlyServer : ROWS.server)),
    ROWS.banner,
    ...workers.map(() => ROWS.worker),
    ROWS.store,
    ROWS.axis,
  ];
  const [least, most] = [0, 1].map((end) => em * rows.reduce((sum, row) => sum + row[end], 0));
  const growth = Math.max(0, Math.min(1, (height - least) / (most - least)));
  let y = Math.max(0, (height - most) / 2);
  const bottoms = rows.map(([small, large]) => (y += em * (small + growth * (large - small))));
  const bandOf = (row: number, abovePx = 0, belowPx = 0): Band => {
    const [top, bottom] = [bottoms[row - 1] + abovePx, bottoms[row] - belowPx];
    return { top, bottom, middle: (top + bottom) / 2 };
  };
  const firstWorker = servers.length + 2;
  const workerPx = bottoms[firstWorker] - bottoms[firstWorker - 1];
  const isRoomy = workerPx >= ROOMY_WORKER * em;
  const belowPx = isRoomy ? Math.max(1.5 * em, workerPx - TALLEST_HOLD * em) : 0.15 * workerPx;
  const left = (width < NARROW * em ? GUTTER.narrow : GUTTER.wide) * em;
  return {
    picture,
    text,
    em,
    x: scaleLinear([fromMs, toMs], [left, Math.max(left + 1, width - 2)]),
    servers: servers.map((_, index) => bandOf(index + 1, 0, 0.12 * em)),
    banner: bandOf(firstWorker - 1),
    workers: workers.map((_, index) => bandOf(firstWorker + index, 0, belowPx)),
    isRoomy,
    store: bandOf(rows.length - 2, 0.5 * em),
    axis: bandOf(rows.length - 1),
  };
}

/** The attributes of a `rect` for that span of that band. */
export function boxOf(
  { x }: Layout,
  { fromMs, toMs }: Span<unknown>,
  { top, bottom }: Band,
): Record<string, number> {
  return { x: x(fromMs), y: top, width: Math.max(1, x(toMs) - x(fromMs)), height: bottom - top };
}
