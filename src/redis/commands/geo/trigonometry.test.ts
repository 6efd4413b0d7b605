import { expect, test } from 'vitest';
import { arcsine, cosine, sine } from './trigonometry.ts';

test.each([
  ['sine', sine, Math.sin, -Math.PI, Math.PI],
  ['cosine', cosine, Math.cos, -Math.PI, Math.PI],
  ['arcsine', arcsine, Math.asin, 0, 1],
])("%s is within the last bits of the platform's", (_, ours, native, low, high) => {
  const errors = Array.from({ length: 10_001 }, (__, step) => {
    const x = low + ((high - low) * step) / 10_000;
    return Math.abs(ours(x) - native(x)) / (Math.abs(native(x)) || 1);
  });
  expect(Math.max(...errors)).toBeLessThan(2 * Number.EPSILON);
});
