import { gzipSync } from 'node:zlib';
import { expect, test } from './fixture.ts';

test('the first lab plays a failover and takes any command within 700 kB, fonts included', async ({
  page,
  open,
}) => {
  const sizes: Promise<number>[] = [];
  const urls: string[] = [];
  page.on('response', (response) => {
    urls.push(response.url());
    sizes.push(page.request.get(response.url()).then(async (copy) => gzipSync(await copy.body()).length));
  });
  const lab = await open();
  await lab.do({ kill: 'm1' });
  await lab.advance(10_000);
  await expect(page.locator('[data-node^="r"][data-role="master"]')).toHaveCount(1);
  expect(await lab.command('r1', ['ZCARD', 'absent'])).toBe(0);
  expect(urls).toContainEqual(expect.stringContaining('/worker-'));
  expect((await Promise.all(sizes)).reduce((sum, size) => sum + size)).toBeLessThanOrEqual(700_000);
});
