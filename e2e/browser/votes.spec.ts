import { expect, expectAccessible, test } from './fixture.ts';

const sentinel = (topology = {}, steps = []) => ({
  version: 1,
  topology: { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 5000 }, ...topology },
  steps,
});

test('who voted for whom, and why that replica won', async ({ page, open }) => {
  const lab = await open();
  await lab.load(
    sentinel({ nodes: { r2: { config: { 'replica-priority': 10 } } } }, [{ at: 0, kill: 'm1' }]),
  );
  await lab.advance(15_000);
  const leader = (await lab.logs()).find(({ text }) => text.startsWith('+elected-leader')).node;
  await page.getByRole('tab', { name: 'Votes' }).click();
  const ballot = page.getByRole('region', { name: 'Who leads?' });
  await expect(ballot.getByRole('listitem')).toHaveText(
    ['s1', 's2', 's3'].map((name) => `${name} for ${leader}`),
  );
  await expect(page.getByRole('region', { name: 'Which replica?' })).toContainText(
    'r2 winsIt has the lowest priority number.',
  );
  await expectAccessible(page);

  const { at } = (await lab.logs()).find(({ text }) => text.startsWith('+try-failover'));
  await lab.seek(at);
  await expect(ballot).toContainText('1 counted, 2 needed');
  await expect(page.locator('.statechart-state[data-live="true"]')).toHaveText('electing');

  await lab.advance(10);
  await page.getByRole('tab', { name: 'Messages' }).click();
  await page.getByRole('button', { name: 'vote for me?' }).first().click();
  await expect(page.getByRole('region', { name: 'Message', exact: true })).toContainText(
    new RegExp(`current epoch1candidate run id\\w{8}… \\(${leader}\\)`),
  );
  await expectAccessible(page);
});

test('why nothing happens with two of three sentinels dead', async ({ page, open }) => {
  const lab = await open();
  const steps = ['s1', 's2', 'm1'].map((kill) => ({ at: 0, kill }));
  const answer = page.getByRole('region', { name: 'Why no failover?' });
  await lab.load(sentinel({}, steps));
  await lab.advance(20_000);
  await expect(answer).toContainText(
    '1 sentinel thinks that m1 is down, and the quorum is 2. Of the 3 sentinels that s3 knows, 2 do not answer.',
  );

  await lab.load(sentinel({ quorum: 1 }, steps));
  await lab.advance(20_000);
  await expect(answer).toContainText(/s3 has 1 vote, and needs 2\. .* Next try in 5\smin 4\d\ss\./);
});

test('why a cluster that has lost two masters of three stays down', async ({ page, open }) => {
  const lab = await open('cluster');
  await lab.pause();
  for (const kill of ['m1', 'm2']) await lab.do({ kill });
  await lab.advance(20_000);
  await expect(page.getByRole('region', { name: 'Why no failover?' })).toContainText(
    'r1 reaches only 1 of the 3 masters',
  );
  await page.getByRole('tab', { name: 'Votes' }).click();
  await expect(page.getByRole('region', { name: /^Is m\d down/ })).toContainText('1 counted, 2 needed');
});

test('Votes fits a 1280 by 720 window, however many masters vote', async ({ page, open }) => {
  const lab = await open('cluster');
  for (const masters of [3, 5, 6, 10, 40]) {
    const topology = { mode: 'cluster', masters, config: { 'cluster-node-timeout': 1000 } } as const;
    await lab.load({ version: 1, topology, steps: [{ at: 0, kill: 'm1' }] });
    await lab.advance(4000);
    await lab.show('votes');
    await expect(page.locator('.statechart svg')).toBeVisible();
    expect(
      await page.locator('.votes').evaluate((view) => view.scrollHeight - view.clientHeight),
      `${masters} masters`,
    ).toBe(0);
  }
});

test('a second election is counted among the masters that have slots', async ({ page, open }) => {
  const lab = await open('cluster');
  await lab.pause();
  for (const kill of ['m1', 'm2']) {
    await lab.do({ kill });
    await lab.advance(15_000);
  }
  await page.getByRole('tab', { name: 'Votes' }).click();
  await expect(page.getByRole('region', { name: 'Is m2 down?' })).toContainText(
    'a majority of the 3 masters',
  );
  await expect(page.getByRole('region', { name: 'Does r2 win?' })).toContainText('2 counted, 2 needed');
  await expect(page.locator('.vote-step[data-decided="true"]')).toHaveCount(3);
});
