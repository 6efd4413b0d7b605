// npm run docs -- animation. Makes the README's GIF: the built page exports a short lesson, as it would for a teacher.
import { labOf } from '../../../dist/playwright.js';
import { withBuiltPage } from './built-page.ts';

/** A clip waits until each caption can be read, so these are short. The dialog suggests three steps. */
const LESSON = `
version: 1
topology: { mode: sentinel, sentinelConfig: { down-after-milliseconds: 2000 } }
load: [{ name: shop, rate: 200, counter: price }]
steps: [{ at: 2.5s, kill: m1 }]
until: 10s
lesson:
  title: What happens when the master dies?
  captions:
    - say: The shop writes a price to the master, m1.
    - at: 2.5s
      say: m1 is killed. The sentinels will notice, and vote.
    - at: 7.5s
      say: '{master} has taken over. The shop was down for {outage}.'
`;

await withBuiltPage(async (newPage) => {
  const page = await newPage();
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  await page.goto('./?paused#/sentinel');
  await (await labOf(page)).load(LESSON);
  await press('Share');
  await press('Video or GIF');
  await page.getByRole('radio', { name: 'GIF' }).check();
  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 180_000 }),
    press('Export'),
  ]);
  await download.saveAs('docs/failover.gif');
});
