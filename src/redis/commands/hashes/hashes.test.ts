import { expect, test } from 'vitest';
import { freshRedis } from '../../testing/bench.ts';
import { replay } from '../../testing/dialogue.ts';

test('a small hash keeps its order, and a long value converts it for good', () => {
  const dialogue = [
    ['HSET h c 1 a 2 b 3 d 4', 4],
    ['HDEL h c x', 1],
    ['HGETALL h', ['a', '2', 'b', '3', 'd', '4']],
    ['OBJECT ENCODING h', 'listpack'],
    [`HSET h long ${'x'.repeat(65)}`, 1],
    ['HDEL h long', 1],
    ['OBJECT ENCODING h', 'hashtable'],
    ['HDEL h a b d', 3],
    ['EXISTS h', 0],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('a refused increment leaves no empty hash behind', () => {
  const dialogue = [
    ['HINCRBYFLOAT h f inf', { error: 'ERR value is NaN or Infinity' }],
    ['HINCRBY h f x', { error: 'ERR value is not an integer or out of range' }],
    ['EXISTS h', 0],
    ['HINCRBYFLOAT h f 0.1', '0.1'],
    ['HINCRBY h f 1', { error: 'ERR hash value is not an integer' }],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('random fields are distinct unless the count is negative', () => {
  const redis = freshRedis();
  redis.run('HSET h a 1 b 2 c 3 d 4');
  const picks = Array.from({ length: 40 }, () =>
    JSON.stringify(redis.run('HRANDFIELD h 3')).replace(/\W/g, ''),
  );
  expect(new Set(picks)).toEqual(new Set(['abc', 'abd', 'acd', 'bcd']));
  expect(redis.run('HRANDFIELD h -9 WITHVALUES')).toHaveLength(18);
});
