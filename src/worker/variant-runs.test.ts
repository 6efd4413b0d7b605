import { expect, test } from 'vitest';
import type { CacheState } from '../lab/probes/cache.ts';
import { runToEnd } from '../lab/report.ts';
import { createWorkerLab } from './worker-lab.ts';

const MUTEX = { name: 'mutex', app: { remedies: { localMutex: true } } };
const SCENARIO = {
  version: 1,
  topology: { mode: 'standalone' },
  app: { items: 10, database: { hotQuery: '100ms' }, traffic: { visitors: { rate: 200, hot: 1 } } },
};
const QUESTIONS = {
  own: { probe: 'cache', query: {} },
  variant: { probe: 'cache', query: {}, variant: 'mutex' },
} as const;

async function totals(lab) {
  const { own, variant } = lab.frame(0, QUESTIONS)!.answers as Record<string, CacheState>;
  return { own: own.total, variant: variant.total };
}

test('a variant shares the playhead and every action, in the past too', async () => {
  const lab = createWorkerLab();
  await lab.load(SCENARIO);
  lab.frame(0, QUESTIONS);
  await lab.advance(500);
  await lab.do({ flush: 'all' });
  await lab.advance(1500);
  const digest = await lab.digest();

  await lab.setVariants([MUTEX]);
  const late = await totals(lab);
  expect(late.own.queries).toBeGreaterThan(10);
  expect(late.variant).toMatchObject({ queries: 3, attempts: late.own.attempts });
  expect(await lab.digest()).toBe(digest);

  await lab.seek(300);
  expect((await totals(lab)).variant).toMatchObject({ queries: 0, spanMs: 300 });

  // The flush at 500 ms belongs to a future that is now gone.
  await lab.do({ expire: 'hot', in: '1s' });
  await lab.seek(1200);
  expect((await totals(lab)).variant.queries).toBe(0);
  await lab.seek(2000);
  const { variants } = await runToEnd({ ...(await lab.recording()), until: 2000 });
  expect((await totals(lab)).variant).toEqual({ ...variants?.[0].summary.app, queries: 3 });
});

test('a variant keeps pace while the lab plays', async () => {
  const lab = createWorkerLab();
  await lab.load({ ...SCENARIO, variants: [MUTEX] });
  await lab.play();
  for (let frame = 0; frame < 10; frame++) lab.frame(50, QUESTIONS);
  await lab.pause();
  const { own, variant } = await totals(lab);
  expect(own.attempts).toBeGreaterThan(0);
  expect(variant.attempts).toBe(own.attempts);
});
