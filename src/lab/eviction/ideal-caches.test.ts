import fc from 'fast-check';
import { expect, it } from 'vitest';
import { IDEAL_CACHES } from './ideal-caches.ts';

function hitsOf(name, trace, capacity) {
  const cache = IDEAL_CACHES[name]();
  return trace.filter((key) => cache.read(key, capacity)).length;
}

/** Bélády's rule, with the whole future in hand: drop the key that is next read last. */
function hitsWithForesight(trace, capacity) {
  let kept = [];
  return trace.filter((key, now) => {
    const isHit = kept.includes(key);
    const nextRead = (each) => trace.indexOf(each, now + 1) + 1 || trace.length + 1;
    kept = [...new Set([...kept, key])].sort((a, b) => nextRead(a) - nextRead(b)).slice(0, capacity);
    return isHit;
  }).length;
}

it('the optimum, which never looks ahead, scores what foresight would', () => {
  const traces = fc.array(fc.constantFrom(...'a b c d e f g h'.split(' ')), { maxLength: 80, size: 'max' });
  fc.assert(
    fc.property(traces, fc.integer({ min: 1, max: 6 }), (trace, capacity) => {
      expect(hitsOf('optimum', trace, capacity)).toBe(hitsWithForesight(trace, capacity));
    }),
    { seed: 1 },
  );
});

it('FIFO has Bélády’s anomaly, and LRU does not', () => {
  const trace = '1 2 3 4 1 2 5 1 2 3 4 5'.split(' ');
  expect([3, 4].map((capacity) => hitsOf('fifo', trace, capacity))).toEqual([3, 2]);
  expect([3, 4].map((capacity) => hitsOf('exactLru', trace, capacity))).toEqual([2, 4]);
});

it('the optimum does no worse than exact LRU when room is added late and then wavers', () => {
  const [optimum, lru] = [IDEAL_CACHES.optimum(), IDEAL_CACHES.exactLru()];
  const reads: [string, number][] = [
    ...['a', 'b', 'c', 'c', 'c', 'c'].map((key): [string, number] => [key, 4]),
    ['d', 100],
    ['a', 90],
    ['b', 90],
  ];
  const hitsOf = (cache) => reads.filter(([key, capacity]) => cache.read(key, capacity)).length;
  expect([hitsOf(optimum), hitsOf(lru)]).toEqual([5, 5]);
});
