// Makes the README's picture from the built page: npm run docs -- picture
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { PRESETS } from '../src/lessons/presets.ts';
import { labOf } from '../src/playwright/fixture.ts';
import { installedChromium } from './chromium.mjs';

/** The request for votes has been synced to disk by then, and is half way. */
const AFTER_STANDING_MS = 1.13;

const server = await preview({ logLevel: 'warn' });
const browser = await chromium.launch({ executablePath: installedChromium() });
const page = await browser.newPage({
  viewport: { width: 1280, height: 720 },
  deviceScaleFactor: 1.5,
  locale: 'en',
});
await page.goto(server.resolvedUrls?.local[0] ?? '');
const lab = await labOf(page);
await lab.load({ ...PRESETS.sentinel, steps: [{ at: '9s', kill: 'm1' }] });
await lab.advance(26_000);
const stood = (await lab.logs()).find(({ text }) => text.startsWith('+try-failover'));
await lab.seek((stood?.at ?? 0) + AFTER_STANDING_MS);
await page.screenshot({ path: 'docs/lab.png', animations: 'disabled' });
await browser.close();
await server.close();
