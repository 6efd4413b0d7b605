import { sum } from 'd3';
import { expect, test } from 'vitest';
import { EXPIRY_TIMES, LFU_COUNTERS } from './curves.ts';
import { HIT_RATIOS, zipfTrace } from './hit-ratios.ts';
import real from './real.json' with { type: 'json' };
import { MEMORY_USAGE } from './sizes.ts';

const QUICK = [
  HIT_RATIOS.find(({ name }) => name.startsWith('allkeys-lru, 5')),
  EXPIRY_TIMES.find(({ name }) => name.startsWith('25% expire, until 50%')),
  ...LFU_COUNTERS.filter(({ name }) => name.endsWith(' 1000 hits')),
  ...MEMORY_USAGE.filter(({ name }) => !name.includes('10000')),
];

test('the trace is the one that real Redis was given', () => {
  expect(sum(zipfTrace())).toBe(real.trace.sumOfIds);
});

test.each(QUICK)('$name agrees with real Redis', (check) => {
  expect(Math.abs(check.measure() - check.real)).toBeLessThanOrEqual(check.tolerance);
});
