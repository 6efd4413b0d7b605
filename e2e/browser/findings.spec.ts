import { expect, expectAccessible, test } from './fixture.ts';

test('the timeline and the narration tell of an outage and of two masters, at the playhead', async ({
  page,
  open,
}) => {
  const lab = await open();
  await lab.load({
    version: 1,
    topology: { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 1000 } },
    load: [{ name: 'shop', rate: 50 }],
    steps: [
      { at: '1s', kill: 'm1' },
      { at: '8s', restart: 'm1' },
    ],
  });
  const timeline = page.getByRole('region', { name: 'Timeline' });
  const narration = page.locator('.narration');
  await lab.advance(7900);
  await expect(narration).toContainText(/Requests failed for .+ to detect, .+ to elect, .+ to promote and/);
  await timeline.getByRole('button', { name: /^Outage/ }).click();
  await expect(page.locator('.outage-phase')).toContainText([
    /Detect.*1\.\d\ss/,
    'Elect',
    'Promote',
    'Reconnect',
  ]);
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await lab.advance(1000);
  await expect(narration).toContainText('both accept writes');
  await expect(timeline).toContainText(/Two masters m1, r\d/);
  await lab.seek(500);
  await expect(timeline).not.toContainText(/Two masters|Outage/);
});

test('a cluster master that comes back empty is not told as a recovery', async ({ page, open }) => {
  const lab = await open('cluster');
  await lab.pause();
  await lab.advance(5000);
  await lab.do({ restart: 'm1', wipe: true });
  await lab.advance(60_000);
  await expect(page.getByRole('region', { name: 'Timeline' })).toContainText(/Writes lost \d+/);
  await expect(page.getByRole('region', { name: 'Why no failover?' })).toContainText(
    'm1 came back under a new id',
  );
  await expect(page.locator('.narration')).toHaveAttribute('data-tone', 'fault');
  await expectAccessible(page);
});
