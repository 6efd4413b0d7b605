import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import sirv from 'sirv';
import { build } from 'vite';
import { labOf } from '../../dist/playwright.js';
import { examplesIn } from '../../scripts/manual-files.ts';
import { expect, test as base } from './fixture.ts';
import { listen, pageFiles } from './servers.ts';

const [WIDGETS, FIGURE, DRIVER, IFRAME] = examplesIn('embedding', 'html');

/** Serves HTML from the docs, with example.org standing for a second server that has the widget's files. */
const test = base.extend<{ publish: (html: string, policy?: string) => Promise<string> }>({
  publish: async ({ page: _ }, provide) => {
    const files = await listen(pageFiles);
    const servers = [files];
    const local = (text: string): string =>
      text.trim().replace(/https:\/\/example\.org(\/redscope)?/g, files.origin);
    await provide(async (html, policy = '') => {
      const host = await listen((request, response) => {
        if (!request.url.startsWith('/docs/')) return pageFiles(request, response);
        response.writeHead(200, { 'Content-Type': 'text/html', 'Content-Security-Policy': local(policy) });
        response.end(`<!doctype html><link rel="icon" href="/icon.svg">${local(html)}`);
      });
      servers.push(host);
      return `${host.origin}/docs/failover`;
    });
    for (const server of servers) server.close();
  },
});

test('the first example of embedding works under the policy that the docs give', async ({
  page,
  publish,
}) => {
  await page.goto(await publish(WIDGETS, examplesIn('embedding', 'text')[0]));
  const [lesson, votes] = await page.locator('redscope-lab').all();
  expect(await (await labOf(lesson)).command('m1', ['EVAL', 'return 1', 0])).toBe(1);
  await expect(lesson.getByRole('button', { name: 'Back' })).toBeVisible();
  expect(await (await labOf(votes)).now()).toBe(8000);
  await expect(votes.locator('.vote-step[data-decided="true"]')).toHaveCount(3);
});

test('the looping figure ends on a cluster that agrees', async ({ page, publish }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.route('**/docs/failure.yaml', (route) =>
    route.fulfill({ body: examplesIn('embedding', 'yaml')[0] }),
  );
  await page.goto(await publish(WIDGETS.split('<redscope-lab')[0] + FIGURE));
  const lab = await labOf(page.locator('redscope-lab'));
  expect(await lab.now()).toBe(9000);
  expect(await lab.command('m2', ['CLUSTER', 'NODES'])).toMatch(/master,fail /);
  await expect(page.locator('.gossip > *')).toHaveClass(['gossip-graph']);
});

test('the script that drives a widget kills its master, and hears of it', async ({ page, publish }) => {
  const heard = page.waitForEvent('console', (message) => message.text().endsWith('action'));
  await page.goto(await publish(WIDGETS + DRIVER));
  await heard;
  await expect(page.locator('[data-node="m1"]')).toHaveAttribute('data-look', 'dead');
});

test("the docs author's tutorial ends with a loop and a still figure", async ({ page, publish }) => {
  const [first, ...figures] = examplesIn('docs-author-tutorial', 'html');
  const site = first.replace('lab/', 'https://example.org/');
  await page.goto(await publish(site));
  await expect(page.getByRole('button', { name: 'Kill m1' })).toBeVisible();
  await page.route('**/crash.yaml', (route) =>
    route.fulfill({ body: examplesIn('docs-author-tutorial', 'yaml')[0] }),
  );
  await page.goto(await publish(site.replace('<redscope-lab></redscope-lab>', figures.join(''))));
  const [loop, still] = await page.locator('redscope-lab').all();
  await expect(loop.locator('[data-node="m1"]')).toHaveAttribute('data-look', 'dead');
  await still.scrollIntoViewIfNeeded();
  expect(await (await labOf(still)).now()).toBe(5000);
  await expect(still.locator('.ballots-tallies')).toBeVisible();
});

test('the iframe shows its view', async ({ page, publish }) => {
  await page.goto(await publish(IFRAME));
  await expect(page.frameLocator('iframe').getByText('Where does a key live?')).toBeVisible();
});

test('the React example works through a bundler', async ({ page }, info) => {
  const [imports, element] = examplesIn('embedding', 'jsx')[0].split('\n\n');
  writeFileSync(
    info.outputPath('main.jsx'),
    `${imports} import { createRoot } from 'react-dom/client';
    const element = ${element} createRoot(document.querySelector('main')).render(element);`,
  );
  writeFileSync(
    info.outputPath('index.html'),
    '<link rel="icon" href="data:,"><main></main><script type="module" src="./main.jsx"></script>',
  );
  await build({ root: info.outputDir, configFile: false, logLevel: 'error', build: { minify: false } });
  const server = await listen(sirv(info.outputPath('dist')));
  await page.goto(server.origin);
  await expect(page.getByRole('button', { name: 'Kill a master' })).toBeVisible();
  await expect(page.locator('redscope-lab')).toContainText('m1 was killed');
  server.close();
});

test('the Playwright example passes, and then passes against its own screenshots', async ({
  publish,
  launchOptions,
}, info) => {
  test.slow();
  const { origin } = new URL(
    await publish(`${WIDGETS.split('<redscope-lab')[0]}<redscope-lab paused></redscope-lab>`),
  );
  const config = {
    use: { baseURL: origin, launchOptions },
    workers: 1,
    outputDir: 'results',
    timeout: 90_000,
    expect: { timeout: 20_000 },
  };
  writeFileSync(info.outputPath('playwright.config.js'), `export default ${JSON.stringify(config)}`);
  writeFileSync(info.outputPath('example.spec.ts'), examplesIn('playwright', 'ts')[0]);
  for (const flags of [['--update-snapshots'], []]) {
    const { stdout } = await promisify(execFile)('npx', [
      'playwright',
      'test',
      '--config',
      info.outputDir,
      ...flags,
    ]);
    expect(stdout).toContain('2 passed');
  }
});
