import { defineConfig } from '@playwright/test';
import { installedChromium } from './scripts/chromium.mjs';

const port = Number(process.env.REDSCOPE_TEST_PORT ?? 4179);
const baseURL = `http://127.0.0.1:${port}/`;

/** Most tests are of a visitor who has opened the details before. */
const preferences = {
  name: 'redscope.preferences',
  value: JSON.stringify({ state: { wantsDetails: true }, version: 0 }),
};

/** These open every lab and take the main paths. `npm test` runs them, and `npm run verify -- long` all the others. */
const QUICK = [
  'e2e/browser/{determinism,download,kill-and-recover,lua,visual}.spec.ts',
  'e2e/browser/pictures/opening.spec.ts',
  'e2e/browser/widget/host-page.spec.ts',
];

/** Browser tests run against the built page, served by the built command. */
export default defineConfig({
  testDir: 'e2e/browser',
  projects: [
    { name: 'quick', testMatch: QUICK },
    { name: 'long', testIgnore: QUICK },
  ],
  timeout: 90_000,
  expect: { timeout: 20_000 },
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  snapshotPathTemplate: '{testDir}/images/{arg}{ext}',
  use: {
    baseURL,
    viewport: { width: 1280, height: 720 },
    locale: 'en-GB',
    storageState: {
      cookies: [],
      origins: [{ origin: new URL(baseURL).origin, localStorage: [preferences] }],
    },
    // Filling the offline cache in every test would only slow them. The test of it allows it.
    serviceWorkers: 'block',
    launchOptions: { executablePath: installedChromium() },
  },
  webServer: { command: `node dist/cli.js open --port ${port} --no-browser`, url: baseURL },
});
