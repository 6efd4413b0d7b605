import type { Page } from '@playwright/test';
import { median } from 'd3';
import { labOf } from '../../dist/playwright.js';
import { atLeast, atMost, type Case, type Figure, rounded } from '../case.ts';
import { frameRate, longestTaskMs, memoryOf, millisecondsOf, withPage } from './browser.ts';

const BUSY_CLUSTER = {
  version: 1,
  topology: { mode: 'cluster', masters: 15, config: { 'cluster-node-timeout': 5000 } },
  load: [{ name: 'shop', rate: 6000, zipf: 1 }],
} as const;

export const page: Case = () =>
  withPage(async (tab, url) => {
    await tab.goto(url);
    const lab = await labOf(tab);
    await lab.load(BUSY_CLUSTER);
    await lab.advance(120_000);
    await lab.setSpeed(1);
    await lab.play();
    const { perSecond: rate } = await frameRate(tab, 5);
    const actions: number[] = [];
    for (let number = 1; number <= 9; number++)
      actions.push(await millisecondsOf(tab, `do({ kill: 'r${number}' })`));
    await lab.pause();
    const scrubs: number[] = [];
    for (let step = 1; step <= 21; step++)
      scrubs.push(await millisecondsOf(tab, `seek(${(step * 47_000) % 120_000})`));
    await lab.seek(119_000);
    const replaySeconds = (await millisecondsOf(tab, `do({ kill: 'm1' })`)) / 1000;
    return [
      atLeast('30 nodes at 6,000 requests a second, frames a second', Math.round(rate), 60, ''),
      atMost('…until an action shows', median(actions), 100, ' ms'),
      atMost('…until a scrub shows', median(scrubs), 50, ' ms'),
      { what: '…acting two minutes in, in the past', measured: `${rounded(replaySeconds)} s` },
    ];
  });

const CLUSTER_VIEWS = ['keys', 'topology', 'votes', 'gossip', 'opinions', 'slots', 'replication', 'messages'];
const VIEWS_BY_ROUTE = { cache: ['cache'], eviction: ['eviction', 'policies'], locks: ['locks'] };

async function rateOfView(tab: Page, view: string): Promise<Figure> {
  await tab.evaluate((name) => window.redscope.show(name), view);
  const { perSecond, cpuMsEach } = await frameRate(tab);
  const figure = atLeast(`…${view}, frames a second`, Math.round(perSecond), 55, '');
  return { ...figure, measured: `${figure.measured}, at ${rounded(cpuMsEach)} ms of the main thread each` };
}

/** Every view while time runs: those of a busy cluster that has just failed over, and the others in their own labs. */
export const views: Case = () =>
  withPage(async (tab, url) => {
    const figures: Figure[] = [];
    await tab.goto(url);
    const busy = await labOf(tab);
    await busy.load({ ...BUSY_CLUSTER, steps: [{ at: '5s', kill: 'm1' }] });
    for (const [route, names] of Object.entries({ '': CLUSTER_VIEWS, ...VIEWS_BY_ROUTE })) {
      if (route) await tab.goto(`${url}?${route}#/${route}`);
      const lab = await labOf(tab);
      await lab.show(names.at(-1));
      await lab.advance(15_000);
      await lab.setSpeed(1);
      await lab.play();
      for (const view of names) figures.push(await rateOfView(tab, view));
    }
    return figures;
  });

/** From a link, through a failover. NODES sets another size. */
export const crowd: Case = () =>
  withPage(async (tab, url) => {
    const nodeCount = Number(process.env.NODES ?? 1000);
    const scenario = {
      ...BUSY_CLUSTER,
      topology: { mode: 'cluster', masters: nodeCount / 2 },
      load: [{ rate: 500 }],
    };
    await tab.route('**/scenario.json', (route) => route.fulfill({ json: scenario }));
    await tab.goto(`${url}?paused#/file`);
    const loadingMs = await longestTaskMs(tab, () => labOf(tab));
    const figures = [
      atMost(
        `${rounded(nodeCount)} nodes in the page, ready in`,
        (await tab.evaluate(() => performance.now())) / 1000,
        15,
        ' s',
      ),
      atMost('…longest task while loading', loadingMs, 200, ' ms'),
    ];
    const lab = await labOf(tab);
    await lab.do({ kill: 'm1' });
    await lab.setSpeed(1);
    await lab.play();
    const winning = async () => (await lab.logs()).find(({ text }) => text.includes('election won'));
    const liveMs = await longestTaskMs(tab, async () => {
      while (!(await winning())) await tab.waitForTimeout(2000);
    });
    figures.push(atMost('…while it plays up to the failover', liveMs, 200, ' ms'));
    await lab.advance(1000);
    const wonAtMs = (await winning()).at;
    for (const view of CLUSTER_VIEWS) {
      // Keys of the past would take a replay, so they are shown first, in the present.
      if (view !== 'keys') await lab.seek(wonAtMs - 2000);
      let perSecond = 0;
      const taskMs = await longestTaskMs(tab, async () => {
        await lab.show(view);
        ({ perSecond } = await frameRate(tab));
        await lab.show('replication');
      });
      const figure = atMost(`…in ${view}, through the election`, taskMs, 200, ' ms');
      figures.push({ ...figure, measured: `${figure.measured}, at ${rounded(perSecond)} frames a second` });
    }
    figures.push(atMost('…until Pause shows', await millisecondsOf(tab, 'pause()'), 500, ' ms'));
    return [...figures, atMost("…the worker's heap", (await memoryOf(tab)).workerMb, 1000, ' MB')];
  });
