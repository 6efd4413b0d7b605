import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare as compareWith } from './comparison.ts';
import { MOST_KEYS, NAMED_KEYS } from './keys.ts';
import { keyCountsOf, nameIn, NOBODY } from './placement.ts';
import { SCHEME_NAMES } from './schemes.ts';

const compare = (experiment) => compareWith({ keyCount: MOST_KEYS, ...experiment });
const change = (id, weight, cascades = false) => ({ id, weight, cascades });
const idsOf = ({ nodes }) => nodes.map(({ id }) => id);

test.each([
  ['adding a node', [change(3, 1)]],
  ['killing m1', [change(0, 0)]],
  ['killing m2', [change(1, 0)]],
  ['killing m3', [change(2, 0)]],
])('on %s, the named keys are within about one key of the shares among thousands', (_, changes) => {
  const [few, many] = [NAMED_KEYS.length, MOST_KEYS].map((keyCount) =>
    compare({ keyCount, nodeCount: 3, points: 1, changes }),
  );
  for (const name of SCHEME_NAMES) {
    const [ofFew, ofMany] = [few, many].map(({ outcomes }) => {
      const { before, stages } = outcomes[name];
      return [stages[0].missCount, stages[0].carriedCount, ...keyCountsOf(before).values()];
    });
    for (const [index, count] of ofFew.entries())
      expect(Math.abs(count - (ofMany[index] * NAMED_KEYS.length) / MOST_KEYS)).toBeLessThan(1.2);
  }
});

test('a kill costs the ring only the dead node’s keys, and hands the replica its master’s slots', () => {
  const { ring, slots } = compare({ nodeCount: 3, points: 160, changes: [change(2, 0)] }).outcomes;
  expect(ring.stages[0].missCount).toBe(keyCountsOf(ring.before).get(2));
  expect(slots.stages[0]).toMatchObject({
    missCount: 0,
    movedCount: keyCountsOf(slots.before).get(2),
    placement: { arcs: slots.before.arcs },
  });
  expect(nameIn(slots.stages[0].placement, 2)).toBe('r3');
});

test('the slots of an overloaded master go to no other', () => {
  const changes = [2, 1].map((id) => ({ ...change(id, 0, true), isOrderly: true }));
  const last = compare({ nodeCount: 3, points: 160, changes }).outcomes.slots.stages.at(-1);
  expect(last).toMatchObject({
    fallenIds: [0],
    missCount: MOST_KEYS,
    unservedCount: MOST_KEYS,
    movedCount: 0,
  });
  expect(new Set(last.placement.owners)).toEqual(new Set([NOBODY]));
});

test('nodes that overload brought down stay down when another is added', () => {
  const changes = [change(0, 0, true), change(6, 1, true)];
  const fallen = compare({ nodeCount: 6, points: 1, changes: changes.slice(0, 1) }).outcomes.ring.stages.at(
    -1,
  );
  const { outcomes } = compare({ nodeCount: 6, points: 1, changes });
  expect(fallen.fallenIds).toHaveLength(5);
  expect(fallen.missCount).toBe(MOST_KEYS);
  expect(idsOf(outcomes.ring.stages[0].placement)).toEqual([6]);
  expect(idsOf(outcomes.slots.stages[0].placement)).toEqual([0, 1, 2, 3, 4, 5, 6]);
});

test('after any changes, no dead node is back and the share moved is that of the keys that changed hands', () => {
  const picks = fc.array(fc.tuple(fc.nat(7), fc.nat(3), fc.boolean()), { minLength: 1, maxLength: 6 });
  const holds = fc.property(fc.constantFrom(1, 4, 40), picks, (points, picked) => {
    let experiment = { nodeCount: 4, points, changes: [] };
    const dead = { modulo: new Set(), ring: new Set(), slots: new Set() };
    for (const [place, weight, cascades] of picked) {
      const { nodes, nextId } = compare(experiment);
      const next =
        place < nodes.length - 1 ? change(nodes[place].id, weight, cascades) : change(nextId, 1, cascades);
      experiment = { ...experiment, changes: [...experiment.changes, next] };
      for (const name of SCHEME_NAMES) {
        const { before, stages } = compare(experiment).outcomes[name];
        const placements = [before, ...stages.map(({ placement }) => placement)];
        for (const id of placements.flatMap(idsOf)) expect(dead[name].has(id)).toBe(false);
        const survivors = idsOf(placements.at(-1));
        for (const id of placements.flatMap(idsOf)) if (!survivors.includes(id)) dead[name].add(id);
        const { placement, movedCount, missCount, carriedCount } = stages.at(-1);
        const served = [...placement.owners.keys()].filter((key) => placement.owners[key] !== NOBODY);
        const moved = served.filter(
          (key) => nameIn(placement, placement.owners[key]) !== nameIn(before, before.owners[key]),
        );
        expect(movedCount).toBe(moved.length);
        expect(missCount + carriedCount).toBe(moved.length + MOST_KEYS - served.length);
      }
    }
    // After a reload, nothing is remembered but the experiment.
    const owners = (each) =>
      SCHEME_NAMES.map((name) => compare(each).outcomes[name].stages.at(-1).placement.owners.join());
    expect(owners(structuredClone(experiment))).toEqual(owners(experiment));
  });
  fc.assert(holds, { seed: 1, numRuns: 25 });
});
