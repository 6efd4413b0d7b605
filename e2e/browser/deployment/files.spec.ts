import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { button, expect, expectAccessible, test } from '../fixture.ts';
import {
  choose,
  COMPOSE,
  downloaded,
  listedFiles,
  nodesOf,
  paste,
  SENTINEL_CONF,
  type,
  verdictOf,
} from './giving.ts';

const SECOND_REPLICA = '  other:\n    image: redis:7.2\n    command: redis-server --replicaof primary 6379\n';

test.beforeEach(({ page }) => page.goto('#/import'));

for (const dropped of ['shop/conf/sentinel.conf', 'shop']) {
  test(`dropping ${dropped} imports it, and the stage shows its labels`, async ({
    page,
    context,
    node,
  }, info) => {
    mkdirSync(info.outputPath('shop/conf'), { recursive: true });
    writeFileSync(info.outputPath('shop/conf/sentinel.conf'), SENTINEL_CONF);
    writeFileSync(info.outputPath('shop/logo.png'), '\x89PNG');
    const { x, y } = await page.getByText('Drop files or a folder').boundingBox();
    // Only the browser itself can drop a folder.
    const devtools = await context.newCDPSession(page);
    const data = { items: [], files: [info.outputPath(dropped)], dragOperationsMask: 1 };
    for (const kind of ['dragEnter', 'dragOver', 'drop'] as const)
      await devtools.send('Input.dispatchDragEvent', { type: kind, x, y, data });
    await expect(listedFiles(page)).toHaveText([
      dropped === 'shop' ? 'shop/conf/sentinel.conf' : 'sentinel.conf',
    ]);
    await expect(page.getByLabel('Host of r1')).toHaveValue('10.0.0.2');
    await button(page, 'Open in the lab').click();
    await expect(node('r1')).toContainText('10.0.0.2');
  });
}

test('the page takes its own zip and its own saved scenario', async ({ page }) => {
  const secured = COMPOSE.replace('7.2\n', '7.2\n    command: redis-server --requirepass hunter2\n');
  await choose(page, ['compose.yaml', secured]);
  await expect(nodesOf(page)).toHaveText(['m1', 'r1']);
  await page.getByLabel('Host of r1').selectOption({ label: 'new host' });
  await type(page, 'Name of host host-2', 'spare-box');
  await expect(page.getByLabel('Host of r1')).toHaveValue('spare-box');
  const [zip, scenario] = [
    await downloaded(page, 'Export for real Redis'),
    await downloaded(page, 'Save the scenario'),
  ];
  await expect(page.getByRole('note').first()).toContainText('do not have your passwords');
  const config = Buffer.from(unzipSync(zip[1])['m1/redis.conf']).toString();
  expect(config).toContain('requirepass password-1');
  expect(config + scenario[1].toString()).not.toContain('hunter2');

  for (const file of [zip, scenario]) {
    await button(page, 'Clear').click();
    await expect(nodesOf(page)).toHaveCount(6);
    await choose(page, file);
    await expect(nodesOf(page)).toHaveText(['m1', 'r1']);
    await expect(page.getByLabel('Host of r1')).toHaveValue('spare-box');
  }
});

test('a corrected folder or file replaces the old one, and the hosts stay as they were set', async ({
  page,
}, info) => {
  const folder = info.outputPath('shop');
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/compose.yaml`, COMPOSE);
  writeFileSync(`${folder}/.env`, 'UNUSED=1\n');
  await page.getByLabel('Choose a folder').setInputFiles(folder);
  await expect(nodesOf(page)).toHaveText(['m1', 'r1']);
  await page.getByLabel('Host of r1').selectOption({ label: 'new host' });
  await expect(page.getByLabel('Host of r1')).toHaveValue('host-2');

  // The new replica comes first, so the one that was moved is now r2.
  writeFileSync(`${folder}/compose.yaml`, COMPOSE.replace('  replica:', `${SECOND_REPLICA}  replica:`));
  rmSync(`${folder}/.env`);
  await page.getByLabel('Choose a folder').setInputFiles(folder);
  await expect(listedFiles(page)).toHaveText(['shop/compose.yaml']);
  await expect(page.getByLabel('Host of r2')).toHaveValue('host-2');
  await expect(nodesOf(page)).toHaveCount(3);

  await choose(page, ['compose.yaml', COMPOSE]);
  await expect(page.getByRole('note')).toContainText('replaced shop/compose.yaml');
  await expect(nodesOf(page)).toHaveCount(2);
  await expect(page.getByLabel('Host of r1')).toHaveValue('host-2');

  await button(page, 'shop/compose.yaml').click();
  await page.getByLabel('Content').fill(COMPOSE + SECOND_REPLICA);
  await button(page, 'Import again').click();
  await expect(nodesOf(page)).toHaveCount(3);
  await page.reload();
  await choose(page, ['compose.yaml', COMPOSE]);
  await expect(nodesOf(page)).toHaveCount(2);
  await expect(page.getByLabel('Host of r1')).toHaveValue('host-2');
});

test('files of one name are never matched by their order in silence', async ({ page }) => {
  const service = (name) =>
    `  ${name}:\n    image: redis:7.2\n    command: redis-server /conf/redis.conf\n    volumes: [./${name}/redis.conf:/conf/redis.conf]\n`;
  await choose(
    page,
    ['compose.yaml', `services:\n${service('primary')}${service('replica')}`],
    ['redis.conf', 'replicaof primary 6379'],
    ['redis.conf', 'appendonly yes'],
  );
  await expect(page.getByText('2 different files are called redis.conf')).toBeVisible({ timeout: 30_000 });
  await choose(page, ['redis.conf', 'appendonly no']);
  await expect(page.getByRole('note')).toContainText('Which one does the new file replace?');
  await expect(listedFiles(page)).toHaveCount(3);
});

test('after a refusal there is no verdict, least of all the example’s', async ({ page }) => {
  await expect(verdictOf(page)).toContainText('Example');
  await paste(page, 'save 60 1\nappendfsync yes');
  await expect(page.getByRole('alert')).toContainText('Redis would refuse to start');
  await expect(verdictOf(page).or(nodesOf(page)).or(page.getByRole('row'))).toHaveCount(0);
  await expectAccessible(page);

  await button(page, 'pasted-1:2').click();
  await page.keyboard.type('appendfsync always');
  await button(page, 'Import again').click();
  await expect(nodesOf(page)).toHaveText(['m1']);
  await expect(verdictOf(page)).not.toContainText('Example');
});

test('a Compose profile starts only when it is chosen', async ({ page }) => {
  await choose(page, ['compose.yaml', `${COMPOSE}    profiles: [ha]\n`]);
  await expect(nodesOf(page)).toHaveText(['m1']);
  await page.getByRole('checkbox', { name: 'ha', exact: true }).check();
  await expect(nodesOf(page)).toHaveText(['m1', 'r1']);
});

test('a manifest leads to the kubectl commands, and what they collect is imported', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await choose(page, ['store.yaml', 'apiVersion: apps/v1\nkind: StatefulSet\n']);
  await expect(page.getByRole('alert')).toContainText('This is for Kubernetes');
  await button(page, 'Show the kubectl commands').click();
  await expectAccessible(page);
  await button(page, 'Copy').click();
  await expect(button(page, 'Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/kubectl exec[^]*CONFIG GET/);
  await page.keyboard.press('Escape');

  await choose(page, [
    'running.txt',
    readFileSync('src/lab/deployment/import/running/recorded/link-down.txt'),
  ]);
  await expect(nodesOf(page)).toHaveCount(6);
  await expect(verdictOf(page)).toContainText('link to its master is not up', { timeout: 30_000 });
  await page.getByLabel('What restarts').selectOption('systemd');
  await expect(page.getByText('systemd restarts a process that dies')).toBeVisible();
});

test('hosts that no longer fit the files are said to be the cause, and can be undone', async ({ page }) => {
  await choose(page, ['compose.yaml', COMPOSE]);
  await expect(nodesOf(page)).toHaveCount(2);
  await page.getByLabel(/^Zone of host/).fill('r2');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Zone r2' })).toBeVisible();
  await choose(page, ['compose.yaml', COMPOSE + SECOND_REPLICA]);
  await expect(verdictOf(page)).toContainText(/cannot be placed on the hosts.*r2/);
  await button(page, 'Undo my changes to the hosts').click();
  await expect(nodesOf(page)).toHaveCount(3);
});
