import { expect, test } from 'vitest';
import type { CacheState } from '../lab/probes/cache.ts';
import { runToEnd } from '../lab/report.ts';
import { Session } from './session.ts';

const MUTEX = { name: 'mutex', app: { remedies: { localMutex: true } } };
const SCENARIO = {
  version: 1,
  topology: { mode: 'standalone' },
  app: { items: 10, database: { hotQuery: '100ms' }, traffic: { visitors: { rate: 200, hot: 1 } } },
};
const QUESTIONS = {
  own: { probe: 'cache', query: {} },
  rival: { probe: 'cache', query: {}, variant: 'mutex' },
} as const;

async function totals(session: Session) {
  const { own, rival } = session.frame(0, QUESTIONS)!.answers as Record<string, CacheState>;
  return { own: own.total, rival: rival.total };
}

test('a variant shares the playhead and every action, in the past too', async () => {
  const session = new Session();
  await session.load(SCENARIO);
  session.frame(0, QUESTIONS);
  await session.advance(500);
  await session.do({ flush: 'all' });
  await session.advance(1500);
  const digest = await session.digest();

  await session.setVariants([MUTEX]);
  const late = await totals(session);
  expect(late.own.queries).toBeGreaterThan(10);
  expect(late.rival).toMatchObject({ queries: 3, attempts: late.own.attempts });
  expect(await session.digest()).toBe(digest);

  await session.seek(300);
  expect((await totals(session)).rival).toMatchObject({ queries: 0, spanMs: 300 });

  // The flush at 500 ms belongs to a future that is now gone.
  await session.do({ expire: 'hot', in: '1s' });
  await session.seek(1200);
  expect((await totals(session)).rival.queries).toBe(0);
  await session.seek(2000);
  const { variants } = await runToEnd({ ...(await session.recording()), until: 2000 });
  expect((await totals(session)).rival).toEqual({ ...variants?.[0].summary.app, queries: 3 });
});

test('a variant keeps pace while the lab plays', async () => {
  const session = new Session();
  await session.load({ ...SCENARIO, variants: [MUTEX] });
  await session.play();
  for (let frame = 0; frame < 10; frame++) session.frame(50, QUESTIONS);
  await session.pause();
  const { own, rival } = await totals(session);
  expect(own.attempts).toBeGreaterThan(0);
  expect(rival.attempts).toBe(own.attempts);
});
