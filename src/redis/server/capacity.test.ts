import { expect, test } from 'vitest';
import { freshRedis, TestBench } from '../testing/bench.ts';

const error = (text: string) => ({ error: expect.stringContaining(text) });
const MB = 2 ** 20;

test.each([
  ['SETBIT k 4294967295 1', 'ERR string exceeds maximum allowed size (256 MB'],
  ['BITFIELD k SET u1 2147483648 1', 'ERR string exceeds maximum allowed size (256 MB'],
  [`SETRANGE k ${256 * MB} x`, 'ERR string exceeds maximum allowed size (256 MB'],
  ['DEBUG POPULATE 1000000000000', '384 MB of data on one server'],
  ['DEBUG POPULATE 1000 k 1000000', '384 MB of data on one server'],
])('%s is refused and leaves nothing', (line, problem) => {
  const redis = freshRedis();
  expect([redis.run(line), redis.run('DBSIZE')]).toEqual([error(problem), 0]);
});

test('a full server refuses to grow, still reads and deletes, and then has room again', () => {
  const redis = freshRedis();
  expect(redis.run(`SETBIT big ${2 ** 31 - 1} 1`)).toBe(0);
  expect(redis.run('APPEND big x')).toEqual(error('maximum allowed size'));
  for (const line of ['COPY big twin', 'BITOP NOT twin big', `SETRANGE twin ${200 * MB} x`])
    expect(redis.run(line)).toEqual(error('OOM'));
  expect(
    ['GETBIT big 4294967295', 'DEL big', `SETRANGE twin ${200 * MB} x`].map((line) => redis.run(line)),
  ).toEqual([0, 1, 200 * MB + 1]);
});

test('a result that multiplies the data is refused', () => {
  const redis = freshRedis();
  redis.run(['RPUSH', 'list', ...Array(4000).fill('1')]);
  expect(redis.run(`SORT list${' GET #'.repeat(4000)}`)).toEqual(error('items in one result'));
});

test('a client that asks for more than can wait for it is closed', () => {
  const redis = freshRedis();
  redis.run(`DEBUG POPULATE 1 big ${100 * MB}`);
  expect(redis.bench.sendRaw('redis', 'GET big:0\r\n'.repeat(11))).toEqual({ received: '', isClosed: true });
});

test('a script that writes for ever is stopped', async () => {
  const redis = await freshRedis().loadLua();
  const script = `for i = 1, math.huge do redis.call('SETRANGE', i, 1e7, 'x') end`;
  expect(redis.run(['EVAL', script, '0'])).toEqual(error('384 MB of data on one server'));
  expect(redis.run('DBSIZE')).toBeLessThan(41);
});

test('so is one whose writes pile up for the AOF', async () => {
  const redis = await freshRedis('appendonly yes').loadLua();
  const script = `local v = ('x'):rep(2^20) while true do redis.call('SET', 'k', v) end`;
  expect(redis.run(['EVAL', script, '0'])).toEqual(error("one script's writes"));
});

test('servers share one limit, and a dead one gives its share back', () => {
  const bench = new TestBench();
  const nodes = ['a', 'b', 'c', 'd', 'e'].map((name) => bench.start(name));
  const grow = (name: string) => bench.connect(name).run(`SETRANGE k ${220 * MB} x`);
  const replies = [...bench.nodes.keys()].map(grow);
  expect(replies.at(-1)).toEqual(error('on all servers together'));
  nodes[0].process.sigkill();
  expect(grow('e')).toBe(220 * MB + 1);
});

test('replicas obey past the limit, and a server that must then load gives up', () => {
  const bench = new TestBench();
  bench.start('master', 'repl-diskless-sync-delay 0');
  for (const name of 'abcde') bench.start(name, 'replicaof 10.0.0.1 6379');
  const { process } = bench.start('late');
  bench.advance(3000);
  bench.connect('master').run(`SETRANGE k ${250 * MB} x`);
  bench.advance(10);
  expect(bench.connect('e').run('STRLEN k')).toBe(250 * MB + 1);
  expect([bench.connect('late').run('DEBUG RELOAD'), process.isAlive]).toEqual([{ error: 'closed' }, false]);
  expect(bench.logs.at(-1).text).toContain('Out Of Memory loading');
});

test('a file that outgrows a string ends its own process alone', () => {
  const bench = new TestBench();
  const { process } = bench.start('full');
  bench.start('other');
  process.enter(() => [1, 2].forEach(() => process.files.append('log', 'x'.repeat(300 * MB))));
  bench.advance(100);
  expect([process.isAlive, bench.connect('other').run('PING')]).toEqual([false, 'PONG']);
  expect(bench.logs.map(({ text }) => text)).toContainEqual(expect.stringContaining('Out Of Memory'));
});
