import { gzipSync } from 'node:zlib';
import { expect, test } from './fixture.ts';

const EXTRAS = /\/extras-[^/]+\.js$/;

test('the first lab waits for no more than 350 kB, even through a failover, and the rest comes on use', async ({
  page,
  open,
}) => {
  const sizes: Promise<number>[] = [];
  const urls: string[] = [];
  page.on('response', (response) => {
    urls.push(response.url());
    // The code font is wanted only by the log, once that has lines, and nothing waits for it.
    if (!response.url().includes('-mono-'))
      sizes.push(page.request.get(response.url()).then(async (copy) => gzipSync(await copy.body()).length));
  });
  const lab = await open();
  await lab.do({ kill: 'm1' });
  await lab.advance(10_000);
  await expect(page.locator('[data-node^="r"][data-role="master"]')).toHaveCount(1);
  expect(urls).toContainEqual(expect.stringContaining('/worker-'));
  expect((await Promise.all(sizes)).reduce((sum, size) => sum + size)).toBeLessThanOrEqual(350_000);

  expect(await lab.command('r1', ['ZCARD', 'absent'])).toBe(0);
  expect(urls).toContainEqual(expect.stringMatching(EXTRAS));
});

test('an action whose code cannot be fetched is refused, and the lab goes on', async ({ context, open }) => {
  await context.route(EXTRAS, (route) => route.fulfill({ contentType: 'text/javascript', body: 'throw 0' }));
  const lab = await open();
  await lab.pause();
  const digest = await lab.digest();
  await expect(lab.command('m1', ['PING'])).rejects.toThrow('could not be fetched');
  expect(await lab.digest()).toBe(digest);
  await lab.do({ kill: 'm1' });
  await lab.advance(10_000);
  expect(await lab.logs()).toContainEqual(
    expect.objectContaining({ text: expect.stringContaining('+switch-master') }),
  );
});
