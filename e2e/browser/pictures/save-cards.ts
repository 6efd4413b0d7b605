// npm run docs -- cards. Makes the home page's cards, each from one frame of its lab's storyboard.
import { writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { withBuiltPage } from './built-page.ts';
import { SCREENS, switchTo } from './screens.ts';
import { allStoryboards, playStoryboard } from './storyboard.ts';

const CARD = { width: 480, height: 320 };

/** By storyboard: the frame, the window's width, and the part of the picture, as shares of its width and height. */
const CARDS: Record<
  string,
  [frame: string, width: number, left: number, top: number, right: number, bottom: number]
> = {
  sentinel: ['during', 1100, 0, 0, 0.77, 1],
  votes: ['ballots', 1280, 0.37, 0, 1, 1],
  sync: ['full', 860, 0, 0, 1, 1],
  ring: ['added', 1280, 0.265, 0.17, 0.675, 0.9],
  gossip: ['after', 1100, 0, 0, 0.73, 1],
  cluster: ['during', 1100, 0, 0, 0.77, 1],
  stampede: ['after', 1280, 0, 0.06, 0.5, 0.87],
  penetration: ['after', 1280, 0, 0.06, 0.5, 0.85],
  avalanche: ['after', 1280, 0, 0.06, 0.5, 0.83],
  eviction: ['after', 1280, 0.135, 0.15, 0.76, 0.94],
  'hot-key': ['during', 900, 0, 0, 1, 0.94],
  locks: ['after', 900, 0, 0.08, 1, 0.92],
};

async function scaledDown(page: Page, png: Buffer): Promise<Buffer> {
  const url = await page.evaluate(
    async ([bytes, { width, height }]) => {
      const whole = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const scale = Math.min(width / whole.width, height / whole.height);
      const canvas = Object.assign(document.createElement('canvas'), {
        width: whole.width * scale,
        height: whole.height * scale,
      });
      const context = Object.assign(canvas.getContext('2d'), { imageSmoothingQuality: 'high' });
      context.drawImage(whole, 0, 0, canvas.width, canvas.height);
      return canvas.toDataURL('image/webp', 0.7);
    },
    [[...png], CARD] as const,
  );
  return Buffer.from(url.split(',')[1], 'base64');
}

await withBuiltPage(async (newPage) => {
  for (const storyboard of (await allStoryboards()).filter(({ name }) => name in CARDS)) {
    const [wanted, width, left, top, right, bottom] = CARDS[storyboard.name];
    const page = await newPage();
    await playStoryboard(page, storyboard, async (frame) => {
      if (frame !== wanted) return;
      for (const theme of [undefined, 'dark'] as const) {
        await switchTo(page, { ...SCREENS.laptop, width, theme });
        const box = await page.locator('.view').first().boundingBox();
        const clip = {
          x: box.x + left * box.width,
          y: box.y + top * box.height,
          width: (right - left) * box.width,
          height: (bottom - top) * box.height,
        };
        const png = await page.screenshot({
          clip,
          style: '.view :is(button, [role=toolbar]) { visibility: hidden }',
        });
        writeFileSync(
          `src/ui/home/cards/${storyboard.name}-${theme ?? 'light'}.webp`,
          await scaledDown(page, png),
        );
      }
      await switchTo(page, SCREENS.laptop);
    });
    await page.close();
  }
});
