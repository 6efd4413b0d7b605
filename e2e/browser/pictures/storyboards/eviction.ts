import type { Director, Storyboard } from '../storyboard.ts';

/** Presses the key for Next event, as a presenter's clicker does, until the caption says that. */
async function stepTo({ page, lab }: Director, caption: RegExp) {
  for (let count = 0; count < 8; count++) {
    if (caption.test(await page.locator('.narration p').innerText())) return;
    await page.keyboard.press('.');
    await lab.pause();
  }
  throw new Error(`No caption matched ${caption}`);
}

export default [
  {
    name: 'eviction',
    route: 'eviction',
    async play(director) {
      const { lab, press, frame } = director;
      await lab.advance(3000);
      await frame('before');
      await press('Add a key');
      await stepTo(director, /pool of up to 16/);
      await frame('during');
      await lab.advance(2000);
      await frame('after');
      await press('Add a key');
      await lab.advance(2000);
      await frame('again');
      await press('Run a scan');
      await lab.advance(11_000);
      await frame('scan');
    },
  },
  {
    name: 'eviction-large',
    route: 'eviction',
    async play(director) {
      const { page, lab, press, frame } = director;
      await page.locator('.size-slider input').press('End');
      await page.locator('.eviction-squares').waitFor();
      await lab.advance(3000);
      await press('Add a key');
      await lab.advance(1000);
      await frame('after');
    },
  },
] satisfies Storyboard[];
