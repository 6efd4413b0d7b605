import { expect, test } from 'vitest';
import { freshRedis } from '../testing/bench.ts';
import { Pause } from './pause.ts';

test('a write pause holds writes and expiry, and lets reads through', () => {
  const redis = freshRedis();
  redis.run('SET brief 1 PX 50');
  redis.run('CLIENT PAUSE 1000 WRITE');
  const write = redis.bench.connect('redis').send('SET a 1');
  redis.bench.advance(900);
  expect([write.reply, redis.run('GET brief'), redis.run('DBSIZE')]).toEqual([undefined, null, 1]);
  redis.bench.advance(400);
  expect([write.reply, redis.run('KEYS *')]).toEqual(['OK', ['a']]);
});

test("CLIENT UNPAUSE does not lift a failover's pause", () => {
  const redis = freshRedis();
  const pause = redis.bench.nodes.get('redis').server.part(Pause);
  pause.begin('failover', 'write');
  const write = redis.bench.connect('redis').send('SET a 1');
  redis.run('CLIENT PAUSE 10 WRITE');
  redis.run('CLIENT UNPAUSE');
  redis.bench.advance(1000);
  expect(write.reply).toBeUndefined();
  pause.end('failover');
  redis.bench.advance(200);
  expect(write.reply).toBe('OK');
});

test('`timeout` closes idle connections, but not subscribers or blocked ones', () => {
  const idle = freshRedis('timeout 2');
  const [subscriber, blocked] = [idle.bench.connect('redis'), idle.bench.connect('redis')];
  subscriber.run('SUBSCRIBE news');
  blocked.send('BLPOP jobs 5');
  const closed = () => [idle, subscriber, blocked].map(({ connection }) => connection.isClosed);
  idle.bench.advance(2000);
  expect(closed()).toEqual([false, false, false]);
  idle.bench.advance(4000);
  expect(closed()).toEqual([true, false, false]);
});

test('a connection that kills itself is answered first', () => {
  const redis = freshRedis();
  const other = redis.bench.connect('redis');
  other.run('PING');
  expect([redis.run('CLIENT KILL TYPE normal'), other.run('PING')]).toEqual([1, { error: 'closed' }]);
  expect([redis.run('CLIENT KILL SKIPME no'), redis.run('PING')]).toEqual([1, { error: 'closed' }]);
});

test('CLIENT REPLY SKIP drops one reply, and nothing runs after QUIT', () => {
  const { bench } = freshRedis();
  const outcome = bench.sendRaw('redis', 'CLIENT REPLY SKIP\nECHO a\nECHO b\nQUIT\nECHO c\n');
  expect(outcome).toEqual({ received: '$1\r\nb\r\n+OK\r\n', isClosed: true });
});

test('RESET leaves a transaction, a subscription and a database', () => {
  const redis = freshRedis();
  for (const line of ['SELECT 2', 'HELLO 3 SETNAME me', 'CLIENT TRACKING on', 'MULTI']) redis.run(line);
  redis.run('RESET');
  redis.run('SUBSCRIBE news');
  expect(redis.run('RESET')).toBe('RESET');
  expect(redis.run('CLIENT INFO')).toMatch(/name= .* flags=N db=0 sub=0 .* multi=-1 .* redir=-1 resp=2/);
});

test('maxmemory-clients closes the connection that holds the most, unless it is exempt', () => {
  const redis = freshRedis('maxmemory-clients 1mb');
  const halfSent = `*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$2000000\r\n${'v'.repeat(1000)}`;
  expect(redis.bench.sendRaw('redis', halfSent).isClosed).toBe(true);
  expect(redis.run('INFO stats')).toContain('evicted_clients:1\r\n');
  expect(redis.bench.sendRaw('redis', `CLIENT NO-EVICT on\r\n${halfSent}`).isClosed).toBe(false);
});
