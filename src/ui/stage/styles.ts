import type { Size } from '../common/use-size.ts';
import type { Density, Needs, Occupant } from './layout.ts';

/** One size of card, in em of its own type. */
export interface Style {
  density: Density;
  scale: number;
  sizes: Record<Occupant['kind'], Size>;
  /** The least distance between neighbours, and the room above each card. */
  gap: number;
  tagRoom: number;
}

/** A status fits on one line at the first width, and on two at the second. */
export const STATUS_EM = { oneLine: 11.6, twoLines: 7.4 };
const WIDEST_WORDS_EM = 17;
const FIGURES_EM = 1.5;
const TAG_EM = 1.45;

/** The least distance from the middle of one such card to the middle of the next, which its status needs too. */
export function leastPitchOf(kind: Occupant['kind'], { sizes, gap, density }: Style): number {
  return Math.max(sizes[kind].width + gap, density === 'tile' ? 0 : STATUS_EM.twoLines);
}

/** How wide the words round a card may be, when its neighbours are that far away. */
export function wordsWidthOf(pitchEm: number): number {
  return Math.min(pitchEm - 0.2, WIDEST_WORDS_EM);
}

/** The room that a status needs beneath a card, when its neighbours are that far away. */
export function statusRoom(pitchEm: number): number {
  return pitchEm >= STATUS_EM.oneLine ? 1.95 : 3.1;
}

/** The styles whose cards have words, largest first, and the one for when none of those fits. */
export function stylesFor({ hasFigures, hasTags }: Omit<Needs, 'isCluster'>): {
  worded: Style[];
  tile: Style;
} {
  const extra = hasFigures ? FIGURES_EM : 0;
  const tagRoom = hasTags ? TAG_EM : 0;
  const full: Omit<Style, 'scale'> = {
    density: 'full',
    gap: 0.7,
    tagRoom,
    sizes: {
      server: { width: 12, height: 3.8 + extra },
      client: hasFigures ? { width: 10, height: 3.8 } : { width: 7, height: 3.2 },
      sentinel: { width: 7.2, height: 3.2 },
    },
  };
  const compact: Style = {
    density: 'compact',
    scale: 1,
    gap: 0.4,
    tagRoom,
    sizes: {
      server: { width: 8, height: 3.3 },
      client: { width: 6.4, height: 2.9 },
      sentinel: { width: 6.8, height: 2.9 },
    },
  };
  const oblong = { width: 3.3, height: 1.9 };
  return {
    worded: [...[1.3, 1.15, 1].map((scale) => ({ ...full, scale })), compact],
    tile: {
      density: 'tile',
      scale: 1,
      gap: 0.5,
      tagRoom: 0,
      sizes: { server: oblong, client: oblong, sentinel: { width: 2.6, height: 2.6 } },
    },
  };
}
