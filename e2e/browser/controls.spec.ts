import type { Page } from '@playwright/test';
import { button, expect, expectAccessible, test } from './fixture.ts';

const stepsOf = async (lab) => ((await lab.recording()).steps ?? []).map(({ at: _, ...action }) => action);

async function choose(page: Page, label: RegExp) {
  await button(page, 'More').click();
  await button(page, label).click();
  const dialog = page.getByRole('dialog');
  return {
    dialog,
    alert: dialog.getByRole('alert'),
    apply: async (answers: Record<string, string> = {}) => {
      for (const [name, value] of Object.entries(answers))
        await dialog.getByLabel(name, { exact: true }).fill(value);
      await button(page, 'Apply').click();
    },
  };
}

/** Once it has slid to its place. */
async function centreOf(card) {
  await card.getByRole('option').hover();
  const { x, y, width, height } = await card.getByRole('option').boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test.describe('one gesture presses Kill once', () => {
  test('Space after a click pauses time', async ({ page, open }) => {
    const lab = await open();
    await button(page, 'Kill m1').click();
    await expect(button(page, 'Restart m1')).toBeVisible();
    await page.keyboard.press('Space');
    await expect(button(page, /^Play/)).toBeVisible();
    expect(await stepsOf(lab)).toEqual([{ kill: 'm1' }]);
  });

  test('a double click', async ({ page, open }) => {
    const lab = await open();
    await button(page, 'Kill m1').dblclick({ delay: 120 });
    await expect(button(page, 'Restart m1')).toBeVisible();
    expect(await stepsOf(lab)).toEqual([{ kill: 'm1' }]);
  });

  for (const key of ['k', 'Enter']) {
    test(`holding ${key}, while a second press still restarts`, async ({ page, open }) => {
      const lab = await open();
      await button(page, 'Kill m1').focus();
      await page.keyboard.down(key);
      await expect(button(page, 'Restart m1')).toBeVisible();
      await page.keyboard.down(key);
      await page.keyboard.up(key);
      expect(await stepsOf(lab)).toEqual([{ kill: 'm1' }]);
      await page.keyboard.press(key);
      await expect(button(page, 'Kill m1')).toBeVisible();
    });
  }
});

test('Space plays and pauses after a click on any button, and presses one that was reached with Tab', async ({
  page,
  open,
  node,
}) => {
  await open();
  await node('r1').getByRole('option').click();
  await page.keyboard.press('Space');
  await expect(button(page, /^Play/)).toBeVisible();
  await button(page, 'Freeze').focus();
  await page.keyboard.press('Tab');
  await expect(button(page, 'Cut off')).toBeFocused();
  await page.keyboard.press('Space');
  await expect(button(page, 'Heal')).toBeVisible();
  await expect(button(page, /^Play/)).toBeVisible();
});

test('no two buttons share a name, and only the playback button pauses', async ({ page, open }) => {
  await open('cache');
  await expect(page.locator('.actions-column .picture-actions button').first()).toBeVisible();
  const names = await page
    .getByRole('button')
    .evaluateAll((all) => all.map((each) => each.ariaLabel ?? each.textContent));
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
  await expect(button(page, /^Pause/)).toHaveCount(1);
});

test.describe('a drag across the stage', () => {
  test('is announced, and a level one cuts off the master with its client', async ({ page, open, node }) => {
    const lab = await open();
    await button(page, 'Build').click();
    await expect(page.locator('.stage')).toContainText('Drag a line');
    await page.keyboard.press('Escape');
    const [master, replica] = [await centreOf(node('m1')), await centreOf(node('r1'))];
    const y = (master.y + replica.y) / 2;
    await page.mouse.move(master.x - 300, y);
    await page.mouse.down();
    await page.mouse.move(master.x + 300, y, { steps: 5 });
    await expect(page.locator('.stage')).toContainText('Release to cut off m1, shop');
    await page.mouse.up();
    await expect(button(page, 'Heal')).toBeVisible();
    expect(await stepsOf(lab)).toEqual([
      {
        cut: [
          ['m1', 'shop'],
          ['r1', 'r2', 's1', 's2', 's3'],
        ],
      },
    ]);
  });

  test('cuts even if it starts on a message, which a click opens', async ({ page, open, node }) => {
    const lab = await open('playground');
    await lab.load({
      version: 1,
      topology: { mode: 'replication', replicas: 1 },
      network: { latency: '100ms' },
    });
    await lab.do({ run: 'SET a 1', node: 'm1' });
    // The handshake and the command take 300 ms, and the write is then half way to the replica.
    await lab.advance(350);
    const [master, replica] = [await centreOf(node('m1')), await centreOf(node('r1'))];
    const dot = { x: master.x, y: (master.y + replica.y) / 2 };
    const message = page.getByRole('region', { name: 'Message' });
    await page.mouse.click(dot.x, dot.y);
    await expect(message).toBeVisible();
    await button(page, 'Close').click();

    for (const isGivenUp of [true, false]) {
      await page.mouse.move(dot.x, dot.y);
      await page.mouse.down();
      await page.mouse.move(dot.x + 200, dot.y, { steps: 5 });
      if (isGivenUp) await page.keyboard.press('Escape');
      await page.mouse.up();
    }
    await expect(button(page, 'Heal')).toBeVisible();
    await expect(message).toBeHidden();
    expect((await stepsOf(lab)).filter((step) => step.cut)).toHaveLength(1);
  });
});

test('a dialog says in plain words which field is wrong, and keeps what was typed', async ({
  page,
  open,
}) => {
  const lab = await open();
  const cut = await choose(page, /^Cut the network/);
  await cut.apply({ 'One side': 'm9' });
  await expect(cut.alert).toHaveText('Nothing in this lab is called m9.');
  await expect(cut.dialog.getByLabel('One side')).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await choose(page, /^Cut the network/);
  await expect(cut.dialog.getByLabel('One side')).toHaveValue('m9');
  await page.keyboard.press('Escape');

  const slow = await choose(page, /^Slow it down/);
  await slow.apply({ 'Extra latency, each way': '' });
  await expect(slow.alert).toHaveText('Fill in at least one of these.');
  await slow.apply({ Bandwidth: 'fast' });
  await expect(slow.alert).toContainText('such as 4mb');
  await page.keyboard.press('Escape');

  const client = await choose(page, /^Add a client/);
  await client.apply({ 'Requests a second': 'lots' });
  await expect(client.alert).toHaveText(/^Enter a number from 0 to [\d,]+\.$/);
  await client.apply({ 'Requests a second': '1,000', 'Number of keys': '2.5' });
  await expect(client.alert).toContainText('Enter a whole number from 1');
  await client.apply({ 'Number of keys': '５０', 'Share of writes, 0 to 1': '10%' });
  await expect(client.dialog).toBeHidden();
  expect(await stepsOf(lab)).toEqual([{ load: 'app1', rate: 1000, writes: 0.1, keys: 50 }]);
});

for (const state of ['playing', 'paused']) {
  test(`while ${state}, what Redis or redis-cli refuses is shown where it was asked for`, async ({
    page,
    open,
    node,
  }) => {
    const lab = await open('cluster');
    if (state === 'paused') await lab.pause();
    await lab.do({ run: 'MULTI', node: 'm1', client: 'console' });
    const config = await choose(page, /^Change its config/);
    await config.apply({ Directive: 'maxmemroy' });
    await expect(config.alert).toContainText(
      "Unknown option or number of arguments for CONFIG SET - 'maxmemroy'",
    );
    expect(JSON.stringify(await stepsOf(lab))).not.toContain('REWRITE');
    await config.apply({ Directive: 'maxmemory', Value: '1gb' });
    await expect(config.dialog).toBeHidden();
    expect(await lab.command('m1', ['CONFIG', 'GET', 'maxmemory'])).toEqual(['maxmemory', '1073741824']);

    const reshard = await choose(page, /^Reshard/);
    for (const [answers, reason] of [
      [{ 'How many slots': '99999' }, 'Enter a whole number from 1 to 16,384.'],
      [{ 'How many slots': '' }, 'Fill this in.'],
      [{ 'How many slots': '12000' }, 'have only 10,923 slots'],
      [
        { 'How many slots': '5', 'To this master': 'r1' },
        'r1 is not a running master. Choose from m1, m2, m3.',
      ],
    ] as const) {
      await reshard.apply(answers);
      await expect(reshard.alert).toContainText(reason);
    }
    const id = await lab.command('m2', ['CLUSTER', 'MYID']);
    await lab.command('m1', ['CLUSTER', 'SETSLOT', 1, 'MIGRATING', id as string]);
    await reshard.apply({ 'To this master': 'm2' });
    await expect(reshard.alert).toContainText('Please fix your cluster problems');
    await page.keyboard.press('Escape');

    const bar = page.getByRole('group', { name: 'Faults' });
    await choose(page, /^Rebalance/);
    await expect(bar.getByRole('alert')).toContainText('The following slots are open: 1');
    await expectAccessible(page);
    await node('m3').getByRole('option').click();
    await button(page, 'Kill m3').click();
    await expect(bar.getByRole('alert')).toBeHidden();
    await (await choose(page, /^Change its config/)).apply();
    await expect(config.alert).toContainText('Connection refused');
    await expect(button(page, state === 'paused' ? /^Play/ : 'Pause time')).toBeVisible();
  });
}

test('a frozen node’s silence, and a redis-cli that fails later, are not shown as done', async ({
  page,
  open,
}) => {
  const lab = await open('cluster');
  await lab.pause();
  await button(page, 'Freeze').click();
  const config = await choose(page, /^Change its config/);
  await config.apply();
  await expect(config.alert).toContainText('m1 has not answered');
  await page.keyboard.press('Escape');
  await button(page, 'Unfreeze').click();

  const reshard = await choose(page, /^Reshard/);
  await reshard.apply();
  await expect(reshard.dialog).toBeHidden();
  await lab.do({ kill: 'm1' });
  await lab.advance(500);
  await expect(page.getByRole('group', { name: 'Faults' }).getByRole('alert')).toContainText(
    'redis-cli could not',
  );
});

test('a key is not heated on a dead master, and cooling leaves nothing behind', async ({
  page,
  open,
  node,
}) => {
  const lab = await open('playground');
  await lab.load({ version: 1, topology: { mode: 'cluster' } });
  await node('m2').getByRole('option').click();
  await button(page, 'Kill m2').click();
  await expect(button(page, 'Restart m2')).toBeVisible();
  await page.keyboard.press('h');
  await expect(page.getByRole('alert')).toContainText('m2 is not running');
  expect(await stepsOf(lab)).toEqual([{ kill: 'm2' }]);

  for (const name of ['r3', 'm1']) {
    await node(name).getByRole('option').click();
    await expect(page.getByRole('alert')).toBeHidden();
    await button(page, 'Heat a key').click();
    await expect(node('hot1')).toBeVisible();
    await lab.advance(200);
    await button(page, 'Cool the key').click();
    await expect(page.locator('[data-node^="hot"]')).toHaveCount(0);
  }
  expect((await stepsOf(lab)).flatMap((step) => step.slow ?? step.unslow ?? [])).toEqual([
    'm3',
    'm3',
    'm1',
    'm1',
  ]);
});

test('in the Playground, Traffic keeps the keys, and a new topology asks before it drops them', async ({
  page,
  open,
  node,
}) => {
  const lab = await open('playground');
  await button(page, 'Cluster').click();
  await expect(node('m3')).toBeVisible();
  await button(page, 'SET foo bar').click();
  await expect(page.getByRole('log', { name: 'Console output' })).toContainText('OK');
  for (const count of [1, 0, 1]) {
    await page.getByLabel('Traffic').click();
    await expect(node('shop')).toHaveCount(count);
  }
  await page.getByLabel('Masters').selectOption('4');
  await button(page, 'Cancel').click();
  await expect(page.getByLabel('Masters')).toHaveValue('3');
  expect(await lab.command('m3', ['GET', 'foo'])).toBe('bar');
  await page.getByLabel('Masters').selectOption('4');
  await button(page, 'Drop the keys and start').click();
  await expect(node('m4')).toBeVisible();
  await expect(node('shop')).toBeVisible();
});

test('a master that was replaced behind a cut says so, and its successor is the one to heat', async ({
  page,
  open,
  node,
}) => {
  const lab = await open();
  await lab.pause();
  await button(page, 'Cut off').click();
  await expect(button(page, 'Heal')).toBeVisible();
  await lab.advance(12_000);
  await expect(node('m1')).toContainText('thinks it is master');
  await button(page, 'Heat a key').click();
  await expect(page.getByRole('alert')).toContainText('m1 is no longer the rightful master');
  await node('r2').getByRole('option').click();
  await button(page, 'Heat a key').click();
  await expect(node('hot1')).toBeVisible();
  await lab.advance(1500);
  await expect(page.locator('[data-node^="r"][data-role="master"]')).toContainText('saturated');
});
