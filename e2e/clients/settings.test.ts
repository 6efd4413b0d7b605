import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { SETTINGS, throughFault } from './failovers.ts';

test.each(SETTINGS.filter(({ name }) => name === 'Recommended'))(
  'the settings that the docs give for $library in $mode mode outlive a dark master, and repeat no write',
  async (setting) => {
    const dark = await throughFault(setting, 'Power off', 1);
    expect(dark.outages).toMatchObject([{ isOver: true }]);
    expect(dark.outageMs).toBeLessThan(10_000);
    const dropped = await throughFault(setting, 'Reply dropped', 1);
    expect([dropped.requests.unknown, dropped.appliedTwice]).toEqual([1, 0]);
  },
);

test('the code in the docs passes those same settings', async () => {
  const passed = [];
  const client = { on: () => client, connect: () => Promise.resolve() };
  function note(...args) {
    const { sentinels: _, name: __, sentinelRootNodes: ___, rootNodes: ____, ...options } = args.at(-1);
    passed.push(structuredClone(options));
    return client;
  }
  const addresses = { sentinels: [], nodes: [], sentinelRootNodes: [], rootNodes: [] };
  const globals = {
    ...addresses,
    Redis: Object.assign(note, { Cluster: note }),
    createSentinel: note,
    createCluster: note,
  };
  for (const [, code] of readFileSync('docs/developer/client-settings.md', 'utf8').matchAll(
    /^```js\n([^]*?)^```/gm,
  ))
    await runInNewContext(`(async () => { ${code} })()`, globals);
  expect(passed).toEqual(SETTINGS.filter(({ name }) => name === 'Recommended').map(({ options }) => options));
});
