import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare, KEY_COUNT } from './comparison.ts';
import { SCHEME_NAMES } from './schemes.ts';

const change = (id, weight, cascades = false) => ({ id, weight, cascades });
const idsOf = ({ nodes }) => nodes.map(({ id }) => id);

test('a scheme that moves less than even shares would is named, so that the caption can say why', () => {
  const { outcomes, lastChange } = compare({ nodeCount: 3, points: 160, changes: [change(2, 0)] });
  const held = outcomes.ring.before.owners.filter((owner) => owner === 2).length / KEY_COUNT;
  expect(outcomes.ring.stages[0].movedShare).toBe(held);
  expect(held).toBeLessThan(0.3);
  expect(lastChange.evenShare).toBeCloseTo(1 / 3);
  expect(lastChange.belowEven).toContain('ring');
  expect(lastChange.belowEven).not.toContain('modulo');
});

test('nodes that overload brought down stay down when another is added', () => {
  const changes = [change(0, 0, true), change(6, 1, true)];
  const fallen = compare({ nodeCount: 6, points: 1, changes: changes.slice(0, 1) }).outcomes.ring.stages.at(
    -1,
  );
  const { outcomes, lastChange } = compare({ nodeCount: 6, points: 1, changes });
  expect(fallen.fallenIds).toHaveLength(5);
  expect(fallen.movedShare).toBeUndefined();
  expect(idsOf(outcomes.ring.stages[0].placement)).toEqual([6]);
  expect(idsOf(outcomes.slots.stages[0].placement)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(lastChange.shortOfNodes).toEqual(['ring']);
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
        const moved = before.owners.filter((owner, key) =>
          placements.some(({ owners }) => owners[key] !== owner),
        );
        expect(stages.at(-1).movedShare).toBe(survivors.length > 0 ? moved.length / KEY_COUNT : undefined);
      }
    }
    // After a reload, nothing is remembered but the experiment.
    const owners = (each) =>
      SCHEME_NAMES.map((name) => compare(each).outcomes[name].stages.at(-1).placement.owners.join());
    expect(owners(structuredClone(experiment))).toEqual(owners(experiment));
  });
  fc.assert(holds, { seed: 1, numRuns: 25 });
});
