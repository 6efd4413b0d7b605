import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { labOf } from '../../../dist/playwright.js';
import { button, expect, expectAccessible, test } from '../fixture.ts';
import { choose, COMPOSE, downloaded, nodesOf, SENTINEL_CONF, type, verdictOf } from './giving.ts';

const LONG = { timeout: 80_000 };
const SOUND = `version: 1
topology:
  mode: sentinel
  config: { min-replicas-to-write: 0 }
  sentinelConfig: { down-after-milliseconds: 1000, failover-timeout: 2000 }
`;

const isOver = (page) =>
  expect(page.locator('.deployment-verdict[data-verdict]:not(:has(progress))')).toBeVisible(LONG);
const kind = (page, name) => page.getByRole('checkbox', { name, exact: true });

async function loseOnly(page, wanted: string): Promise<void> {
  await kind(page, wanted).check();
  for (const name of ['Nodes', 'Hosts', 'Networks']) if (name !== wanted) await kind(page, name).uncheck();
}

test('the example fails, and its tested fix names a line, shows both runs and works when it is made', async ({
  page,
  node,
}) => {
  test.slow();
  await page.goto('#/import');
  await isOver(page);
  await expect(verdictOf(page)).toHaveAttribute('data-verdict', 'fail');
  const fix = page.getByRole('region', { name: 'A tested fix' });
  await expect(fix.getByRole('row', { name: /Losses that break it/ })).toContainText(/[1-9]\d* of \d+0 of/);
  await expect(fix).toContainText(/masterauth.*The price/);
  await expectAccessible(page);

  for (const name of ['Watch it fail', 'Watch it with the fix']) {
    await button(page, name).click();
    await expect(node('r1')).toBeVisible();
    const { topology } = await (await labOf(page)).recording();
    expect('masterauth' in { ...topology.config, ...topology.nodes.m1.config }).toBe(
      name !== 'Watch it fail',
    );
    await page.goBack();
    await expect(fix).toBeVisible({ timeout: 2000 });
  }

  await fix.getByRole('button', { name: /master\.conf/ }).click();
  await page.keyboard.type('masterauth not-a-real-password\n');
  await button(page, 'Import again').click();
  await expect(verdictOf(page)).toHaveAttribute('data-verdict', 'pass', LONG);
});

test('hosts and zones can be named and arranged, and a zone is lost as one', async ({ page }) => {
  await page.goto('#/import');
  await choose(page, ['sentinel.conf', SENTINEL_CONF]);
  await type(page, 'Name of host 10.0.0.1', 'db one');
  await expect(page.getByRole('alert')).toContainText('Use Latin letters');
  await type(page, 'Name of host 10.0.0.1', 'db-1');
  await type(page, 'Zone of host db-1', 'east');
  await expect(page.getByRole('heading', { name: 'Zone east' })).toBeVisible();
  await type(page, 'Zone of host 10.0.0.2', 'east');
  await expect(page.getByRole('row', { name: /east/ })).toContainText(/m1 r1.*Stays down/, LONG);

  await page
    .locator('.deployment-node', { hasText: 's1' })
    .locator('b')
    .dragTo(page.getByLabel('Name of host db-1'));
  await expect(page.getByLabel('Host of s1')).toHaveValue('db-1');
  await page.reload();
  await expect(page.getByLabel('Zone of host db-1')).toHaveValue('east');
  await expect(page.getByLabel('Host of s1')).toHaveValue('db-1');
  await page.getByRole('row', { name: /east/ }).getByRole('button').click(LONG);
  expect((await (await labOf(page)).recording()).steps).toEqual([
    expect.objectContaining({ powerOff: 'east' }),
  ]);
});

test('one Compose file is said once to be one machine, until its nodes are spread out', async ({ page }) => {
  await page.goto('#/import');
  await choose(page, ['compose.yaml', COMPOSE]);
  await expect(nodesOf(page)).toHaveCount(2);
  await isOver(page);
  await expect(page.getByText(/one Compose file/i)).toHaveCount(1);
  await button(page, 'Give each node its own host').click();
  await expect(page.getByRole('row', { name: /host-2/ }).first()).toBeVisible(LONG);
  await expect(page.getByText(/one Compose file/i)).toHaveCount(0);
});

test('the workers give the rows that the command line gives, and limits turn a pass into a failure', async ({
  page,
}) => {
  await page.goto('#/import');
  await choose(page, ['mine.yaml', SOUND]);
  await expect(nodesOf(page)).toHaveCount(6);
  await loseOnly(page, 'Nodes');
  await isOver(page);
  await expect(verdictOf(page)).toHaveAttribute('data-verdict', 'pass');
  const path = test.info().outputPath('saved.yaml');
  writeFileSync(path, (await downloaded(page, 'Save the scenario'))[1]);
  const { stdout } = spawnSync('node', ['dist/cli.js', 'drill', path, '--lose', 'node', '--json'], {
    encoding: 'utf8',
  });
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ loss }) => loss);
  await button(page, /no client noticed/).click();
  await expect(page.locator('.deployment-drill tbody tr')).toHaveCount(rows.length);
  for (const { title, cause, outageMs } of rows.filter((row) => row.outageMs.worst > 1000)) {
    const row = page.getByRole('row').filter({ has: button(page, title) });
    await expect(row).toContainText(cause);
    await expect(row).toContainText(`${(outageMs.worst / 1000).toFixed(1)} s`);
  }

  await type(page, 'Longest outage allowed, in seconds', '0.5');
  await expect(page.getByRole('row', { name: /Too slow/ }).first()).toBeVisible(LONG);
});

test('what is unknown comes first, and is never a pass', async ({ page }) => {
  await page.goto('#/import');
  const unknown =
    'imported: { unknowns: [{ file: start.sh, line: 3, subject: sed, why: { en: Not followed., zh: 未能跟踪。 } }] }';
  await choose(page, ['mine.yaml', SOUND + unknown]);
  await expect(nodesOf(page)).toHaveCount(6);
  await loseOnly(page, 'Nodes');
  await expect(verdictOf(page)).toHaveAttribute('data-verdict', 'unknown', LONG);
  await expect(verdictOf(page)).toContainText('sed: Not followed. start.sh:3');
});

test('a drill that is cancelled has no verdict, and can be run again', async ({ page }) => {
  await page.goto('#/import');
  await choose(page, ['mine.yaml', 'version: 1\ntopology: { mode: cluster, masters: 10 }']);
  await expect(nodesOf(page)).toHaveCount(20);
  await button(page, 'Cancel').click();
  await expect(verdictOf(page)).toContainText('No verdict');
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await button(page, 'Drill again').click();
  await expect(page.getByRole('row').nth(1)).toBeVisible(LONG);
});

test.describe('in Chinese, on a phone', () => {
  test.use({ locale: 'zh-CN', viewport: { width: 390, height: 760 } });

  test('no name from the code is shown, and nothing overflows', async ({ page }) => {
    await page.goto('#/import');
    await page
      .getByLabel('选择文件', { exact: true })
      .setInputFiles({ name: 'compose.yaml', mimeType: 'text/plain', buffer: Buffer.from(COMPOSE) });
    await expect(nodesOf(page)).toHaveCount(2);
    await isOver(page);
    await expect(page.locator('.deployment-headline')).toBeInViewport();
    const shown = await page.locator('.deployment-results').innerText();
    expect(shown).toContain('不通过');
    expect(shown).not.toMatch(
      /\b[a-z]+[A-Z][a-z]+|undefined|\[object|[+-](failover|[so]down)|\b(the|is|of) /,
    );
    expect(
      await page.locator('.deployment').evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth),
    ).toBe(0);
  });

  test('a scenario that is wrong, or too large to drill, is refused in Chinese', async ({ page }) => {
    await page.goto('#/import');
    const give = (topology) =>
      page.getByLabel('选择文件', { exact: true }).setInputFiles({
        name: 'mine.yaml',
        mimeType: 'text/plain',
        buffer: Buffer.from(`version: 1\ntopology: ${topology}`),
      });
    await give('{ mode: ring }');
    await expect(page.getByRole('alert')).toContainText(/mine\.yaml:2场景的这一处写得不对.*topology\.mode/);
    await give('{ mode: cluster, masters: 51 }');
    await expect(page.locator('.deployment-headline')).toContainText(
      '最多只能有 100 个节点，而这套部署有 102 个',
    );
  });
});
