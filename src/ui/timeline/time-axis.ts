import { useFrame } from '../state/hooks.ts';

const FIRST_SPAN_MS = 30_000;
/** A short lesson starts with a span that it will fill. */
const LESSON_SPANS_MS = [10_000, 20_000];

/** How much time every chart shows, from 0. It doubles when full, so that marks seldom move. */
export function useSpanMs(): number {
  return useFrame(({ endMs, scenario: { lesson, until = Infinity } }) => {
    const firstMs = (lesson && LESSON_SPANS_MS.find((spanMs) => spanMs >= until)) ?? FIRST_SPAN_MS;
    return firstMs * 2 ** Math.max(0, Math.ceil(Math.log2(endMs / firstMs)));
  });
}

/** Turns a time into a position and back. d3's scales would bring colours and number formats into the first download. */
export interface TimeScale {
  (ms: number): number;
  invert(px: number): number;
  spanMs: number;
}

export function timeScale(spanMs: number, leftPx: number, rightPx: number): TimeScale {
  const widthPx = rightPx - leftPx;
  const invert = (px: number): number => ((px - leftPx) / widthPx) * spanMs;
  return Object.assign((ms: number) => leftPx + (ms / spanMs) * widthPx, { invert, spanMs });
}

const TICK_STEPS_SECONDS = [5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 10_800, 43_200, 86_400];

/** Round times, at least 70 px apart. */
export function timeTicks(spanMs: number, widthPx: number): { atMs: number; label: string }[] {
  const step =
    TICK_STEPS_SECONDS.find((seconds) => ((seconds * 1000) / spanMs) * widthPx >= 70) ?? spanMs / 1000;
  const [divisor, unit] = step >= 3600 ? [3600, 'h'] : step >= 60 ? [60, 'min'] : [1, 's'];
  return Array.from({ length: Math.floor(spanMs / 1000 / step) + 1 }, (_, index) => ({
    atMs: index * step * 1000,
    label: `${(index * step) / divisor}\u00a0${unit}`,
  }));
}
