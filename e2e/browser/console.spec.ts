import type { Page } from '@playwright/test';
import { chooseLab, expect, expectAccessible, test } from './fixture.ts';

function consoleOf(page: Page) {
  const field = page.getByRole('textbox', { name: 'Command' });
  const output = page.getByRole('log', { name: 'Console output' });
  return {
    field,
    output,
    line: page.locator('.console-line pre'),
    type: async (line: string, answer?: string) => {
      await field.fill(line);
      await field.press('Enter');
      if (answer) await expect(output).toContainText(answer);
    },
    paste: (text: string) =>
      field.evaluate((element, pasted) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', pasted);
        element.dispatchEvent(
          new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
        );
      }, text),
  };
}

test('the console behaves as redis-cli does, with time standing still', async ({ page, open }) => {
  const lab = await open('playground');
  await lab.pause();
  const startMs = await lab.now();
  const { field, output, line, type, paste } = consoleOf(page);

  await paste(
    '# from a tutorial\nredis> SELECT 2\nOK\nredis> SET a "<b>bold</b>"\nredis> GET a\nredis> MULTI\n',
  );
  await expect(line).toContainText('m1:6379[2](TX)>');
  await expect(output).toContainText('GET a\n"<b>bold</b>"');
  await expect(output.locator('b')).toHaveCount(0);
  expect((await lab.now()) - startMs).toBeLessThan(10);
  await type('discard');
  await type('get "open', 'Invalid argument(s)');

  await field.press('ArrowUp');
  await field.press('ArrowUp');
  await expect(field).toHaveValue('discard');
  await field.fill('hgeta');
  await field.press('Tab');
  await expect(line).toHaveText('m1:6379[2]> hgetall key');
  await type('help lpush', 'LPUSH key element');

  await type('SETRANGE big 9999999 x', '10000000');
  await type('GET big', '9990000 more bytes not shown');
  await type('clear');
  await expect(output.locator('pre')).toHaveCount(0);

  await type('BLPOP jobs 0');
  await expect(page.getByText('Waiting for the reply')).toBeVisible();
  await type('redis-cli -n 2 RPUSH jobs first', '2) "first"');
  await type('SUBSCRIBE news', '"subscribe"');
  await expect(line).toContainText('(subscribed mode)>');
  await type('redis-cli PUBLISH news hello', '3) "hello"');
  await expectAccessible(page);
  await field.press('Control+c');
  await expect(line).toHaveText('m1:6379>');

  await type('MONITOR');
  await type('redis-cli ECHO seen', '] "ECHO" "seen"');
  await page.getByRole('button', { name: 'Interrupt' }).click();
  await expect(page.getByRole('button', { name: 'Interrupt' })).toBeHidden();
});

test('in a chosen cluster, a redirect bounces on the stage and the menu runs redis-cli', async ({
  page,
  open,
  node,
}) => {
  const lab = await open('playground');
  const { output, line, type } = consoleOf(page);
  await page.getByRole('button', { name: 'Cluster', exact: true }).click();
  await page.getByLabel('Spares').selectOption('1');
  await expect(node('n1')).toBeVisible();
  await expect.poll(() => lab.now()).toBeGreaterThan(0);
  await lab.pause();

  await page.getByLabel('Follow redirects').uncheck();
  await page.getByRole('button', { name: 'SET foo bar' }).click();
  await expect(output).toContainText('(error) MOVED 12182');
  await expect(page.locator('.bounce')).toContainText('MOVED: slot 12182 is on m3');
  await expect(page.locator('.bounce [data-step="on"]')).toHaveCount(0);
  await page.getByLabel('Follow redirects').check();
  await type('SET foo bar', '-> Redirected to slot [12182]');
  await expect(line).toHaveText('m3:6379>');
  await expect(page.locator('.bounce [data-step="on"]')).toHaveCount(1);

  await page.getByRole('button', { name: 'More' }).click();
  await page.getByRole('button', { name: /Join a spare as a master/ }).click();
  await lab.advance(8000);
  await expect(output).toContainText('[OK] New node added correctly.');
  await type('redis-cli --cluster reshard m1 --cluster-from m1 --cluster-to n1', 'How many slots');
  await type('3', 'Do you want to proceed');
  await type('yes', 'Moving slot 2 from 10.0.0.1:6379 to 10.0.0.7:6379');
  await lab.advance(100);
  expect(await lab.command('n1', ['CLUSTER', 'NODES'])).toMatch(/myself.* 0-2\n/);

  await node('r2').click();
  await page.getByRole('button', { name: 'More' }).click();
  await page.getByRole('button', { name: /Fail over by hand/ }).click();
  await lab.advance(2000);
  await expect(node('r2')).toContainText('master');
});

test('a tutorial that opens redis-cli is followed, and an address that no node has is explained', async ({
  page,
  open,
  node,
}) => {
  const lab = await open('playground');
  await lab.load({ version: 1, topology: { mode: 'standalone', masters: 2 } });
  const { output, line, type, paste } = consoleOf(page);
  await paste(
    "$ redis-cli -h m2 -n 1\n127.0.0.1:6379[1]> SET a 5 # don't\nOK\n127.0.0.1:6379[1]> SUBSCRIBE news\n",
  );
  await expect(line).toHaveText('m2:6379[1](subscribed mode)>');
  await node('m1').getByRole('option').click();
  await expect(line).toHaveText('m1:6379>');
  await type('SET b 1', 'SET b 1\nOK');
  expect(await lab.command('m1', ['KEYS', '*'])).toEqual(['b']);

  await paste('$ redis-cli SUBSCRIBE late\n$ redis-cli PUBLISH late hello\n');
  await expect(output).toContainText('3) "hello"');
  await paste('$ redis-cli -h m2\n> GET a\n');
  await expect(output).toContainText('m2:6379> GET a\n(nil)');

  await paste('$ redis-cli -p 7000\n127.0.0.1:7000> FLUSHALL\n');
  await expect(output).toContainText('No node is at 127.0.0.1:7000');
  await expect(output).toContainText('not sent');
  await type('redis-cli --cluster check 127.0.0.1:7001', 'No node is at 127.0.0.1:7001');
  expect(JSON.stringify(await lab.recording())).not.toContain('FLUSHALL');
  await expectAccessible(page);
});

test('the line being typed and the history outlast another pane, Back and a reload', async ({
  page,
  open,
}) => {
  await open('playground');
  const { field, type } = consoleOf(page);
  await type('ECHO first', '"first"');
  await field.fill('SET half');
  await page.getByRole('tab', { name: 'Log', exact: true }).click();
  await page.getByRole('tab', { name: 'Console' }).click();
  await expect(field).toHaveValue('SET half');
  await chooseLab(page, 'Kill and recover');
  await expect(page.locator('[data-node="s1"]')).toBeVisible();
  await page.goBack();
  await expect(field).toHaveValue('SET half');
  await field.pressSequentially(' done');
  await page.reload();
  await expect(field).toHaveValue('SET half done');
  await field.press('ArrowUp');
  await expect(field).toHaveValue('ECHO first');
});

test('pasted lines that were still waiting come back to the prompt, and never reach another lab', async ({
  page,
  open,
}) => {
  const lab = await open('playground');
  const { field, output, paste } = consoleOf(page);
  await paste('SET a 1\nBLPOP jobs 0\nSET b 2\nSET c 3\n');
  await expect(page.getByText('2 more lines to send')).toBeVisible();
  await chooseLab(page, 'Kill and recover');
  await expect(page.locator('[data-node="s1"]')).toBeVisible();
  await page.getByRole('tab', { name: 'Console' }).click();
  await expect(output).toContainText('Type any Redis command');
  expect((await lab.recording()).steps ?? []).toEqual([]);
  await page.goBack();
  await expect(field).toHaveValue('SET b 2\nSET c 3');
  await expect(output).toContainText('2 pasted lines were still waiting');

  await field.press('Enter');
  await expect(page.getByText('1 more line to send')).toBeVisible();
  await page.reload();
  await expect(field).toHaveValue('SET c 3');
});
