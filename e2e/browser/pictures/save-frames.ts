// npm run docs -- frames FOLDER [STORYBOARD…]. Saves the pictures' frames to be looked at, and prints what is illegible.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from '@playwright/test';
import { Command, Option } from 'commander';
import { installedChromium } from '../../../scripts/chromium.mjs';
import { labelFaultsOn, leastPixelsOn } from './inspection.ts';
import { type ScreenName, SCREENS, switchTo } from './screens.ts';
import { allStoryboards, playStoryboard } from './storyboard.ts';

const command = new Command('npm run docs -- frames')
  .argument('<folder>')
  .argument('[storyboards...]', 'all of them, if none is named')
  .addOption(new Option('--on <screens...>').choices(Object.keys(SCREENS)).default(Object.keys(SCREENS)))
  .option('--bare', 'save the picture alone, without its title, buttons or caption')
  .option('--port <port>', 'where to serve the built page', '4178')
  .parse();
const [folder, ...names] = command.args;
const { on, bare, port } = command.opts<{ on: ScreenName[]; bare?: boolean; port: string }>();

const server = spawn(process.execPath, ['dist/cli.js', 'open', '--port', port, '--no-browser']);
await once(server.stdout, 'data');
const browser = await chromium.launch({ executablePath: installedChromium() });
try {
  for (const storyboard of await allStoryboards()) {
    if (names.length > 0 && !names.includes(storyboard.name)) continue;
    const options = {
      baseURL: `http://127.0.0.1:${port}/`,
      locale: 'en-GB',
      serviceWorkers: 'block',
    } as const;
    const page = await browser.newPage({ ...options, viewport: SCREENS.laptop });
    page.on('pageerror', (error) => console.log(`${storyboard.name}: ${error}`));
    let count = 0;
    await playStoryboard(page, storyboard, async (frame) => {
      count++;
      for (const name of on) {
        await switchTo(page, SCREENS[name]);
        // Or a caption that follows the scrolling would lie across a tall picture.
        await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
        const path = `${folder}/${storyboard.name}-${count}-${frame}.${name}.png`;
        await (bare
          ? page.locator('.view').first().screenshot({ path })
          : page.screenshot({ path, fullPage: true }));
        console.log([path, ...(await labelFaultsOn(page, leastPixelsOn(SCREENS[name])))].join('\n  '));
      }
      await switchTo(page, SCREENS.laptop);
    });
    await page.close();
  }
} finally {
  await browser.close();
  server.kill();
}
