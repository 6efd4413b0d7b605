import { expect, test, vi } from 'vitest';
import { freshRedis } from '../testing/bench.ts';
import { Interpreter } from './lua/interpreter.ts';

const NOW = "local function now() local t = redis.call('time') return t[1] * 1000 + t[2] / 1000 end";
const evaluate = (redis, script) => redis.run(['EVAL', script, '0']);

test.each([
  [10, 50, 50],
  [50, 10, 50],
])(
  'with a BUSY threshold of %i ms, waiting %i ms on TIME takes %i ms',
  async (threshold, waitMs, takenMs) => {
    const redis = await freshRedis(`busy-reply-threshold ${threshold}`).loadLua();
    const sent = redis.send([
      'EVAL',
      `${NOW} local start = now() while now() < start + ${waitMs} do end return 1`,
      '0',
    ]);
    redis.bench.advance(takenMs - 1);
    expect(sent.reply).toBeUndefined();
    redis.bench.advance(4);
    expect(sent.reply).toBe(1);
  },
);

test('while TIME moves, the time that keys and stream ids go by stands still', async () => {
  const redis = await freshRedis('busy-reply-threshold 10').loadLua();
  const script = `${NOW} local start = now() redis.call('set', 'k', 1, 'px', 20)
    while now() < start + 50 do end
    return {redis.call('pttl', 'k'), redis.call('xadd', 's', '*', 'a', 'b'), start}`;
  const [ttl, id, startMs] = evaluate(redis, script);
  expect([ttl, id]).toEqual([20, `${startMs}-0`]);
  expect(redis.run('GET k')).toBe(null);
});

test("INFO's clock is the one that TIME reads", async () => {
  const redis = await freshRedis().loadLua();
  const script = `for i = 1, 1e5 do end local t = redis.call('time')
    return redis.call('info', 'server'):match('server_time_usec:(%d+)') - t[1] * 1e6 - t[2]`;
  expect(evaluate(redis, script)).toBe(0);
});

test('a script of 4 s takes 4 s, and never turns BUSY', { timeout: 60_000 }, async () => {
  const redis = await freshRedis().loadLua();
  const startMs = redis.bench.nowMs;
  evaluate(redis, 'for i = 1, 8e8 do end');
  expect((redis.bench.nowMs - startMs) / 1000).toBeCloseTo(4, 1);
  expect(redis.bench.logs.filter(({ text }) => text.startsWith('Slow script'))).toEqual([]);
});

test('an empty endless loop takes its time without being run', async () => {
  const redis = await freshRedis('busy-reply-threshold 10').loadLua();
  const advance = vi.spyOn(Interpreter.prototype, 'advance');
  redis.send('EVAL "pcall(function() while true do end end)" 0');
  redis.bench.advance(1000);
  expect(advance).toHaveBeenCalledTimes(1);
  advance.mockRestore();
  expect(redis.bench.nodes.get('redis').process.cpuNs / 1e9).toBeCloseTo(1, 1);
});

test("a script's writes have no limit while only observers listen", async () => {
  const redis = await freshRedis().loadLua();
  let heardCount = 0;
  redis.bench.nodes.get('redis').server.hooks.propagated.on(() => heardCount++);
  const script = "local v = ('x'):rep(2^20) for i = 1, 300 do redis.call('set', 'k', v) end return 1";
  expect(evaluate(redis, script)).toBe(1);
  expect(heardCount).toBeGreaterThan(0);
});

test('the AOF gets every one of many writes', async () => {
  const redis = await freshRedis('appendonly yes').loadLua();
  evaluate(redis, "for i = 1, 30000 do redis.call('incr', 'n') end");
  redis.run('DEBUG LOADAOF');
  expect(redis.run('GET n')).toBe('30000');
});
