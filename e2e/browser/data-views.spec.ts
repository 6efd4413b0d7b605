import { expect, expectAccessible, test } from './fixture.ts';

test('which writes a split brain lost', async ({ page, open }) => {
  const lab = await open('playground');
  await lab.load({
    version: 1,
    topology: { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 2000 } },
  });
  await lab.command('m1', ['SET', 'before', 'safe']);
  await lab.advance(100);
  await lab.do({ cut: [['m1'], ['r1', 'r2', 's1', 's2', 's3']] });
  for (const key of ['<i>first</i>', 'second'])
    expect(await lab.command('m1', ['SET', key, 'gone'])).toBe('OK');
  await lab.advance(8000);
  await lab.show('replication');
  const tray = page.getByRole('region', { name: 'Acknowledged, then lost' });
  await expect(tray.locator('code')).toHaveText(['SET second gone', 'SET <i>first</i> gone']);
  await expect(page.locator('[data-tape="m1"]')).toContainText('no other server has this');
  await expectAccessible(page);

  await lab.do({ heal: 'all' });
  await lab.advance(25_000);
  await expect(page.locator('[data-tape="m1"]')).toContainText('in sync · last sync was full');
  expect(await lab.command('m1', ['KEYS', '*'])).toEqual(['before']);
});

test('keys and files show as they stood at the playhead, markup as text, and looking changes nothing', async ({
  page,
  open,
}) => {
  const lab = await open('playground');
  await lab.load({ version: 1, topology: { mode: 'standalone', config: { appendonly: 'yes' } } });
  await lab.command('m1', ['HSET', '<img src=x>', '名', '<b>值</b>']);
  await lab.advance(1000);
  await lab.command('m1', ['FLUSHALL']);
  const digest = await lab.digest();
  await lab.show('keys');
  await expect(page.getByRole('region', { name: 'Keys', exact: true })).toContainText('No keys');

  await lab.seek(500);
  await page.getByRole('button', { name: '<img src=x>' }).click();
  await expect(page.getByRole('region', { name: 'Contents' })).toContainText('名 = <b>值</b>');
  await page.getByRole('button', { name: /incr\.aof/ }).click();
  await expect(page.getByRole('region', { name: 'Contents' })).toContainText('HSET');
  await expect(page.getByRole('region', { name: 'Contents' })).not.toContainText('FLUSHALL');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'To the present' }).click();
  expect(await lab.digest()).toBe(digest);
});
