import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runToEnd } from '../../lab/report.ts';
import { readScenario } from '../../lab/scenario/read.ts';

const SEEDS = [1, 2, 3];
const names = readdirSync(import.meta.dirname).flatMap((file) => /^[\w-]+(?=\.yaml$)/.exec(file) ?? []);
const read = (name) => readScenario(readFileSync(`${import.meta.dirname}/${name}.yaml`, 'utf8'));

/** The paths at which two values differ. Steps that one has and the other lacks count as one difference. */
function differences(a, b, path = '') {
  if (JSON.stringify(a) === JSON.stringify(b)) return [];
  if (typeof a !== 'object' || typeof b !== 'object' || a.length !== b.length) return [path];
  return Object.keys({ ...a, ...b }).flatMap((key) => differences(a[key], b[key], `${path}/${key}`));
}

test('they are found', () => expect(names.length).toBeGreaterThanOrEqual(16));

describe.each(names)('%s', (name) => {
  test.each([name, `${name}.twin`])('%s ends as it expects', async (file) => {
    const scenario = await read(file);
    for (const seed of SEEDS)
      expect((await runToEnd({ ...scenario, seed })).failures, `seed ${seed}`).toEqual([]);
  });

  test('its twin differs in one setting, and ends otherwise', async () => {
    const [incident, twin] = [await read(name), await read(`${name}.twin`)];
    const alike = { ...twin, title: incident.title, expect: incident.expect };
    expect(differences(incident, alike)).toHaveLength(1);
    expect((await runToEnd(alike)).passed).toBe(false);
  });
});
