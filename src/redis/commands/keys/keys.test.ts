import { expect, test } from 'vitest';
import { freshRedis } from '../../testing/bench.ts';
import { recordEffects, replay } from '../../testing/dialogue.ts';

const names = (count) => Array.from({ length: count }, (_, index) => `name:${index}`);

function virtualMsOf(redis, line) {
  const startMs = redis.bench.nowMs;
  redis.run(line);
  return redis.bench.nowMs - startMs;
}

test('a key without an expiry time counts as living longest', () => {
  const dialogue = [
    ['SET k v', 'OK'],
    ['EXPIRE k 100 GT', 0],
    ['EXPIRE k 100 LT', 1],
    ['EXPIRE k 200 NX', 0],
    ['PEXPIREAT k 9223372036854775807 XX GT', 1],
    ['PEXPIRETIME k', '9223372036854775807'],
    ['PEXPIRE k 9223372036854775807', { error: "ERR invalid expire time in 'pexpire' command" }],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('expiry reaches replicas as an absolute time or a deletion, and a flush even if idle', () => {
  const redis = freshRedis();
  redis.run('SET k v');
  const effects = recordEffects(redis);
  for (const line of [
    'EXPIREAT k 4000000000 nx',
    'pexpireat k 4000000000001',
    'EXPIRE k -1',
    'DEL k',
    'FLUSHDB',
  ])
    redis.run(line);
  expect(effects).toEqual(['PEXPIREAT k 4000000000000 nx', 'pexpireat k 4000000000001', 'DEL k', 'FLUSHDB']);
});

test('the expiry time goes with a key that is renamed, copied, moved or swapped', () => {
  const redis = freshRedis();
  for (const line of ['SET a v EX 100', 'RENAME a b', 'COPY b c', 'MOVE c 1', 'SWAPDB 0 1']) redis.run(line);
  expect([redis.run('KEYS *'), redis.run('TTL c')]).toEqual([['c'], 100]);
});

test('a scan lists each key that stays while others expire under it', () => {
  const redis = freshRedis();
  redis.run('DEBUG SET-ACTIVE-EXPIRE 0');
  for (const line of names(100).flatMap((name) => [`SET ${name} v`, `SET gone:${name} v PXAT 1`]))
    redis.send(line);
  const seen = new Set();
  let cursor = '0';
  do {
    const [next, keys] = redis.run(`SCAN ${cursor}`);
    for (const key of keys) seen.add(key);
    cursor = next;
  } while (cursor !== '0');
  expect([seen, redis.run('DBSIZE')]).toEqual([new Set(names(100)), 100]);
});

test('KEYS and freeing hold the server up by their elements, unless the freeing is lazy', () => {
  const redis = freshRedis('save ""');
  const fill = () => redis.run(['MSET', ...names(20_000).flatMap((name) => [name, 'v'])]);
  fill();
  expect(virtualMsOf(redis, 'KEYS none')).toBeGreaterThan(7);
  expect(virtualMsOf(redis, 'FLUSHALL')).toBeGreaterThan(25);
  fill();
  expect(virtualMsOf(redis, 'FLUSHALL ASYNC')).toBeLessThan(1);
  expect(redis.run('INFO memory')).toContain('lazyfree_pending_objects:20000');
  redis.run(['SADD', 'a', ...names(20_000)]);
  redis.run('COPY a b');
  expect(virtualMsOf(redis, 'DEL a')).toBeGreaterThan(7);
  expect(virtualMsOf(redis, 'UNLINK b')).toBeLessThan(1);
  redis.bench.advance(100);
  expect(redis.run('INFO memory')).toContain('lazyfreed_objects:20001');
});

test('SORT orders by number, by text or by other keys', () => {
  const dialogue = [
    ['RPUSH l 10 9 2', 3],
    ['SORT l', ['2', '9', '10']],
    ['SORT l ALPHA DESC LIMIT 0 2', ['9', '2']],
    ['MSET w2 b w9 a', 'OK'],
    ['HSET user:9 name nine', 1],
    ['SORT l BY w* ALPHA GET # GET user:*->name', ['10', null, '9', 'nine', '2', null]],
    ['SORT l BY w*', { error: "ERR One or more scores can't be converted into double" }],
    ['SORT l BY nothing DESC STORE out', 3],
    ['LRANGE out 0 -1', ['2', '9', '10']],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('small integers are shared between keys, but not with a copy', () => {
  const dialogue = [
    ['SET a 3', 'OK'],
    ['COPY a b', 1],
    ['OBJECT REFCOUNT a', 2147483647],
    ['OBJECT REFCOUNT b', 1],
    ['OBJECT ENCODING b', 'int'],
    ['INCR b', 4],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});
