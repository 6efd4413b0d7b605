import type { Page } from '@playwright/test';
import { EVICTION_LAB } from '../../src/lessons/eviction.ts';
import { expect, expectAccessible, test, WITHOUT_DETAILS } from './fixture.ts';

const captionOf = (page: Page) => page.locator('.narration p');
const tilesOf = (page: Page, role: string) => page.locator(`.eviction-tile[data-role=${role}] > b`);
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

test.describe('on a first visit', () => {
  test.use(WITHOUT_DETAILS);

  test('Next event steps through the beats, and the key that is shown leaving is the one that has gone', async ({
    page,
    open,
  }) => {
    const lab = await open('eviction');
    await lab.pause();
    await lab.seek(3000);
    await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(24);
    await press(page, 'Add a key');
    for (const told of [/on its way/, /stores zest at once/, /picks 5 at random/, /pool of up to 16/]) {
      await expect(captionOf(page)).toHaveText(told);
      await expect(tilesOf(page, 'victim')).toHaveCount(0);
      await page.keyboard.press('.');
    }
    const victim = await tilesOf(page, 'victim').innerText();
    await expect(captionOf(page)).toContainText(`Redis evicts ${victim},`);
    await page.keyboard.press('.');
    await expect(tilesOf(page, 'entered')).toHaveText('zest');
    await expectAccessible(page);
    expect(await lab.command('m1', ['EXISTS', victim, 'zest'])).toBe(1);
    expect(await lab.command('m1', ['EXISTS', victim])).toBe(0);
  });

  test('a guess by keyboard or by click is judged, and the eviction stays through a wait and a reload', async ({
    page,
    open,
  }) => {
    const lab = await open('eviction');
    await lab.pause();
    await lab.seek(3000);
    await page.getByRole('listbox').focus();
    for (const key of ['ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
    await expect(page.getByRole('listbox').getByRole('option', { selected: true })).toContainText('milk');
    await press(page, 'Add a key');
    await lab.advance(60_000);
    await expect(captionOf(page)).toContainText('Your guess, milk, was a candidate too');
    const told = await captionOf(page).innerText();
    await page.reload();
    await expect(captionOf(page)).toHaveText(told);
    await page.getByRole('option', { name: /^eggs/ }).click();
    await expect(captionOf(page)).toContainText('You expect eggs to go');
    await expect(tilesOf(page, 'picked')).toHaveCount(0);
  });

  test('another policy plays the same additions again, and a larger shelf does too', async ({
    page,
    open,
  }) => {
    const lab = await open('eviction');
    await lab.pause();
    for (let count = 0; count < 2; count++) {
      await press(page, 'Add a key');
      await lab.advance(1000);
    }
    await page.getByRole('combobox', { name: 'Eviction policy' }).selectOption('noeviction');
    await expect(tilesOf(page, 'refused')).toHaveText('mango');
    await page.getByRole('combobox', { name: 'Eviction policy' }).selectOption('volatile-lfu');
    await expect(page.locator('.eviction-tile[data-state=exempt]')).toHaveText(Array(4).fill(/no TTL/));
    await page.locator('.size-slider input').press('ArrowRight');
    await expect(page.locator('.eviction-heading').first()).toContainText('Memory is full: 48 keys');
    await expect(page.getByRole('combobox', { name: 'Eviction policy' })).toHaveValue('volatile-lfu');
  });

  test('a scan shows LRU flushed beside LFU, and Add a key brings the one shelf back', async ({
    page,
    open,
  }) => {
    const lab = await open('eviction');
    await lab.pause();
    await press(page, 'Run a scan');
    await lab.advance(12_000);
    await expect(captionOf(page)).toContainText('flushed the favourites out');
    const [lru, lfu] = (await page.locator('.big-figure b').allInnerTexts()).map(parseFloat);
    expect(lfu - lru).toBeGreaterThan(10);
    await press(page, 'Add a key');
    await expect(page.getByRole('listbox')).toBeVisible();
  });
});

test.describe('on the shop’s scenario', () => {
  test('the sample is as large as the slider says', async ({ page, open }) => {
    const lab = await open('eviction');
    await lab.load(EVICTION_LAB);
    await lab.seek(10_000);
    await page.locator('.picture-actions').getByRole('button', { name: 'More' }).click();
    await page.getByRole('slider', { name: 'maxmemory-samples' }).fill('9');
    await expect(page.locator('.eviction-steps')).toContainText('Pick 9 keys');
    await page.keyboard.press('Escape');
    await press(page, 'Add a key');
    await lab.advance(500);
    await expect(page.locator('.big-figure b')).toHaveText(/^9 of \d{3}$/);
    await expectAccessible(page);
    const victim = await page.locator('.eviction-pool [data-role=victim] b').innerText();
    expect(await lab.command('m1', ['EXISTS', victim])).toBe(0);
  });

  test('a scan hurts LRU and not LFU, whatever policy the lab itself is set to', async ({ page, open }) => {
    const lab = await open('eviction');
    await lab.load(EVICTION_LAB);
    await lab.seek(8000);
    await page.getByRole('combobox', { name: 'Eviction policy' }).selectOption('allkeys-random');
    await press(page, 'Run a scan');
    await lab.advance(3000);
    await page.getByRole('tab', { name: 'Policies side by side' }).click();
    const recent = page.locator('.policies-table td b');
    await expect(recent).toHaveText(Array(11).fill(/%$/), { timeout: 25_000 });
    const [lru, lfu] = (await recent.allInnerTexts()).map(parseFloat);
    expect(lfu - lru).toBeGreaterThan(8);
  });

  test('the view shows only what holds after a change of policy, more memory, a kill and a restart', async ({
    page,
    open,
  }) => {
    const lab = await open('eviction');
    await lab.load(EVICTION_LAB);
    await lab.seek(12_000);
    await page.getByRole('combobox', { name: 'Eviction policy' }).selectOption('volatile-ttl');
    await expect(page.locator('.eviction-pool [data-old-policy=true]').first()).toContainText(/\d.s$/);
    await expect(page.locator('.eviction-pool')).not.toContainText('-');

    await page.locator('.picture-actions').getByRole('button', { name: 'More' }).click();
    const slider = page.getByRole('slider', { name: 'maxmemory', exact: true });
    await slider.fill('12');
    await expect(captionOf(page)).toContainText(/of the 10.MB/);
    await expect(tilesOf(page, 'left')).toHaveCount(0);
    await lab.do({ kill: 'm1' });
    await expect(captionOf(page)).toContainText('m1 is not running');
    await expect(page.locator('.eviction-squares')).toHaveCount(0);
    await lab.do({ restart: 'm1' });
    await lab.advance(300);
    await expect(slider).toHaveAttribute('aria-valuetext', /^3\.0.MB$/);
  });
});

test('a slider springs back, and says why, when the server refuses the setting', async ({ page, open }) => {
  const lab = await open('eviction');
  await lab.pause();
  await lab.command('m1', ['ACL', 'SETUSER', 'default', '-config']);
  await page.locator('.picture-actions').getByRole('button', { name: 'More' }).click();
  const slider = page.getByRole('slider', { name: 'maxmemory-samples' });
  await slider.fill('9');
  await expect(page.getByText('maxmemory-samples was not changed: NOPERM')).toBeVisible();
  await expect(slider).toHaveValue('5');
});
