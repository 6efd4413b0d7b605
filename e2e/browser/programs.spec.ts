import { createLab } from '../../dist/index.js';
import { labOf } from '../../dist/playwright.js';
import { expect } from './fixture.ts';
import { test } from './widget/site.ts';

const COUNTER = `redis.on('error', (error) => console.warn(error.message));
for (;;) {
  await redis.set(crypto.randomUUID(), [Math.random() ** 0.3, Math.sin(Date.now()), new Date()].join());
  await sleep(50 + Math.random() * 50);
}`;

/** Each of the last three is stopped by a budget, which must run out at the same step everywhere. */
const SCENARIO = {
  version: 1,
  seed: 5,
  topology: { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 1000 } },
  programs: [
    { name: 'api', code: COUNTER },
    { name: 'spinner', code: 'for (let turn = 0; ; turn++) if (turn % 1e6 === 0) console.log(turn);' },
    { name: 'hog', code: 'for (const all = []; ; ) console.log(all.push(new Uint8Array(3e6)));' },
    {
      name: 'diver',
      code: 'let depth = 0; try { (function dive() { depth++; dive(); })(); } finally { console.log(depth); }',
    },
  ],
  steps: [
    { at: '1s', kill: 'm1' },
    { at: '5s', restart: 'api' },
  ],
};

async function inNode(untilMs: number) {
  const lab = await createLab(SCENARIO);
  await lab.advance(untilMs);
  return { digest: await lab.digest(), summary: await lab.summary() };
}

test('a program has one digest and one summary in Node and in the page, and in the page’s past', async ({
  open,
}) => {
  const lab = await open('playground');
  await lab.load(SCENARIO);
  for (const stepMs of [0.5, 3332.5, 3667]) await lab.advance(stepMs);
  const expected = await inNode(7000);
  expect(expected.summary.requests.ok).toBeGreaterThan(30);
  expect({ digest: await lab.digest(), summary: await lab.summary() }).toEqual(expected);
  await lab.seek(2000);
  expect({ digest: await lab.digest(), summary: await lab.summary() }).toEqual(await inNode(2000));
});

test('and the same in a widget, whose worker can fetch nothing', async ({ embed }) => {
  const lab = await labOf(await embed('<redscope-lab></redscope-lab>'));
  await lab.load(SCENARIO);
  await lab.advance(7000);
  expect({ digest: await lab.digest(), summary: await lab.summary() }).toEqual(await inNode(7000));
});

test("a client's card gives up the word for its role before any of its name", async ({ open, node }) => {
  const lab = await open();
  const programs = ['website', 'api'].map((name) => ({
    name,
    code: 'setInterval(() => redis.ping(), 100);',
  }));
  await lab.load({ version: 1, topology: { mode: 'standalone' }, programs });
  await lab.advance(1000);
  await expect(node('website').locator('.node-figures')).toBeVisible();
  const name = node('website').getByText('website');
  expect(await name.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  await expect(node('website').getByText('program')).not.toBeInViewport();
  await expect(node('api').getByText('program')).toBeInViewport({ ratio: 1 });
});
