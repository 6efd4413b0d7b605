import type { Totals } from '../history/traffic.ts';
import type { ProbeContext } from './probe.ts';

export interface RequestsQuery {
  /** Bars start at multiples of this, so that they hold still while the axis grows. */
  stepMs: number;
  fromMs: number;
}

/** Requests a second, in the stretch that ends at `atMs`. */
export type RequestRates = Totals;

const MOST_POINTS = 2000;

/** The whole run so far, past the playhead too. */
export const requestsProbe = {
  fromJournal({ history }: ProbeContext, { fromMs, stepMs }: RequestsQuery): RequestRates[] {
    const { totals } = history.traffic;
    const points: RequestRates[] = [];
    let before = totals.at(fromMs);
    const endMs = (totals.last?.atMs ?? 0) + stepMs;
    for (let atMs = fromMs + stepMs; before && atMs < endMs && points.length < MOST_POINTS; atMs += stepMs) {
      const after = totals.at(atMs) as Totals;
      if (after === before) continue;
      const perSecond = 1000 / (after.atMs - before.atMs);
      points.push({
        atMs: after.atMs,
        ok: (after.ok - before.ok) * perSecond,
        failed: (after.failed - before.failed) * perSecond,
        unknown: (after.unknown - before.unknown) * perSecond,
      });
      before = after;
    }
    return points;
  },
};
