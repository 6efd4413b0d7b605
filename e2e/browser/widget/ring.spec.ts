import { readdirSync, readFileSync } from 'node:fs';
import { labOf } from '../../../dist/playwright.js';
import { expect } from '../fixture.ts';
import { heard, setAttributes, test } from './site.ts';

/** The files that hold the Redis engine, known by one of its replies. */
const ENGINE_FILES = readdirSync('dist/page/embed/assets').filter(
  (name) =>
    name.endsWith('.js') &&
    readFileSync(`dist/page/embed/assets/${name}`, 'utf8').includes('CROSSSLOT Keys in request'),
);

test('a ring loads no engine, until it is asked for a view that needs one', async ({ embed, page }) => {
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url().split('/').at(-1)));
  const widget = await embed('<redscope-lab view="sharding"></redscope-lab>');
  await labOf(widget);
  await widget.getByRole('button', { name: 'Add a node' }).click();
  await expect(widget).toContainText('Node m4 has joined');
  expect(ENGINE_FILES.filter((name) => fetched.includes(name))).toEqual([]);
  expect(page.workers()).toEqual([]);

  await setAttributes(widget, { view: 'slots' });
  await expect(widget).toContainText('Where does a key live?');
  expect(ENGINE_FILES.filter((name) => fetched.includes(name))).toHaveLength(1);
});

test('a ring still has the whole Lab API', async ({ embed }) => {
  const lab = await labOf(await embed('<redscope-lab view="sharding"></redscope-lab>'));
  expect(await lab.now()).toBe(0);
  expect(await lab.command('m1', ['PING'])).toBe('PONG');
});

test('a ring in an iframe starts no worker, and takes a panel', async ({ page }) => {
  await page.goto('./?embed&view=sharding&panel=ring#/ring');
  await expect(page.getByRole('heading', { level: 3 })).toHaveText(['Hash ring']);
  await page.getByRole('button', { name: 'Add a node' }).click();
  await expect(page.getByText('Node m4 has joined')).toBeVisible();
  expect(page.workers()).toEqual([]);
});

for (const [attributes, message] of [
  [
    'view="sharding" panel="rings"',
    'The view “sharding” has no panel “rings”. Its panels are modulo, ring, slots.',
  ],
  ['view="console" panel="log"', 'The view “console” has no panel “log”. It can only be shown whole.'],
  ['panel="ring"', 'The panel “ring” is a part of some view. Name that view in “view”.'],
])
  test(`${attributes} is explained, and can be put right`, async ({ embed }) => {
    const widget = await embed(`<redscope-lab ${attributes}></redscope-lab>`);
    await expect(widget.getByRole('status')).toHaveText(message);
    await expect.poll(() => heard(widget)).toEqual([message, 'ready']);
    await setAttributes(widget, { view: 'sharding', panel: 'modulo' });
    await expect(widget.getByRole('heading', { level: 3 })).toHaveText(['Modulo']);
    expect(await heard(widget)).toEqual([message, 'ready']);
  });
