import { expect, test } from './fixture.ts';

test('Lua is fetched on first use, and an endless script holds only its own node', async ({ page, open }) => {
  const fetched: string[] = [];
  page.context().on('request', (request) => request.url().endsWith('.wasm') && fetched.push(request.url()));
  const lab = await open('playground');
  await lab.load({
    version: 1,
    topology: { mode: 'standalone', masters: 2, config: { 'busy-reply-threshold': 200 } },
  });
  expect(fetched).toEqual([]);

  expect(await lab.command('m1', ['EVAL', 'return cjson.encode(ARGV)', '0', 'a'])).toBe('["a"]');
  expect(fetched).toHaveLength(1);
  await lab.do({ run: 'EVAL "while true do end" 0', node: 'm1' });
  await lab.advance(300);
  expect(await lab.command('m1', ['PING'])).toEqual({ error: expect.stringMatching(/^BUSY/) });
  expect(await lab.command('m2', ['EVAL', 'return 2', '0'])).toBe(2);
  expect(await lab.command('m1', ['SCRIPT', 'KILL'])).toBe('OK');
  await lab.advance(5);
  expect(await lab.command('m1', ['PING'])).toBe('PONG');
});
