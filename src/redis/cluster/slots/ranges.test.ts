import fc from 'fast-check';
import { expect, it } from 'vitest';
import { countOf, each, includes, slotsOf, union, where, without } from './ranges.ts';

const ALL = slotsOf([[0, 60]]);
const anySlots = fc
  .array(fc.tuple(fc.nat(50), fc.nat(8)), { maxLength: 6 })
  .map((starts) => slotsOf(starts.map(([first, length]) => [first, first + length])));

it('sets of slots behave as sets, and have one spelling each', () => {
  const property = fc.property(anySlots, anySlots, (a, b) => {
    expect(union(a, b)).toEqual(where(ALL, (slot) => includes(a, slot) || includes(b, slot)));
    expect(without(a, b)).toEqual(where(ALL, (slot) => includes(a, slot) && !includes(b, slot)));
    expect([...each(a)]).toHaveLength(countOf(a));
  });
  fc.assert(property, { seed: 1 });
});
