import { gzipSync } from 'node:zlib';
import { max, sum } from 'd3';
import { BUDGETS, downloadOf, LOADER } from './downloads.ts';
import { expect, test, WITHOUT_DETAILS } from './fixture.ts';

const ENGINE_KILOBYTES = 300;

test.describe('on a first visit', () => {
  test.use(WITHOUT_DETAILS);
  for (const budget of BUDGETS)
    test(`${budget.moment} within ${budget.kilobytes} kB`, async ({ page, baseURL }) => {
      const { files } = await downloadOf(page, baseURL, budget);
      const urls = [...files.keys()];
      expect(sum(files.values()), JSON.stringify([...files], null, 1)).toBeLessThanOrEqual(budget.kilobytes);
      // A count that missed the worker's own requests would lack the engine.
      expect(max(files.values()) > ENGINE_KILOBYTES).toBe(budget.kilobytes > ENGINE_KILOBYTES);
      const loader = urls.filter((url) => LOADER.files.test(url));
      expect(loader).toHaveLength(budget.opens.startsWith('#') ? 0 : 2);
      expect(sum(loader, (url) => files.get(url))).toBeLessThanOrEqual(LOADER.kilobytes);
    });
});

test('with the details open, the first lab plays a failover and takes any command within 700 kB', async ({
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
  expect(urls).toContainEqual(expect.stringContaining('/engine-'));
  expect((await Promise.all(sizes)).reduce((sum, size) => sum + size)).toBeLessThanOrEqual(700_000);
});
