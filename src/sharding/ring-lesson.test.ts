import { expect, test } from 'vitest';
import { readScenario } from '../lab/scenario/read.ts';
import { lessonSource } from '../lessons/course.ts';
import { compare, experimentFor } from './comparison.ts';
import { imbalanceOf } from './placement.ts';

// The ring's picture runs no lab, so `expect` cannot speak of it.
test('what the hash-ring lesson says is what its view shows', async () => {
  const { lesson } = await readScenario(await lessonSource('hash-ring'));
  const [, added, skewed, cascade, level] = lesson.captions.map(
    ({ sharding }) => compare(experimentFor(sharding)).outcomes,
  );
  expect(added.modulo.stages[0].missCount).toBe(9);
  expect(added.ring.stages[0].missCount).toBe(2);
  expect(added.slots.stages[0]).toMatchObject({ missCount: 0, carriedCount: 3 });
  expect(imbalanceOf(skewed.ring.before)).toBeGreaterThan(2);
  expect(cascade.ring.stages.length).toBeGreaterThan(3);
  expect(level.ring.stages).toHaveLength(1);
  expect(imbalanceOf(level.ring.stages[0].placement)).toBeLessThan(1.2);
});
