import { afterAll, expect, test, vi } from 'vitest';
import { PRESETS } from '../../lessons/presets.ts';
import { createLab } from '../lab.ts';

const FAULTS = [
  { at: '1s', kill: 'm1' },
  { at: '9s', hotKey: 'hot', rate: 100 },
  { at: '10s', restart: 'm1', wipe: true },
  { at: '18s', pause: 'r1' },
  { at: '19s', cut: [['r2'], ['m1', 'r1']] },
  { at: '26s', resume: 'r1' },
  { at: '27s', heal: 'all' },
  { at: '30s', stop: 'r2' },
  { at: '31s', restart: 'r2' },
];
const LOADS = [
  { rate: 100, writes: 0.5, ttl: '1s', valueSize: 1000 },
  { rate: 20, readFrom: 'replicas', refresh: 'subscribe' },
];

/** The lab as a page has it: the modules are fresh, and nothing has been fetched. */
async function inPage() {
  vi.resetModules();
  vi.doMock('#extras', () => import('./fetched.ts'));
  const [lab, fetched] = await Promise.all([import('../lab.ts'), import('./fetched.ts')]);
  return { createLab: lab.createLab, hasFetched: () => fetched.extras !== undefined };
}

// Test files share their modules.
afterAll(() => {
  vi.doUnmock('#extras');
  vi.resetModules();
});

test('plain labs run without the extras, and the same as with them, whenever they arrive', async () => {
  const page = await inPage();
  const scenarios = [
    { ...PRESETS.sentinel, steps: FAULTS },
    { ...PRESETS.sentinel, load: LOADS, steps: FAULTS },
    {
      version: 1,
      topology: { mode: 'replication', config: { maxmemory: 1_200_000 } },
      load: LOADS,
      steps: FAULTS,
    },
  ];
  const pairs = await Promise.all(
    scenarios.map((each) => Promise.all([page.createLab(each), createLab(each)])),
  );
  for (const lab of pairs.flat()) await lab.advance(45_000);
  expect(page.hasFetched()).toBe(false);

  for (const pair of pairs) {
    const [fetching, whole] = await Promise.all(
      pair.map(async (lab) => [
        await lab.command('r1', ['COMMAND', 'COUNT']),
        await lab.command('r1', ['ZCARD', 'z']),
        await lab.command('r1', ['INFO', 'everything']),
        await lab.digest(),
      ]),
    );
    expect(fetching).toEqual(whole);
  }
  expect(page.hasFetched()).toBe(true);
});

test('a directive that names a command brings the extras before it is checked', async () => {
  const page = await inPage();
  const topology = { mode: 'standalone', config: { 'rename-command': 'ZADD PUT' } };
  const lab = await page.createLab({ version: 1, topology });
  expect(await lab.command('m1', ['PUT', 'z', 1, 'a'])).toBe(1);
});
