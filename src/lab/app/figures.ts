import type { Figure, Unit } from '../conditions/figures.ts';
import type { AppFigures } from './journal.ts';

const ofApp = (name: keyof AppFigures, unit: Unit = 'count'): Figure => ({
  unit,
  ofWindow: ({ app }, fromMs, toMs) => app?.figures(fromMs, toMs)[name] ?? NaN,
});

/** What a condition can ask of a scenario's `app`. */
export const APP_FIGURES = {
  cacheHitRatio: ofApp('hitRatio', 'share'),
  cacheMisses: ofApp('misses'),
  queries: ofApp('queries'),
  hotQueries: ofApp('hotQueries'),
  wastedQueries: ofApp('wasted'),
  peakQueries: ofApp('peakQueries'),
  peakQueue: ofApp('peakQueue'),
  collapses: ofApp('collapses'),
  p50: ofApp('p50Ms', 'ms'),
  p99: ofApp('p99Ms', 'ms'),
  staleAnswers: ofApp('stale'),
  callers: ofApp('callers'),
  served: ofApp('served'),
  refused: ofApp('refused'),
  shed: ofApp('shed'),
  fallbacks: ofApp('fallbacks'),
  blocked: ofApp('blocked'),
  falsePositiveRate: ofApp('falsePositiveRate', 'share'),
  cacheMemory: ofApp('memoryBytes', 'bytes'),
  busiestCpu: ofApp('busiestShare', 'share'),
};
