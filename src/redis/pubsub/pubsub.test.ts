import { expect, test } from 'vitest';
import { freshRedis } from '../testing/bench.ts';

test('a message reaches its channel and each matching pattern, and shard channels are apart', () => {
  const listener = freshRedis();
  const publisher = listener.bench.connect('redis');
  const lines = ['SUBSCRIBE news', 'PSUBSCRIBE n*', 'SSUBSCRIBE news'];
  expect(lines.map((line) => listener.run(line)[2])).toEqual([1, 2, 1]);
  expect(['PUBLISH news a', 'SPUBLISH news b', 'PUBLISH other c'].map((line) => publisher.run(line))).toEqual(
    [2, 1, 0],
  );
  expect(listener.pushes).toEqual([
    ['message', 'news', 'a'],
    ['pmessage', 'n*', 'news', 'a'],
    ['smessage', 'news', 'b'],
  ]);
  listener.run('QUIT');
  expect(publisher.run('PUBSUB CHANNELS')).toEqual([]);
});

test('a RESP2 subscriber may do nothing else until it has left', () => {
  const redis = freshRedis();
  redis.run('SUBSCRIBE news');
  expect(redis.run('GET a').error).toContain("Can't execute 'get'");
  expect([redis.run('UNSUBSCRIBE'), redis.run('GET a')]).toEqual([['unsubscribe', 'news', 0], null]);
});

test('keyspace notifications follow the chosen classes', () => {
  const listener = freshRedis('notify-keyspace-events Elx');
  const writer = listener.bench.connect('redis');
  listener.run('PSUBSCRIBE *');
  for (const line of ['SET brief 1 PX 10', 'RPUSH jobs a']) writer.run(line);
  listener.bench.advance(300);
  expect(listener.pushes.map((push) => push.slice(2))).toEqual([
    ['__keyevent@0__:rpush', 'jobs'],
    ['__keyevent@0__:expired', 'brief'],
  ]);
});
