import { range } from 'd3';
import type { CSSProperties } from 'react';
import type { PictureBox } from '../picture/use-picture-box.ts';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function placed({ x, y, width, height }: Rect): CSSProperties {
  return { translate: `${x}px ${y}px`, width, height };
}

/** The places of a shelf, in rows. */
export interface Grid {
  columns: number;
  /** How many lines of text a place has room for. With none, the keys are plain squares. */
  lines: number;
  rectOf: (place: number) => Rect;
  placeAt: (x: number, y: number) => number;
}

const LINE_EM = 1.22;
const NARROWEST_NAMED_EM = 4.6;
const LETTER_EM = 0.58;
const MOST_NAMED = 120;
/** A gap in the last row of a few named keys would look like room for another. */
const FULL_ROWS_BONUS = 1.25;

export function lettersIn(widthPx: number, em: number): number {
  return Math.floor((widthPx / em - 0.3) / LETTER_EM);
}

/** The columns that make the places largest: wide enough for a name if they can be, and otherwise square. */
export function gridIn(frame: Rect, placeCount: number, em: number): Grid {
  const padding = 0.4 * em;
  const [width, height] = [frame.width - 2 * padding, frame.height - 2 * padding];
  const bestFor = (aspect: number): { columns: number; across: number; down: number } =>
    range(1, Math.min(placeCount, 200) + 1)
      .map((columns) => {
        const [across, down] = [width / columns, height / Math.ceil(placeCount / columns)];
        const bonus = aspect > 1 && placeCount % columns === 0 ? FULL_ROWS_BONUS : 1;
        return { columns, across, down, merit: Math.min(across / aspect, down) * bonus };
      })
      .reduce((a, b) => (b.merit > a.merit ? b : a));
  const fitsName = ({ across, down }: { across: number; down: number }): boolean =>
    across >= NARROWEST_NAMED_EM * em && down >= 1.6 * em;
  const named = placeCount <= MOST_NAMED ? [1.6, 2.2, 3].map(bestFor).find(fitsName) : undefined;
  const { columns, across, down } = named ?? bestFor(1);
  const gap = named ? Math.min(0.55 * em, down * 0.1) : Math.max(1, down * 0.14);
  const [left, top] = [frame.x + padding, frame.y + padding];
  return {
    columns,
    lines: named ? Math.max(1, Math.min(3, Math.floor((down - gap - 0.3 * em) / (LINE_EM * em)))) : 0,
    rectOf: (place) => ({
      x: left + (place % columns) * across + gap / 2,
      y: top + Math.floor(place / columns) * down + gap / 2,
      width: across - gap,
      height: down - gap,
    }),
    placeAt: (x, y) =>
      Math.floor((y - top) / down) * columns +
      Math.max(0, Math.min(columns - 1, Math.floor((x - left) / across))),
  };
}

/** Where a key waits to come in, where it goes out, the shelf between them, and the pool. */
export interface StageLayout {
  isNarrow: boolean;
  entrance: Rect;
  /** For the key that the sample missed, where the shelf has no room to name it. */
  aside: Rect | undefined;
  exit: Rect;
  shelf: Rect;
  pool: Rect;
  poolColumns: number;
}

/** The line of text above the shelf and the pool. */
export const HEADING_EM = 1.7;

export function stageLayout({ width, height, em }: PictureBox): StageLayout {
  const heading = HEADING_EM * em;
  const cardHeight = 4.5 * em;
  if (width < 38 * em) {
    const card = { y: 0, width: Math.min(8.4 * em, width / 2 - 5.5 * em), height: cardHeight };
    const poolHeight = Math.min(12.4 * em, Math.max(4.3 * em, height - 28.4 * em));
    const top = cardHeight + 0.4 * em + heading;
    return {
      isNarrow: true,
      entrance: { ...card, x: 0 },
      aside: undefined,
      exit: { ...card, x: width - card.width },
      shelf: { x: 0, y: top, width, height: height - top - poolHeight - heading - 0.4 * em },
      pool: { x: 0, y: height - poolHeight, width, height: poolHeight },
      poolColumns: 2,
    };
  }
  const isRoomy = width > 56 * em;
  const card = { x: 0, width: (isRoomy ? 8.4 : 6.4) * em, height: cardHeight };
  const poolWidth = (width > 70 * em ? 18 : isRoomy ? 14 : 11.5) * em;
  const left = card.width + (isRoomy ? 2.4 : 1.6) * em;
  const inner = { y: heading, height: height - heading };
  const inset = Math.min(0.7 * em, Math.max(0, inner.height - 3.2 * cardHeight));
  return {
    isNarrow: false,
    entrance: { ...card, y: heading + inset },
    aside: inner.height > 3.1 * cardHeight ? { ...card, y: (height + heading - cardHeight) / 2 } : undefined,
    exit: { ...card, y: height - cardHeight - inset },
    shelf: { ...inner, x: left, width: width - left - poolWidth - (isRoomy ? 1.6 : 0.8) * em },
    pool: { ...inner, x: width - poolWidth, width: poolWidth },
    poolColumns: 1,
  };
}

/** Keeps the end of a long key, which is where keys tend to differ. */
export function shortened(key: string, letters: number): string {
  const width = (text: string): number => text.length + (text.match(/[^\u0020-\u00ff]/gu)?.length ?? 0);
  if (width(key) <= letters) return key;
  const afterColon = key.slice(key.lastIndexOf(':') + 1);
  let end = Array.from(afterColon || key);
  while (end.length > 1 && width(end.join('')) > letters - 2) end = end.slice(1);
  return `…${end.join('')}`;
}
