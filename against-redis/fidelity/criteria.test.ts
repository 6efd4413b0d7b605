import { expect, test } from 'vitest';
import { compare, score } from './criteria.ts';

const real = { n: 20, p10: 1900, median: 2000, p90: 2100, interval: [1950, 2300] };

function scoreOf(reference, observations) {
  return score([compare({ trials: 20, ...reference }, observations)]);
}

test.each([
  [2090, 200, 1, 1],
  [2250, 110, 1, 1],
  [1890, 390, 0, 1],
  [2310, 90, 0, 0],
  [2000, 410, 1, 0],
])('a median of %i and a spread of %i', (median, width, medians, spreads) => {
  const seeds = [-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5].map((step) => ({
    milestones: { elected: median + (step * width) / 8 },
  }));
  expect(scoreOf({ milestones: { elected: real } }, seeds)).toMatchObject({
    medians: [medians, 1],
    spreads: [spreads, 1],
  });
});

test('what never happened must never happen, and what is not measured is a miss', () => {
  const seeds = [{ milestones: { a: undefined, b: undefined } }, { milestones: { a: undefined, b: 5 } }];
  expect(scoreOf({ milestones: { a: 'never', b: 'never', c: 'never' } }, seeds).medians).toEqual([1, 3]);
});

test('rates are judged by their mean, and outcomes by the commonest', () => {
  const reference = { rates: { near: 10, far: 10 }, outcomes: { order: { value: 'a b', n: 3, of: 4 } } };
  const seeds = [
    { rates: { near: 8, far: 11 }, outcomes: { order: ['a b', 'b a'] } },
    { rates: { near: 13, far: 12 }, outcomes: { order: 'b a' } },
  ];
  expect(scoreOf(reference, seeds)).toMatchObject({ rates: [1, 2], outcomes: [0, 1] });
});
