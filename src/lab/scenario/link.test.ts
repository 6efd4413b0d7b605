import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { toLink } from './link.ts';
import { readScenario } from './read.ts';

const SCENARIO = {
  version: 1,
  title: '<b>标题</b>',
  topology: { mode: 'cluster' },
  steps: [{ at: 1.000001, kill: 'm1' }],
  show: { at: 5, view: 'votes' },
};
const linkOf = (text) => `#/run/1.${deflateSync(text).toString('base64url')}`;

test('a link holds the whole scenario, alone or in a URL', async () => {
  const link = await toLink(SCENARIO);
  expect(await readScenario(link)).toEqual(SCENARIO);
  expect(await readScenario(`https://example.org/lab/?embed${link}\n`)).toEqual(SCENARIO);
});

test.each([
  ['cut short', linkOf(JSON.stringify(SCENARIO)).slice(0, -9), 'damaged'],
  ['changed', linkOf(JSON.stringify(SCENARIO)).replace(/(.{40})./, '$1_'), 'damaged'],
  ['not base64', '#/run/1.%%%', 'damaged'],
  ['empty', '#/run/', 'damaged'],
  ['newer', '#/run/2.anything', 'needs a newer Redscope'],
  ['too long', `#/run/1.${'A'.repeat(300_000)}`, 'too long'],
  ['a bomb', linkOf(' '.repeat(50_000_000)), 'more than a scenario may hold'],
  ['no scenario', linkOf('{"version":1}'), 'topology: expected'],
])('a link that is %s is refused', async (_, link, message) => {
  await expect(readScenario(link)).rejects.toThrow(message);
});
