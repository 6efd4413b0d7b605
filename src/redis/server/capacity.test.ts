import { expect, test } from 'vitest';
import { freshRedis, TestBench } from '../testing/bench.ts';

const error = (text: string) => ({ error: expect.stringContaining(text) });
const MB = 2 ** 20;

test.each([
  ['SETBIT k 4294967296 1', 'ERR string exceeds maximum allowed size (512 MB'],
  ['BITFIELD k SET u2 4294967295 1', 'ERR string exceeds maximum allowed size (512 MB'],
  [`SETRANGE k ${512 * MB} x`, 'ERR string exceeds maximum allowed size (512 MB'],
  [`DEBUG POPULATE 1 k ${257 * MB}`, 'ERR string exceeds maximum allowed size (256 MB'],
  ['DEBUG POPULATE 1000000000000', '384 MB of data on one server'],
  ['DEBUG POPULATE 1000 k 1000000', '384 MB of data on one server'],
])('%s is refused and leaves nothing, whatever the config allows', (line, problem) => {
  const redis = freshRedis('proto-max-bulk-len 100gb');
  expect([redis.run(line), redis.run('DBSIZE')]).toEqual([error(problem), 0]);
});

test('a full server refuses to grow, still reads and deletes, and then has room again', () => {
  const redis = freshRedis();
  expect(redis.run(`DEBUG POPULATE 3 big ${100 * MB}`)).toBe('OK');
  const growth = ['COPY big:0 twin', `SETRANGE twin ${500 * MB} x`];
  for (const line of growth) expect(redis.run(line)).toEqual(error('OOM'));
  expect(['STRLEN big:0', 'DEL big:1', growth[0]].map((line) => redis.run(line))).toEqual([100 * MB, 1, 1]);
});

test.each([
  ['SORT … GET', `SORT list${' GET #'.repeat(4000)}`, '10000000 items in one result'],
  ['SORT … STORE', 'SORT list GET big:* STORE out', '384 MB of data on one server'],
  ['BITOP', 'BITOP NOT out padded', '384 MB of data on one server'],
  ['SRANDMEMBER', 'SRANDMEMBER set -1000001', '1000000 picks in one reply'],
  ['LCS', 'LCS big:0 big:1', '134217728 pairs of bytes'],
])('%s is refused when it would multiply the data', (_, line, problem) => {
  const redis = freshRedis('proto-max-bulk-len 100gb');
  redis.run(['RPUSH', 'list', ...Array(4000).fill('1')]);
  for (const setup of ['DEBUG POPULATE 2 big 100000', 'SADD set a', 'SETBIT padded 4294967295 1'])
    redis.run(setup);
  expect([redis.run(line), redis.run('EXISTS out')]).toEqual([error(problem), 0]);
});

test('a union is refused when it has no room beside its sources', () => {
  const redis = freshRedis();
  redis.run(['SADD', 'set', 'x'.repeat(3 * MB)]);
  redis.run(`DEBUG POPULATE 380 big ${MB - 10}`);
  expect([redis.run('SUNIONSTORE out set'), redis.run('EXISTS out')]).toEqual([error('OOM'), 0]);
});

test('RESTORE is refused when its value has no room, and what it would replace stays', () => {
  const redis = freshRedis();
  redis.run(['RPUSH', 'list', ...Array(100).fill('x'.repeat(50_000))]);
  const payload = redis.run('DUMP list');
  for (const line of ['DEL list', 'SET k old', `DEBUG POPULATE 382 big ${MB - 10}`]) redis.run(line);
  expect(payload.length).toBeLessThan(100_000);
  expect([redis.run(['RESTORE', 'k', '0', payload, 'REPLACE']), redis.run('GET k')]).toEqual([
    error('OOM'),
    'old',
  ]);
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
  const grow = (name: string) =>
    ['x', 'y', 'z'].map((key) => bench.connect(name).run(`SETBIT ${key} 4294967295 1`)).at(-1);
  const replies = [...bench.nodes.keys()].map(grow);
  expect(replies.at(-1)).toEqual(error('on all servers together'));
  nodes[0].process.sigkill();
  expect(grow('e')).toBe(0);
});

test('replicas obey past the limit, and a server that must then load gives up', () => {
  const bench = new TestBench();
  bench.start('master', 'repl-diskless-sync-delay 0');
  for (const name of 'abcdefghijklmnop') bench.start(name, 'replicaof 10.0.0.1 6379');
  const { process } = bench.start('late');
  bench.advance(3000);
  bench.connect('master').run('SETBIT k 4294967295 1');
  bench.advance(1000);
  expect(bench.connect('p').run('STRLEN k')).toBe(512 * MB);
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
