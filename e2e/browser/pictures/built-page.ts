import { chromium, type Page } from '@playwright/test';
import { preview } from 'vite';
import { installedChromium } from '../../../scripts/chromium.mjs';
import { SCREENS } from './screens.ts';

/** For scripts that play storyboards outside the tests: serves the built page on a free port for as long as `work` takes. */
export async function withBuiltPage(work: (newPage: () => Promise<Page>) => Promise<void>): Promise<void> {
  const server = await preview({ logLevel: 'silent', preview: { port: 0 } });
  const browser = await chromium.launch({ executablePath: installedChromium() });
  const baseURL = server.resolvedUrls.local[0];
  try {
    await work(() =>
      browser.newPage({ baseURL, locale: 'en-GB', serviceWorkers: 'block', viewport: SCREENS.laptop }),
    );
  } finally {
    await browser.close();
    await server.close();
  }
}
