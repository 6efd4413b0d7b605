import type { AppFigures } from '../../lab/app/snapshot.ts';
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatFineShare,
  formatRate,
  formatShare,
} from '../common/format.ts';

const FORMATS = {
  hitRatio: formatFineShare,
  queries: formatCount,
  peakQueries: formatRate,
  p50Ms: formatDuration,
  p99Ms: formatDuration,
  callers: formatCount,
  served: formatCount,
  refused: formatCount,
  errors: formatCount,
  waiting: formatCount,
  stale: formatCount,
  fallbacks: formatCount,
  falsePositiveRate: formatFineShare,
  memoryBytes: formatBytes,
  busiestShare: formatShare,
} satisfies Partial<Record<keyof AppFigures, (value: number) => string>>;

export type FigureName = keyof typeof FORMATS;

export function formatFigure(name: FigureName, value: number | undefined): string {
  return value === undefined || Number.isNaN(value) ? '–' : FORMATS[name](value);
}

export function toneOf(name: FigureName, value = 0): 'fault' | 'suspicion' | undefined {
  if (value === 0) return undefined;
  return name === 'errors'
    ? 'fault'
    : ['refused', 'stale', 'fallbacks'].includes(name)
      ? 'suspicion'
      : undefined;
}

export function perSecond(count: number, { spanMs }: AppFigures): number {
  return spanMs > 0 ? (count * 1000) / spanMs : 0;
}
