import { mergeTests } from '@playwright/test';
import { labOf, test as withLab } from '../../dist/playwright.js';
import { LAB_GROUPS } from '../../src/ui/app/labs.ts';
import { button, expect, expectAccessible, test as strict, WITHOUT_DETAILS } from './fixture.ts';
import { labelFaultsOn } from './pictures/inspection.ts';
import { SCREENS, switchTo } from './pictures/screens.ts';

const test = mergeTests(strict, withLab);
test.use(WITHOUT_DETAILS);

const LABS = LAB_GROUPS.flatMap(({ labs }) => labs);

test('the home page says what the site is, and its lab can be broken at once', async ({ page, node }) => {
  await page.goto('./');
  await expect(page.getByRole('heading', { name: 'See how Redis fails' })).toBeVisible();
  await button(page, 'Kill m1').click();
  await expect(node('m1')).toHaveAttribute('data-look', 'dead');
  const lab = await labOf(page);
  await lab.advance(10_000);
  await expect(page.locator('[data-node^="r"][data-role="master"]')).toHaveCount(1);

  const digest = await lab.digest();
  await button(page, 'Open this lab').click();
  await expect(page.getByRole('heading', { name: 'Kill and recover' })).toBeVisible();
  await expect(page).toHaveURL(/#\/sentinel$/);
  expect(await lab.digest()).toBe(digest);
  await page.reload();
  expect(await (await labOf(page)).digest()).toBe(digest);
  await page.goBack();
  await expect(page.getByRole('heading', { name: 'See how Redis fails' })).toBeVisible();
});

test('the home page is legible and accessible, and each card has its picture', async ({ page }) => {
  await page.goto('./?paused');
  await (await labOf(page)).advance(2000);
  for (const [name, screen] of Object.entries(SCREENS).filter(([name]) => !name.startsWith('present'))) {
    await switchTo(page, screen);
    expect.soft(await labelFaultsOn(page, 14), name).toEqual([]);
  }
  await expectAccessible(page);
  await switchTo(page, SCREENS.laptop);
  await expectAccessible(page);
  for (const { title } of LABS) {
    const picture = page.getByRole('link', { name: new RegExp(`^${title.en}`) }).locator('img');
    await picture.scrollIntoViewIfNeeded();
    await expect(picture).not.toHaveJSProperty('naturalWidth', 0);
  }
});

test('each card and each entry of the Labs menu opens its lab', async ({ page }) => {
  await page.goto('./?paused');
  for (const [index, { title }] of LABS.entries()) {
    await (index % 2 === 0 ? page.getByRole('link', { name: 'Redscope' }) : button(page, 'Labs')).click();
    await page.getByRole('link', { name: new RegExp(`^${title.en}`) }).click();
    await expect(
      page.locator('.view-panel').getByRole('heading', { name: title.en, exact: true }),
    ).toBeInViewport();
    await expect(page).toHaveTitle(`${title.en} · Redscope`);
  }
});

test('a program that shows a view or loads a scenario gets the full lab', async ({ page, openLab, node }) => {
  await page.goto('./');
  const lab = await labOf(page);
  await lab.do({ kill: 'r1' });
  await lab.show('messages');
  await expect(page.getByRole('tab', { name: 'Messages' })).toHaveAttribute('aria-selected', 'true');
  expect((await lab.recording()).steps).toMatchObject([{ kill: 'r1' }]);

  await openLab({ version: 1, topology: { mode: 'replication', replicas: 3 } });
  await expect(page.getByRole('tab', { name: 'Log', exact: true })).toBeVisible();
  await expect(node('r3')).toBeVisible();

  await page.getByRole('link', { name: 'Redscope' }).click();
  await expect(page.getByRole('heading', { name: 'See how Redis fails' })).toBeVisible();
  await expect(node('s1')).toBeVisible();
});

test('an address with no page still opens the Sentinel lab when it asks for a widget, a view or a moment', async ({
  page,
  node,
}) => {
  for (const query of ['embed', 'at=2s', 'view=topology']) {
    await page.goto(`./?${query}`);
    await expect(node('s3')).toBeVisible();
    await expect(page.locator('.home')).toHaveCount(0);
  }
});

test('the details open on request, and stay open in other labs until they are closed', async ({
  page,
  open,
}) => {
  const log = page.getByRole('tab', { name: 'Log', exact: true });
  await open();
  await expect(log).toBeHidden();
  await button(page, 'Details').click();
  await expect(log).toBeVisible();
  await open('cluster');
  await page.reload();
  await expect(log).toBeVisible();
  await button(page, 'Details').click();
  await open('sentinel');
  await expect(button(page, 'Details')).toHaveAttribute('aria-pressed', 'false');
  await expect(log).toBeHidden();
});

test('a link opens as its sender saw it, with or without the details', async ({ page, open }) => {
  const lab = await open();
  const plain = await lab.link();
  await page.goto(`./${plain}`);
  await expect(button(page, 'Details')).toHaveAttribute('aria-pressed', 'false');

  await page.goto('./');
  const fullLab = await labOf(page);
  await fullLab.show('topology');
  await page.goto(`./${await fullLab.link()}`);
  await expect(button(page, 'Details')).toHaveAttribute('aria-pressed', 'true');
});

test('an action on a paused lab points at Play', async ({ page, open }) => {
  await (await open()).pause();
  await button(page, 'Kill m1').click();
  await expect(page.getByText('press Play')).toBeVisible();
  await button(page, 'Play').click();
  await expect(page.getByText('press Play')).toBeHidden();
});
