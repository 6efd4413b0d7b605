import { existsSync } from 'node:fs';
import { expect, type Page, test } from '@playwright/test';

const NOT_COMPARED = 'no stored image';

/** Compares the open view with its stored image in each theme, if there are images for this browser. */
export async function expectStoredImages(
  page: Page,
  name: string,
  themes: ('light' | 'dark')[] = ['light', 'dark'],
): Promise<void> {
  const info = test.info();
  const folder = `${process.platform}-${process.arch}-chromium-${parseInt(page.context().browser().version())}`;
  const isStored =
    existsSync(info.snapshotPath(folder)) || ['all', 'changed'].includes(info.config.updateSnapshots);
  for (const colorScheme of themes) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    if (isStored)
      await expect
        .soft(page.locator('.view, .sharding').first())
        .toHaveScreenshot([folder, `${name}-${colorScheme}.png`], { threshold: 0.05 });
  }
  if (!isStored) info.annotations.push({ type: NOT_COMPARED, description: `${name} on ${folder}` });
}

/** A test whose pixel comparison could not run is reported as skipped, unless something else in it failed. */
export function skipIfNotCompared(): void {
  const isSkipped = test.info().annotations.some(({ type }) => type === NOT_COMPARED);
  test.skip(isSkipped, 'There are no stored images for this browser. The other checks ran.');
}
