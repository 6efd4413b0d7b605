import type { QueryBar, Stampede } from '../../../lab/app/pictures/stampede.ts';
import { EXPIRY_NOTICE_MS } from '../../../shared/cache.ts';
import type { PictureBox } from '../../picture/use-picture-box.ts';
import { AXIS_EM } from '../marks.tsx';

/** Both sides are drawn to one scale: up to this time, and with room for this many rows of the crowd. */
export interface Scale {
  toMs: number;
  rowCount: number;
}

export interface Layout {
  x: (ms: number) => number;
  /** The middle of the row of a request that came then, and has that place in the crowd. */
  y: (atMs: number, place: number | undefined) => number;
  yOfQuery: (query: QueryBar) => number;
  /** Where a request that did not miss is drawn: in a level lane beneath the key. */
  yOfHit: (atMs: number) => number;
  hitRadius: number;
  /** Where the rows begin, and where those of the crowd do. */
  top: number;
  crowdTop: number;
  /** Of a bar in the crowd. */
  thickness: number;
  radius: number;
  /** It begins long before the expiry, to show a rebuild that comes early. */
  isEarly: boolean;
}

/** A line of labels, under it the key's own bar, and under that the requests that hit. */
export const KEY_LANE_EM = { labels: 1.35, bar: 1.45, hits: 1.7 };
/** The shares of the height that go to the misses before the crowd and after it. */
const BANDS = { before: 0.07, early: 0.18, after: 0.08 };
const WIDEST_ROW_EM = 1.75;
/** More hits than this would merge into a line, so they are scattered over their lane. */
const FEW_HITS = 50;

/**
 * Time runs to the right. The hits stay in one lane, and the misses go down in order of arrival.
 * Those of the crowd have a row each, and any before or after it close up.
 */
export function layOut(
  stampede: Stampede,
  { width, height, em }: PictureBox,
  { toMs, rowCount }: Scale,
): Layout {
  const { fromMs, approach, leadMs, tailMs, crowd, stride } = stampede;
  const isEarly = leadMs > EXPIRY_NOTICE_MS;
  const margin = 0.3 * em;
  const top = (KEY_LANE_EM.labels + KEY_LANE_EM.bar + KEY_LANE_EM.hits) * em;
  const scatter = stampede.rows.length > FEW_HITS ? KEY_LANE_EM.hits - 0.6 : 0;
  const room = height - top - (AXIS_EM + 0.5) * em;
  const [before, after] = [room * (isEarly ? BANDS.early : BANDS.before), room * BANDS.after];
  const pitch = Math.max(0, Math.min(WIDEST_ROW_EM * em, (room - before - after) / rowCount));
  // An early query has its label above it.
  const headroom = isEarly ? approach * 1.3 * em : 0;
  const slope =
    (1 - approach) * (room / (toMs - fromMs)) + approach * (Math.max(0, before - margin - headroom) / leadMs);
  const y: Layout['y'] = (atMs, place) => {
    if (place !== undefined) return top + before + (place + 0.5) * pitch;
    if (atMs < crowd.untilMs) return top + Math.min(room, headroom + Math.max(0, (atMs - fromMs) * slope));
    const share = Math.min(1, (atMs - crowd.untilMs) / tailMs);
    return top + before + crowd.count * pitch + margin + share * (after - margin);
  };
  return {
    x: (ms) => Math.max(0, Math.min(width, ((ms - fromMs) / (toMs - fromMs)) * width)),
    y,
    yOfQuery: ({ askedMs, place }) => y(askedMs, place),
    // The fraction of a millisecond is as good as random, and is the same in every frame.
    yOfHit: (atMs) => top - (KEY_LANE_EM.hits / 2 + scatter * ((atMs % 1) - 0.5)) * em,
    hitRadius: (scatter > 0 ? 0.14 : 0.34) * em,
    top,
    crowdTop: top + before,
    thickness: pitch < 2 ? pitch * stride * 0.9 : Math.max(pitch * 0.72, pitch - 2.5),
    radius: Math.max(0.11 * em, Math.min(0.34 * em, pitch * 0.45)),
    isEarly,
  };
}
