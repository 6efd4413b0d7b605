import { expect, test } from 'vitest';
import { freshRedis, TestBench } from '../testing/bench.ts';
import { Eviction } from './eviction.ts';

const OOM = { error: "OOM command not allowed when used memory > 'maxmemory'." };
const VALUE = 'x'.repeat(100);

function serverOf(redis) {
  return redis.bench.nodes.get('redis').server;
}

function filled(config: string, count: number, options = (_: number) => '') {
  const redis = freshRedis(`latency-tracking no\n${config}`);
  for (let index = 0; index < count; index++) redis.send(`SET key:${index} ${VALUE} ${options(index)}`);
  redis.bench.advance(2100);
  return redis;
}

function shrinkBy(redis, bytes: number) {
  redis.run(`CONFIG SET maxmemory ${serverOf(redis).memory.usedBytes - bytes}`);
}

test('with nothing to evict, whatever could grow is refused and the rest is served', () => {
  const redis = filled('maxmemory-policy volatile-lru', 100);
  shrinkBy(redis, 5000);
  const replies = ['SET new 1', 'STRLEN key:1', 'DEL key:1', 'MULTI', 'GET key:2'].map((line) =>
    redis.run(line),
  );
  expect(replies).toEqual([OOM, 100, 1, 'OK', OOM]);
});

test('a volatile policy spares keys without a TTL', () => {
  const redis = filled('maxmemory-policy volatile-random', 100, (index) => (index < 50 ? 'EX 1000' : ''));
  shrinkBy(redis, 50_000);
  expect(redis.run('KEYS *').sort()).toEqual(
    Array.from({ length: 50 }, (_, index) => `key:${index + 50}`).sort(),
  );
});

test('a full table puts off doubling when that would evict keys', () => {
  const redis = filled('maxmemory-policy allkeys-random', 1024);
  shrinkBy(redis, -5000);
  for (const line of ['SET a 1', 'SET b 1']) redis.run(line);
  expect(redis.run('DBSIZE')).toBe(1026);
});

test('a command that is only half sent takes memory too', () => {
  const redis = filled('', 0);
  const before = serverOf(redis).memory.usedBytes;
  redis.connection.socket.send(`*999\r\n${`$100\r\n${VALUE}\r\n`.repeat(900)}`);
  redis.bench.advance(5);
  expect(serverOf(redis).memory.usedBytes - before).toBeGreaterThanOrEqual(90_000);
});

test('a listener sees the sample, the pool and the victim, and changes nothing', () => {
  const survivors = (listener?) => {
    const redis = filled('maxmemory-policy volatile-ttl', 200, (index) => `EX ${1000 + index}`);
    if (listener) serverOf(redis).part(Eviction).chosen.on(listener);
    shrinkBy(redis, 4000);
    return redis.run('KEYS *');
  };
  const choices = [];
  const kept = survivors((choice) => choices.push(choice));
  expect(kept).toEqual(survivors());
  expect(choices).toHaveLength(200 - kept.length);
  expect(choices[0].sample).toHaveLength(5);
  expect(choices[0].victim.score).toBe(Math.max(...choices[0].sample.map(({ score }) => score)));
  expect(Math.max(...choices.map(({ pool }) => pool.length))).toBe(16);
  expect(choices.filter(({ victim }) => kept.includes(victim.key))).toEqual([]);
});

test('a sample holds no key twice, however few keys there are', () => {
  const redis = filled('maxmemory-policy allkeys-lru', 12);
  const sizes = [];
  serverOf(redis)
    .part(Eviction)
    .chosen.on(({ sample }) => sizes.push(new Set(sample.map(({ key }) => key)).size));
  shrinkBy(redis, 50_000);
  expect(sizes).toEqual([5, 5, 5, 5, 5, 5, 5, 5, 4, 3, 2, 1]);
});

test.each([
  [10, true],
  [100, false],
])('at tenacity %i, commands are served in the middle of a long eviction: %s', (tenacity, isServed) => {
  const redis = filled(`maxmemory-policy allkeys-lru\nmaxmemory-eviction-tenacity ${tenacity}`, 5000);
  shrinkBy(redis, 700_000);
  const during = redis.run('DBSIZE');
  redis.bench.advance(50);
  expect(during > redis.run('DBSIZE')).toBe(isServed);
});

test('a replica leaves eviction and expiry to its master, except for keys of its own', () => {
  const bench = new TestBench();
  bench.start('master', 'repl-diskless-sync-delay 0');
  bench.start(
    'replica',
    'replicaof master 6379\nreplica-read-only no\nmaxmemory 1\nmaxmemory-policy allkeys-lru',
  );
  const [master, replica] = ['master', 'replica'].map((name) => bench.connect(name));
  bench.advance(2000);
  master.run('DEBUG SET-ACTIVE-EXPIRE 0');
  master.run('SET theirs 1 PX 10');
  replica.run('SET own 1 PX 10');
  bench.advance(500);
  expect(replica.run('DBSIZE')).toBe(1);
  master.run('DEBUG SET-ACTIVE-EXPIRE 1');
  bench.advance(500);
  expect(replica.run('DBSIZE')).toBe(0);
});

test('used_memory returns to where it was, and the peak stays', () => {
  const redis = filled('', 0);
  const { memory, info } = serverOf(redis);
  const emptyBytes = memory.keyBytes;
  for (const line of [
    'SET a 1',
    'INCRBY a 9999',
    'SET b 7',
    'APPEND b x',
    'SET c 1',
    'RENAME c d',
    'SETRANGE e 1000000 x',
  ])
    redis.run(line);
  redis.bench.advance(200);
  redis.run('DEL a b d e');
  expect([memory.keyBytes, serverOf(redis).databases[0].keyspace.smallIntegerCount]).toEqual([emptyBytes, 0]);
  expect(info.fields('Memory').used_memory_peak).toBeGreaterThan(memory.usedBytes + 900_000);
});
