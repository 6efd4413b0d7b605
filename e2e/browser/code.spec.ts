import type { Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { actAsSlowDevice, expectText, replaceText, textIn } from './editor.ts';
import { button, chooseLab, chooseTool, expect, expectAccessible, test, WITHOUT_DETAILS } from './fixture.ts';

test.use(WITHOUT_DETAILS);

const editor = (page: Page) => page.getByRole('textbox', { name: /^Code of/ });
const output = (page: Page) => page.getByRole('group', { name: 'Output' });

async function visit(page: Page, route: string) {
  await page.goto(`./?paused#/${route}`);
  const lab = await labOf(page);
  await editor(page).waitFor();
  return lab;
}

async function run(page: Page, code?: string) {
  if (code !== undefined) await replaceText(editor(page), code);
  await button(page, 'Run').click();
  await expect(page.getByText('Not run yet')).toBeHidden({ timeout: 30_000 });
}

async function pickStarter(page: Page, title: string) {
  await button(page, 'Starters').click();
  await button(page, title).click();
}

test('a program waits through a failover, and its line and output follow the playhead', async ({
  page,
  node,
}) => {
  const lab = await visit(page, 'code');
  const waiting = editor(page).locator('.line-waiting');
  await lab.advance(2200);
  await expect(waiting).toHaveText(/await sleep/);
  await button(page, 'Kill m1').click();
  await lab.advance(2500);
  await expect(waiting).toHaveText(/await redis\.incr/);
  await expect(node('api')).toContainText('no answer');
  await expect(output(page)).toContainText('ECONNREFUSED');
  await lab.advance(10_000);
  await expect(output(page)).toContainText('hits = 7');
  await expect(node('api')).not.toContainText('no answer');
  await expect(page.locator('.narration')).toContainText('has replaced m1');
  await lab.seek(4000);
  await expect(waiting).toHaveText(/await redis\.incr/);
  await expect(output(page)).not.toContainText('hits = 6');
  await expectAccessible(page);
});

test('What if shows the output of both runs, each to its last line', async ({ page }) => {
  const lab = await visit(page, 'code');
  await lab.advance(1000);
  await button(page, 'Kill m1').click();
  await lab.advance(9000);
  await button(page, 'What if').click();
  await page.getByRole('button', { name: /sentinels wait 1 s/ }).click();
  await expect(output(page)).toHaveCount(2);
  for (const each of await output(page).all())
    await expect(each.locator('p').last()).toBeInViewport({ ratio: 0.9 });
  await expect(output(page).first()).not.toContainText('hits = 9');
  await expect(output(page).last()).toContainText('hits = 9');
});

test('new code meets the same faults, and its errors stand at their line', async ({ page, node }) => {
  const lab = await visit(page, 'code');
  await lab.advance(1000);
  await button(page, 'Kill m1').click();
  await lab.advance(1000);
  await run(page, 'await sleep(10);\nlet = = 1;');
  await expect(editor(page).locator('.line-error')).toHaveText('let = = 1;');
  await expect(node('m1')).toHaveAttribute('data-look', 'dead');
  await replaceText(editor(page), 'await sleep(1500);\n\nfor (;;) {}');
  await expectText(editor(page), 'await sleep(1500);\n\nfor (;;) {}');
  await expect(editor(page).locator('.line-error')).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByText('Not run yet')).toBeHidden();
  await lab.advance(100);
  await expect(output(page)).toContainText('line 3: It ran for a second without waiting');
  await expect(page.locator('.narration')).toContainText('api has stopped at line 3');
  await button(page, '中文').click();
  await expect(page.getByRole('group', { name: '输出' })).toContainText('像是陷入了死循环');
});

test('typing presses no shortcut, Tab leaves, and a draft outlasts Back, a reload and a starter', async ({
  page,
  node,
}) => {
  await visit(page, 'code');
  await editor(page).fill('');
  await page.keyboard.type('// k p c 0, mine.');
  await page.keyboard.press('Shift+Tab');
  await expect(button(page, 'Run')).toBeFocused();
  await expect(node('m1')).toHaveAttribute('data-look', 'normal');
  await chooseLab(page, 'Cluster failover');
  await page.goBack();
  await expectText(editor(page), '// k p c 0, mine.');
  await pickStarter(page, 'Wait for a replica');
  await expectText(editor(page), /redis\.wait/);
  await page.reload();
  await pickStarter(page, 'Bring back my draft');
  await expectText(editor(page), '// k p c 0, mine.');
});

test('a program is added to any lab, shows in its scenario, and can be taken out again', async ({
  page,
  node,
}) => {
  await page.goto('./?paused&view=code#/cluster');
  const lab = await labOf(page);
  await run(page, "console.log(await redis.set('{a}b', 1));\nawait sleep(1e6);");
  await button(page, 'Add a program').click();
  await run(page, "await sleep(500);\nconsole.log('read', await redis.get('{a}b'));");
  await lab.advance(1000);
  await expect(output(page)).toContainText('api2 read 1');
  await node('api').click();
  await expect(output(page)).toContainText('api OK');
  await button(page, 'Kill api').click();
  await expect(node('api')).toHaveAttribute('data-look', 'dead');
  await pickStarter(page, 'Remove api');
  await expect(node('api')).toHaveCount(0);
  await chooseTool(page, 'Scenario');
  await expectText(
    page.getByRole('textbox', { name: 'Scenario' }),
    /name: api2\n +code: \|-?\n +await sleep\(500\);\n/,
  );
});

test('work that the budget underrates is stopped by the watchdog, and the lab and the draft survive', async ({
  page,
  node,
}) => {
  test.slow();
  await actAsSlowDevice(page);
  const lab = await visit(page, 'code');
  await lab.advance(1000);
  await button(page, 'Kill m1').click();
  const code = "await sleep(2000);\n'a'.repeat(2e7).includes('a'.repeat(1e7) + 'b');";
  await run(page, code);
  await editor(page).fill(`${code}\n// not run`);
  await button(page, 'Play').click();
  await expect(output(page)).toContainText('It held up the lab for 5 seconds', { timeout: 60_000 });
  await expectText(editor(page), `${code}\n// not run`);
  await lab.advance(10_000);
  await expect(page.locator('[data-node^="r"][data-role="master"]')).toHaveCount(1);
  await expect(node('api')).toHaveAttribute('data-look', 'dead');
  await run(page, "console.log('back');");
  await expect(output(page)).toContainText('back');
});

test('get(id) draws its own stampede, which stands beside the plain one and survives a reload', async ({
  page,
}) => {
  await page.goto('./?paused#/stampede');
  const lab = await labOf(page);
  await button(page, 'Your own code').click();
  await run(page);
  await button(page, 'Expire the hot key').click();
  await lab.advance(2400);
  await expect(editor(page).locator('.line-waiting')).toHaveText(/db\.query/);
  await lab.advance(3000);
  await expect(page.locator('.narration')).toContainText('a stampede');
  await run(page, (await textIn(editor(page))).replace('return item;', 'return items;'));
  await expect(editor(page).locator('.line-error')).toHaveText(/return items/);
  await expect(page.locator('.narration')).toContainText('Requests are failing');
  await pickStarter(page, 'Take a lock in Redis');
  await run(page);
  await expect(page.locator('.narration')).toContainText('asked the database only once');
  await button(page, 'Side by side').click();
  await page.reload();
  await expect(page.getByRole('region', { name: 'Your get(id)' }).locator('.big-figure b')).toHaveText('1');
  await expect(page.getByRole('region', { name: 'No remedy' })).toContainText('all for the same item');
});

test('a lock becomes a row of the table, and a red cell replays what broke it', async ({ page }) => {
  test.slow();
  const lab = await visit(page, 'lock-code');
  await run(page);
  await button(page, /^Your lock, Pause after one step: overlaps/).click({ timeout: 30_000 });
  await expect(page.locator('.lock-cell[aria-pressed=true]')).toHaveText(/lost/);
  await lab.pause();
  await lab.seek(1200);
  await expect(editor(page).locator('.line-waiting')).toHaveText(/redis\.set/);
  await lab.seek(1600);
  await expect(page.locator('.narration')).toContainText('Redis no longer keeps the lock for w2');
  await pickStarter(page, 'A lease with an owner');
  await run(page);
  await expect(button(page, 'Your lock, Pause after one step: no harm')).toBeVisible({ timeout: 30_000 });
  await button(page, 'All locks').click();
  await expect(page.getByRole('rowheader').first()).toHaveText('Your lock');
  await button(page, /^SETNX, Holder crashes/).click();
  await expect(page.locator('.lock-kind')).toHaveText('SETNX');
  await page.getByRole('tab', { name: 'Your lock' }).click();
  await expectText(editor(page), /'NX', 'PX', lease/);
});

test('the caption does not call a failover good news while a program still waits', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const lab = await visit(page, 'code');
  const code = `const plain = new Redis({ sentinels: [{ host: 's1', port: 26379 }], name: 'mymaster' });
    setInterval(() => plain.incr('visits'), 100);`;
  await lab.load({
    version: 1,
    topology: { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 5000 } },
    programs: [{ name: 'api', code }],
    steps: [{ at: '2s', powerOff: 'm1' }],
  });
  await lab.show('topology');
  await lab.advance(62_000);
  const caption = page.locator('.narration');
  await expect(caption).toContainText('But calls from api still get no answer.');
  await expect(caption).toHaveAttribute('data-tone', 'fault');
  await button(page, 'Details').click();
  await expect(caption).toContainText('But calls from api still get no answer.');
  const [outage, play] = await Promise.all(
    [/^Outage/, 'Play'].map((name) => button(page, name).boundingBox()),
  );
  expect(outage.y).toBe(play.y);
});
