import { expect, test } from 'vitest';
import { freshRedis } from '../../testing/bench.ts';
import { replay } from '../../testing/dialogue.ts';

test.each([128, 0])('ranges by rank, score and name, with up to %i members in a listpack', (limit) => {
  const dialogue = [
    ['ZADD z 1 a 2 c 2 b 3.5 d inf e', 5],
    ['OBJECT ENCODING z', limit > 0 ? 'listpack' : 'skiplist'],
    ['ZRANGE z 0 1 REV WITHSCORES', ['e', 'inf', 'd', '3.5']],
    ['ZRANGE z (inf (1 BYSCORE REV LIMIT 1 5', ['c', 'b']],
    ['ZRANGEBYSCORE z -inf +inf LIMIT -1 1', []],
    ['ZCOUNT z "" 1e400', 5],
    ['ZREVRANK z b WITHSCORE', [3, '2']],
    ['ZRANGESTORE names z 2 2 BYSCORE', 2],
    ['ZRANGEBYLEX names (b +', ['c']],
    ['ZREMRANGEBYRANK z 1 -2', 3],
    [
      'ZMPOP 2 none z MAX COUNT 9',
      [
        'z',
        [
          ['e', 'inf'],
          ['a', '1'],
        ],
      ],
    ],
    ['EXISTS z', 0],
  ];
  expect(replay(freshRedis(`zset-max-listpack-entries ${limit}`), dialogue)).toEqual(dialogue);
});

test("ZADD's options decide what changes and what is counted", () => {
  const dialogue = [
    ['ZADD z XX 1 a', 0],
    ['EXISTS z', 0],
    ['ZADD z 5 a 5 b', 2],
    ['ZADD z GT CH 4 a 6 b 1 c', 2],
    ['ZADD z LT INCR 1 a', null],
    ['ZINCRBY z inf a', 'inf'],
    ['ZINCRBY z -inf a', { error: 'ERR resulting score is not a number (NaN)' }],
    ['ZMSCORE z a b c d', ['inf', '6', '1', null]],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('sets combine by weight, and a plain set scores 1', () => {
  const dialogue = [
    ['ZADD z 2 a inf b', 2],
    ['SADD s b c', 2],
    ['ZUNION 2 z s WEIGHTS 0 3 WITHSCORES', ['a', '0', 'b', '3', 'c', '3']],
    ['ZINTER 2 z s AGGREGATE MIN WITHSCORES', ['b', '1']],
    ['ZDIFF 2 z s', ['a']],
    ['ZINTERCARD 2 z z LIMIT 1', 1],
    ['ZDIFFSTORE z 4 z z z z', 0],
    ['EXISTS z', 0],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('ZSCAN prints all 17 digits of a score once the set is a skip list', () => {
  const scans = [128, 0].map((limit) => {
    const redis = freshRedis(`zset-max-listpack-entries ${limit}`);
    redis.run('ZADD z 21.22 a');
    return redis.run('ZSCAN z 0')[1];
  });
  expect(scans).toEqual([
    ['a', '21.22'],
    ['a', '21.219999999999999'],
  ]);
});

test('ZRANGESTORE by score passes its first members through a listpack, which drops the sign of zero', () => {
  const redis = freshRedis('zset-max-listpack-entries 1');
  redis.run('ZADD z -0 a -0 b');
  const stored = ['0 -1', '0 0 BYSCORE', '0 0 BYSCORE REV'].map((range) => {
    redis.run(`ZRANGESTORE out z ${range}`);
    return redis.run('ZMSCORE out a b');
  });
  expect(stored).toEqual([
    ['-0', '-0'],
    ['0', '-0'],
    ['-0', '0'],
  ]);
});
