// npm run docs -- cards [LAB…]. Makes the home page's cards, each from one frame of its lab's storyboard.
import { writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { max, min } from 'd3';
import { withBuiltPage } from './built-page.ts';
import { SCREENS, switchTo } from './screens.ts';
import { allStoryboards, playStoryboard } from './storyboard.ts';

const CARD = { width: 360, height: 240 };

/** By storyboard: the frame, the window's width, and the elements whose common outline is the card. */
const CARDS: Record<string, [frame: string, width: number, selector: string]> = {
  sentinel: ['during', 760, '.node, .node-status'],
  votes: ['ballots', 1100, '.ballots-tallies, .node[data-role=sentinel]'],
  sync: ['full', 800, '.view'],
  ring: ['added', 1280, '.ring-nodes'],
  gossip: ['after', 1100, '.gossip-graph'],
  cluster: ['after', 760, '.node, .node-status'],
  stampede: ['after', 1280, 'section:first-of-type > .cache-plot'],
  penetration: ['after', 1280, 'section:first-of-type > .cache-plot'],
  avalanche: ['after', 1280, 'section:first-of-type > .cache-plot'],
  eviction: ['after', 1100, '.eviction-shelf'],
  'hot-key': ['during', 800, '.view'],
  locks: ['after', 800, '.view'],
  code: ['during', 1280, '.code-editor, .code-output'],
  'cache-code': ['guarded', 1000, '.code-layout'],
  'lock-code': ['broken', 900, '.code-layout'],
};
const wantedNames = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CARDS);
const MARGIN_PX = 4;

async function outlineOf(page: Page, selector: string) {
  const boxes = await Promise.all((await page.locator(selector).all()).map((each) => each.boundingBox()));
  const [x, y] = [min(boxes, (box) => box.x) - MARGIN_PX, min(boxes, (box) => box.y) - MARGIN_PX];
  const [right, bottom] = [max(boxes, (box) => box.x + box.width), max(boxes, (box) => box.y + box.height)];
  return { x, y, width: right + MARGIN_PX - x, height: bottom + MARGIN_PX - y };
}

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
      return canvas.toDataURL('image/webp', 0.6);
    },
    [[...png], CARD] as const,
  );
  return Buffer.from(url.split(',')[1], 'base64');
}

await withBuiltPage(async (newPage) => {
  for (const storyboard of (await allStoryboards()).filter(({ name }) => wantedNames.includes(name))) {
    const [wanted, width, selector] = CARDS[storyboard.name];
    const page = await newPage();
    await playStoryboard(page, storyboard, async (frame) => {
      if (frame !== wanted) return;
      for (const theme of [undefined, 'dark'] as const) {
        await switchTo(page, { ...SCREENS.laptop, width, theme });
        const clip = await outlineOf(page, selector);
        const png = await page.screenshot({
          clip,
          style:
            'button:not(.lock-cell), .stage-panel { visibility: hidden } .panel, .view-panel > footer { border-color: transparent !important }',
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
