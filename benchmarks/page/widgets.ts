import type { Page } from '@playwright/test';
import { atLeast, atMost, type Case } from '../case.ts';
import { frameRate, withPage } from './browser.ts';

/** Seconds from asking for a page of that many widgets, all in sight, until the last is ready. */
async function secondsUntilReady(tab: Page, url: string, count: number): Promise<number> {
  const body = `<!doctype html><body style="display: grid; grid-template-columns: repeat(5, 1fr)">
    <script>let ready = 0; addEventListener('ready', () => ++ready === ${count} && (window.readyMs = performance.now()), true)</script>
    <script type="module" src="embed/embed.js"></script>${'<redscope-lab></redscope-lab>'.repeat(count)}`;
  await tab.route('**/widgets.html', (route) => route.fulfill({ body, contentType: 'text/html' }));
  await tab.goto(`${url}widgets.html`);
  return Number(await (await tab.waitForFunction('window.readyMs')).jsonValue()) / 1000;
}

export const widgets: Case = () =>
  withPage(async (tab, url) => {
    await tab.setViewportSize({ width: 2560, height: 1240 });
    const one = await secondsUntilReady(tab, url, 1);
    const ten = await secondsUntilReady(tab, url, 10);
    const { perSecond } = await frameRate(tab, 5);
    return [
      atMost('A widget is ready, from loopback', one, 1, ' s'),
      atMost('Ten widgets, all in sight, are ready', ten, 5, ' s'),
      atLeast('…frames a second of each, all playing', Math.round(perSecond / 10), 30, ''),
    ];
  });
