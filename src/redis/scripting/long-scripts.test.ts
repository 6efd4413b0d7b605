import { expect, test } from 'vitest';
import { freshRedis, TestBench } from '../testing/bench.ts';
import { SharedRuntime } from './engine.ts';

const BUSY = {
  error: 'BUSY Redis is busy running a script. You can only call SCRIPT KILL or SHUTDOWN NOSAVE.',
};
const failure = (pattern: RegExp) => ({ error: expect.stringMatching(pattern) });

async function twoClients() {
  const caller = await freshRedis('busy-reply-threshold 10').loadLua();
  return { caller, other: caller.bench.connect('redis'), bench: caller.bench };
}

test.each([
  'while true do end',
  'while true do pcall(function() while true do end end) end',
  'while true do xpcall(coroutine.wrap(function() while true do end end), type) end',
  "while true do redis.call('ping') end",
])('%s holds its own server until SCRIPT KILL, and no other', async (script) => {
  const { caller, other, bench } = await twoClients();
  bench.start('neighbour');
  const sent = caller.send(['EVAL', script, '0']);
  bench.advance(2);
  const early = other.send('PING');
  expect(bench.connect('neighbour').run('PING')).toBe('PONG');
  expect(early.reply).toBeUndefined();
  bench.advance(12);
  expect(early.reply).toEqual(BUSY);
  expect(other.run('SCRIPT KILL')).toBe('OK');
  bench.advance(3);
  expect(sent.reply).toEqual(failure(/^ERR Script killed by user.* on @user_script:1\.$/));
  expect(other.run('EVAL "return pcall(type, 1)" 0')).toBe(1);
});

test('a script that has written can only be ended with its server', async () => {
  const { caller, other, bench } = await twoClients();
  caller.send(`EVAL "redis.call('set', 'a', 1) while true do end" 0`);
  bench.advance(15);
  expect(other.run('SCRIPT KILL')).toEqual(failure(/^UNKILLABLE/));
  expect(other.run('SHUTDOWN')).toEqual(BUSY);
  expect(other.run('SHUTDOWN NOSAVE')).toEqual({ error: 'closed' });
});

test('a transaction goes on after its script is killed, even if its client has left', async () => {
  const { caller, other, bench } = await twoClients();
  for (const line of ['MULTI', 'EVAL "while true do end" 0', 'SET after 1', 'EXEC']) caller.send(line);
  bench.advance(15);
  caller.connection.close();
  expect(other.run('GET after')).toEqual(BUSY);
  other.run('SCRIPT KILL');
  bench.advance(3);
  expect(other.run('GET after')).toBe('1');
});

test('nothing comes between the steps of a transaction with long scripts in it', async () => {
  const redis = await freshRedis().loadLua();
  const waiter = redis.bench.connect('redis');
  const popped = waiter.send('BLPOP list 0');
  redis.bench.advance(1);
  const slow = `EVAL "redis.call('rpush', 'list', ARGV[1]) for i = 1, 1e6 do end return redis.call('llen', 'list')" 0`;
  for (const line of ['MULTI', `${slow} a`, `${slow} b`]) redis.run(line);
  const executed = redis.send('EXEC');
  redis.bench.advance(1);
  expect(redis.bench.connect('redis').run('LRANGE list 0 -1')).toEqual(['b']);
  expect([executed.reply, popped.reply]).toEqual([
    [1, 2],
    ['list', 'a'],
  ]);
});

test('instructions cost time, which SLOWLOG sees, and keys do not expire meanwhile', async () => {
  const redis = await freshRedis().loadLua();
  const script = "redis.call('set', 'a', 1, 'px', 2) for i = 1, 4e6 do end return redis.call('get', 'a')";
  expect(redis.run(['EVAL', script, '0'])).toBe('1');
  expect(redis.run('SLOWLOG GET')[0][2] / 1000).toBeCloseTo(20, 0);
});

test.each([
  ['while true do pcall(table.sort, {1, 2}, function() while true do end end) end', /cannot pause/],
  ["return ('a'):rep(1e4):find('.-.-.-.-b')", /cannot pause/],
  ['table.insert({}, -2e9, 1)', /cannot pause/],
  ["return ('x'):rep(1e9)", /not enough memory/],
  ["local s = 'x' while true do s = s .. s end", /not enough memory/],
])('%s ends with an error and leaves Lua working', async (script, problem) => {
  const redis = await freshRedis().loadLua();
  expect(redis.run(['EVAL', script, '0'])).toEqual(failure(problem));
  expect(redis.run('EVAL "return 7" 0')).toBe(7);
});

test('a finalizer never runs, since nothing could stop it', async () => {
  const redis = await freshRedis().loadLua();
  const script =
    'local ran getmetatable(newproxy(true)).__gc = function() ran = true end collectgarbage() return not ran';
  expect(redis.run(['EVAL', script, '0'])).toBe(1);
});

test("a dead server's memory is used again, even if it died inside a script", async () => {
  const bench = new TestBench();
  for (let life = 0; life < 16; life++) {
    const { process } = bench.start('redis');
    const redis = await bench.connect('redis').loadLua();
    redis.run('DEBUG SET-DISABLE-DENY-SCRIPTS 1');
    const ending = life % 2 === 0 ? '' : "redis.call('shutdown', 'nosave')";
    redis.send(['EVAL', `local held = ('x'):rep(3e6) ${ending} while true do end`, '0']);
    bench.advance(6);
    process.sigkill();
  }
  // Either half of those lives held 24 MB.
  expect(bench.simulation.shared(SharedRuntime).runtime.heapBytes).toBeLessThan(24e6);
});
