import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { fromJSONSchema } from 'zod';
import { readScenario } from '../../src/lab/scenario/read.ts';
import { EVICTION_LAB } from '../../src/lessons/eviction.ts';
import { PRESETS } from '../../src/lessons/presets.ts';

const schema = fromJSONSchema(createRequire(import.meta.url)('redscope/scenario.schema.json'));
const isAccepted = (scenario) => schema.safeParse(scenario).success;
const LEAST = { version: 1, topology: { mode: 'sentinel' } };

test('it accepts every lesson, incident and preset', () => {
  const files = readdirSync('src/lessons', { recursive: true }).filter((name) => name.endsWith('.yaml'));
  const scenarios = [
    ...files.map((name) => [
      name,
      parse(readFileSync(`src/lessons/${String(name)}`, 'utf8'), { merge: true }),
    ]),
    ...Object.entries({ ...PRESETS, EVICTION_LAB }),
  ];
  expect(files.length).toBeGreaterThan(60);
  expect(scenarios.filter(([, scenario]) => !isAccepted(scenario)).map(([name]) => name)).toEqual([]);
});

test.each([
  { topology: { mode: 'sentinel', replica: 2 } },
  { topology: { mode: 'ring' } },
  { seed: 1.5 },
  { steps: [{ at: '1s', kill: 'm1', wipe: true }] },
  { steps: [{ kill: 'm1' }] },
  { expect: [{ not: { any: [{ figure: 'outages' }] } }] },
  { app: { remedies: { mutex: { leas: '1s' } } } },
  { variants: [{ name: 'a', topology: { quorom: 1 } }] },
  { lesson: { title: 'a', captions: [{ say: 'b', try: [{ crash: 'm1' }] }] } },
])('it refuses %j, as the reader does', async (fields) => {
  expect(isAccepted({ ...LEAST, ...fields })).toBe(false);
  await expect(readScenario({ ...LEAST, ...fields })).rejects.toThrow(/expected|unknown field/);
});

test('a JSON file may name it', async () => {
  const scenario = { $schema: './node_modules/redscope/dist/page/scenario.schema.json', ...LEAST };
  expect(isAccepted(scenario)).toBe(true);
  expect(await readScenario(JSON.stringify(scenario))).toEqual(LEAST);
});
