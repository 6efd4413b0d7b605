import type { CSSProperties } from 'react';

/** The least height in pixels on a phone, and in a text column. */
export type Heights = readonly [narrow: number, wide: number];

/** How a view is fitted into a widget. */
export interface Figure {
  /** Enough for the tallest state of its own lab, so that the widget does not grow as that plays. */
  heights: Heights;
  /** It is laid out like a document, and is as much taller than that as its content makes it. */
  flows?: boolean;
  /** The parts that can be shown alone. */
  panels?: Record<string, Heights>;
}

const USUAL: Figure = { heights: [460, 400] };
const SIDES = { problem: [460, 460], remedy: [460, 460] } as const;

const FIGURES: Record<string, Figure> = {
  topology: { heights: [460, 380] },
  ballots: { heights: [580, 440] },
  votes: {
    heights: [1230, 645],
    flows: true,
    panels: { suspicion: [200, 200], election: [200, 200], replica: [200, 200], chart: [120, 120] },
  },
  stampede: { heights: [840, 460], panels: SIDES },
  penetration: { heights: [840, 460], panels: SIDES },
  avalanche: { heights: [840, 460], panels: SIDES },
  consistency: { heights: [840, 460], panels: SIDES },
  'hit-ratio': { heights: [840, 460], panels: SIDES },
  cache: {
    heights: [845, 615],
    flows: true,
    panels: { flow: [460, 400], charts: [560, 380], table: [200, 200], commands: [200, 200] },
  },
  eviction: { heights: [720, 460] },
  policies: { heights: [560, 560], flows: true, panels: { chart: [260, 300], table: [300, 300] } },
  locks: { heights: [560, 420] },
  'lock-program': { heights: [680, 620], flows: true, panels: { lanes: [380, 340], program: [200, 200] } },
  'lock-table': { heights: [870, 400], flows: true },
  'lock-code': { heights: [1240, 1100] },
  'cache-code': { heights: [1020, 1000] },
  code: { heights: [1020, 900] },
  gossip: { heights: [690, 440], panels: { graph: [380, 440], summary: [280, 280] } },
  opinions: { heights: [750, 400], flows: true, panels: { grid: [380, 380], traffic: [280, 280] } },
  slots: {
    heights: [720, 360],
    flows: true,
    panels: { map: [300, 360], route: [100, 100], balance: [160, 160] },
  },
  'hot-key': { heights: [620, 440] },
  sync: { heights: [570, 420] },
  replication: {
    heights: [1160, 635],
    flows: true,
    panels: { streams: [220, 220], lost: [200, 200], chart: [120, 120] },
  },
  keys: { heights: [620, 400], panels: { keys: [320, 320], disk: [320, 320] } },
  messages: { heights: [460, 400] },
  sharding: {
    heights: [1300, 560],
    flows: true,
    panels: { modulo: [560, 480], ring: [660, 600], slots: [600, 480] },
  },
  console: { heights: [300, 280] },
};

export const VIEW_IDS = Object.keys(FIGURES);

export function figureOf(view: string): Figure {
  return Object.hasOwn(FIGURES, view) ? FIGURES[view] : USUAL;
}

export function panelsOf(view: string): string[] {
  return Object.keys(figureOf(view).panels ?? {});
}

export function heightsOf(view: string, panel?: string): Heights {
  const { heights, panels } = figureOf(view);
  return (panel && panels?.[panel]) || heights;
}

export function heightStyle([narrow, wide]: Heights, name = 'height'): CSSProperties {
  return { [`--narrow-${name}`]: `${narrow}px`, [`--wide-${name}`]: `${wide}px` };
}
