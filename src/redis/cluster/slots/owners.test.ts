import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SlotOwners } from './owners.ts';

it('runs of owners answer as a table of all slots would', () => {
  const changes = fc.array(fc.tuple(fc.nat(20), fc.nat(9), fc.nat(3)), { maxLength: 20 });
  const property = fc.property(changes, (all) => {
    const owners = new SlotOwners();
    const table = Array(30).fill(0);
    for (const [first, length, number] of all) {
      const former = table.slice(first, first + length + 1).filter((each, at, own) => each !== own[at - 1]);
      expect(owners.within(first, first + length)).toEqual(former);
      owners.set(first, first + length, number);
      table.fill(number, first, first + length + 1);
      expect(table.map((_, slot) => owners.of(slot))).toEqual(table);
    }
  });
  fc.assert(property, { seed: 1 });
});
