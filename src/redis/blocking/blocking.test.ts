import { expect, test } from 'vitest';
import { freshRedis } from '../testing/bench.ts';
import { recordEffects } from '../testing/dialogue.ts';

/** Sends the line from a new connection, and lets it arrive. */
function block(redis, line) {
  const box = redis.bench.connect('redis').send(line);
  redis.bench.advance(5);
  return box;
}

function run(redis, ...lines) {
  const replies = lines.map((line) => redis.run(line));
  redis.bench.advance(5);
  return replies.at(-1);
}

test('the longest waiter is served first, after the push has been answered in full', () => {
  const redis = freshRedis();
  const effects = recordEffects(redis);
  const waiters = ['BLPOP other jobs 0', 'BLMPOP 0 1 jobs RIGHT COUNT 5', 'BLPOP jobs 0'].map((line) =>
    block(redis, line),
  );
  expect(run(redis, 'RPUSH jobs a b c')).toBe(3);
  expect(waiters.map(({ reply }) => reply)).toEqual([['jobs', 'a'], ['jobs', ['c', 'b']], undefined]);
  expect(effects).toEqual(['RPUSH jobs a b c', 'LPOP jobs', 'RPOP jobs 2']);
  expect(redis.run('INFO clients')).toMatch(/blocked_clients:1\r\n[^]*total_blocking_keys:1\r\n/);
});

test('a waiter sees only what a whole transaction leaves, and only its own type', () => {
  const redis = freshRedis();
  const waiter = block(redis, 'BZPOPMIN k 0');
  run(redis, 'MULTI', 'ZADD k 1 gone', 'DEL k', 'RPUSH k list', 'EXEC');
  expect(waiter.reply).toBeUndefined();
  run(redis, 'ZADD other 2 b 1 a', 'RENAME other k');
  expect(waiter.reply).toEqual(['k', 'a', '1']);
});

test('one served move wakes the next waiter', () => {
  const redis = freshRedis();
  const last = block(redis, 'BLPOP second 0');
  block(redis, 'BLMOVE first second LEFT RIGHT 0');
  run(redis, 'RPUSH first parcel');
  expect([last.reply, redis.run('DBSIZE')]).toEqual([['second', 'parcel'], 0]);
});

test('SWAPDB serves those waiting in the database that gains the key', () => {
  const redis = freshRedis();
  const waiter = block(redis, 'BRPOP k 0');
  run(redis, 'SELECT 1', 'RPUSH k a', 'SWAPDB 0 1');
  expect(waiter.reply).toEqual(['k', 'a']);
});

test('inside a transaction nothing waits', () => {
  expect(run(freshRedis(), 'MULTI', 'BLPOP k 0', 'XREAD BLOCK 0 STREAMS k $', 'EXEC')).toEqual([null, null]);
});

test('a timeout is noticed at the tick after it, and a fruitless retry does not put it off', () => {
  const redis = freshRedis();
  const waiter = block(redis, 'XREAD BLOCK 1020 STREAMS s 9');
  redis.bench.advance(900);
  run(redis, 'XADD s 1 too old');
  redis.bench.advance(1060 - redis.bench.nowMs);
  expect(waiter.reply).toBeUndefined();
  redis.bench.advance(60);
  expect(waiter.reply).toBe(null);
});

test('`$` keeps the meaning that it had when the reader blocked', () => {
  const redis = freshRedis();
  run(redis, 'XADD s 1 f old');
  const waiter = block(redis, 'XREAD BLOCK 0 STREAMS s $');
  run(redis, 'XADD s 2 f new');
  expect(waiter.reply).toEqual([['s', [['2-0', ['f', 'new']]]]]);
});

test.each([
  ['DEL s', /^NOGROUP/],
  ['FLUSHALL', /^NOGROUP/],
  ['XGROUP DESTROY s g', /^NOGROUP/],
  ['PEXPIRE s 1', /^NOGROUP/],
  ['SET s text', /^WRONGTYPE/],
])("%s ends a group reader's wait, and not a plain reader's", (line, error) => {
  const redis = freshRedis();
  run(redis, 'XGROUP CREATE s g $ MKSTREAM');
  const member = block(redis, 'XREADGROUP GROUP g c BLOCK 0 STREAMS s >');
  const reader = block(redis, 'XREAD BLOCK 0 STREAMS s $');
  run(redis, line);
  redis.bench.advance(200);
  expect([member.reply, reader.reply]).toEqual([{ error: expect.stringMatching(error) }, undefined]);
});

test('a waiter that has gone takes nothing', () => {
  const redis = freshRedis();
  const leaver = redis.bench.connect('redis');
  leaver.send('BLPOP k 0');
  redis.bench.advance(5);
  leaver.connection.close();
  redis.bench.advance(5);
  expect(run(redis, 'RPUSH k a', 'LLEN k')).toBe(1);
});

test('a master that becomes a replica sends its waiters away', () => {
  const redis = freshRedis();
  const waiter = block(redis, 'BLPOP k 0');
  run(redis, 'REPLICAOF 10.0.0.9 6379');
  expect(waiter.reply).toEqual({ error: expect.stringMatching(/^UNBLOCKED force unblock/) });
  expect(redis.run('INFO clients')).toContain('connected_clients:1\r\n');
});
