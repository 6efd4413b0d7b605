import { expect, test } from 'vitest';
import { freshRedis } from '../../testing/bench.ts';
import { recordEffects, replay } from '../../testing/dialogue.ts';

test('integers are in numeric order at any size, until another member joins', () => {
  const integers = ['-9223372036854775808', '-10', '-9', '2', '10', '9007199254740992', '9007199254740993'];
  const dialogue = [
    [`SADD s ${integers.toReversed().join(' ')}`, 7],
    ['SMEMBERS s', integers],
    ['SMISMEMBER s 10 010 3', [1, 0, 0]],
    ['SADD s 01 1', 2],
    ['SMEMBERS s', [...integers, '01', '1']],
    ['OBJECT ENCODING s', 'listpack'],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('a stored result takes the smallest encoding, and an empty one deletes the key', () => {
  const dialogue = [
    ['SADD a x 3 1 2', 4],
    ['SADD b 2 3 y z', 4],
    ['SINTERSTORE c a b', 2],
    ['OBJECT ENCODING c', 'intset'],
    ['SDIFF a b none', ['x', '1']],
    ['SUNIONSTORE c a b', 6],
    ['SINTERCARD 2 a c LIMIT 3', 3],
    ['SINTERSTORE c a none', 0],
    ['EXISTS c', 0],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('replicas are told which members SPOP drew', () => {
  const redis = freshRedis();
  redis.run('SADD s a b c d');
  const effects = recordEffects(redis);
  const popped = [redis.run('SPOP s 2'), redis.run('SPOP s 5')].flat().map(String);
  expect(popped.toSorted()).toEqual(['a', 'b', 'c', 'd']);
  expect(effects).toEqual([`SREM s ${popped[0]} ${popped[1]}`, 'DEL s']);
});
