import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { chromium, type Page } from '@playwright/test';
import { preview } from 'vite';
import { labOf } from '../../dist/playwright.js';
import { installedChromium } from '../../scripts/chromium.mjs';
import { atLeast, atMost, type Case, type Figure, median, rounded } from './case.ts';

const BUSY_CLUSTER = {
  version: 1,
  topology: { mode: 'cluster', masters: 15, config: { 'cluster-node-timeout': 5000 } },
  load: [{ name: 'shop', rate: 6000, zipf: 1 }],
} as const;

async function withPage(measure: (page: Page, url: string) => Promise<Figure[]>): Promise<Figure[]> {
  const server = await preview({ logLevel: 'silent' });
  const browser = await chromium.launch({ executablePath: installedChromium() });
  try {
    return await measure(
      await browser.newPage({ viewport: { width: 1280, height: 720 } }),
      server.resolvedUrls?.local[0] ?? '',
    );
  } finally {
    await browser.close();
    await server.close();
  }
}

const gzipKilobytes = (path: string): number => gzipSync(readFileSync(`dist/page/${path}`)).length / 1000;

export const download: Case = () =>
  withPage(async (page, url) => {
    const paths = new Set<string>();
    page.on('request', (request) => paths.add(new URL(request.url()).pathname.slice(1) || 'index.html'));
    await page.goto(url);
    const readyMs = await page.evaluate(async () => {
      while (!window.redscope) await new Promise(requestAnimationFrame);
      return performance.now();
    });
    const kilobytes = [...paths].reduce((sum, path) => sum + gzipKilobytes(path), 0);
    return [
      atMost('First lab playable, from loopback', readyMs / 1000, 1, ' s'),
      atMost('Download until then, gzip', kilobytes, 350, ' kB'),
      atMost("The widget's loader, gzip", gzipKilobytes('embed/embed.js'), 10, ' kB'),
    ];
  });

/** Frames that the lab really drew in each second of real time. */
function framesPerSecond(page: Page): Promise<number> {
  return page.evaluate(`new Promise((resolve) => {
    let count = 0;
    const clear = CanvasRenderingContext2D.prototype.clearRect;
    CanvasRenderingContext2D.prototype.clearRect = function (...area) { count++; clear.apply(this, area); };
    setTimeout(() => { CanvasRenderingContext2D.prototype.clearRect = clear; resolve(count / 5); }, 5000);
  })`);
}

/** From the call until the frame after its result is on the page. */
function millisecondsOf(page: Page, call: string): Promise<number> {
  return page.evaluate(`(async () => {
    const startMs = performance.now();
    await redscope.${call};
    await new Promise(requestAnimationFrame);
    return performance.now() - startMs;
  })()`);
}

export const page: Case = () =>
  withPage(async (tab, url) => {
    await tab.goto(url);
    const lab = await labOf(tab);
    await lab.load(BUSY_CLUSTER);
    await lab.advance(120_000);
    await lab.setSpeed(1);
    await lab.play();
    const rate = await framesPerSecond(tab);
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
