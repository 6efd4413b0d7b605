import { expect, test } from 'vitest';
import { freshRedis } from '../../testing/bench.ts';
import { recordEffects, replay } from '../../testing/dialogue.ts';

function redisWithEntries(count, config = '') {
  const redis = freshRedis(config);
  for (let ms = 1; ms <= count; ms++) redis.run(`XADD s ${ms} n ${ms}`);
  return redis;
}

const entry = (ms) => [`${ms}-0`, ['n', String(ms)]];

test('ids are 128 bits and only grow', () => {
  const dialogue = [
    ['XADD s 0-* f v', '0-1'],
    [
      'XADD s 0-1 f v',
      { error: 'ERR The ID specified in XADD is equal or smaller than the target stream top item' },
    ],
    ['XADD s 18446744073709551614-18446744073709551615 f v', '18446744073709551614-18446744073709551615'],
    ['XADD s * f v', '18446744073709551615-0'],
    ['XREVRANGE s (18446744073709551615-0 (0-1', [['18446744073709551614-18446744073709551615', ['f', 'v']]]],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('an approximate trim takes whole nodes, and replicas are told what it left', () => {
  const redis = redisWithEntries(10, 'stream-node-max-entries 3');
  const effects = recordEffects(redis);
  const dialogue = [
    ['XTRIM s MAXLEN ~ 8', 0],
    ['XTRIM s MAXLEN ~ 0 LIMIT 5', 3],
    ['XADD s MINID ~ 9 10-* n 10', '10-1'],
    ['XLEN s', 5],
  ];
  expect(replay(redis, dialogue)).toEqual(dialogue);
  expect(effects).toEqual(['XTRIM s MAXLEN = 7 LIMIT 5', 'XADD s MINID = 7-0 10-1 n 10']);
});

test('lag is unknown while a deleted entry lies ahead of the group', () => {
  const redis = redisWithEntries(4);
  const after = (line) => {
    redis.run(line);
    const [group] = redis.run('XINFO GROUPS s');
    return { read: group[9], lag: group[11] };
  };
  expect(after('XGROUP CREATE s g 0')).toEqual({ read: null, lag: 4 });
  expect(after('XREADGROUP GROUP g c COUNT 1 STREAMS s >')).toEqual({ read: 1, lag: 3 });
  expect(after('XDEL s 3')).toEqual({ read: 1, lag: null });
  expect(after('XREADGROUP GROUP g c STREAMS s >')).toEqual({ read: 4, lag: 0 });
});

test('idle entries are claimed, deleted ones are dropped, and replaying the effects gives the same list', () => {
  const redis = freshRedis();
  const effects = recordEffects(redis);
  for (const ms of [1, 2, 3, 4]) redis.run(`XADD s ${ms} n ${ms}`);
  for (const line of ['XGROUP CREATE s g 0', 'XREADGROUP GROUP g slow STREAMS s >']) redis.run(line);
  expect(redis.run('XCLAIM s g quick 500 1')).toEqual([]);
  redis.bench.advance(500);
  const dialogue = [
    ['XACK s g 1 1', 1],
    ['XDEL s 2', 1],
    ['XAUTOCLAIM s g quick 500 - COUNT 2', ['4-0', [entry(3)], ['2-0']]],
    [
      'XPENDING s g',
      [
        2,
        '3-0',
        '4-0',
        [
          ['quick', '1'],
          ['slow', '1'],
        ],
      ],
    ],
    ['XPENDING s g IDLE 500 - + 9', [['4-0', 'slow', expect.any(Number), 1]]],
  ];
  expect(replay(redis, dialogue)).toEqual(dialogue);

  const replica = freshRedis();
  for (const line of effects) replica.run(line);
  const holdings = (client) =>
    client.run('XPENDING s g - + 9').map(([id, name, , count]) => [id, name, count]);
  expect(holdings(replica)).toEqual([
    ['3-0', 'quick', 2],
    ['4-0', 'slow', 1],
  ]);
  expect(holdings(redis)).toEqual(holdings(replica));
});

test('a trim keeps an emptied node whose last, deleted entry reaches the id', () => {
  const redis = redisWithEntries(4, 'stream-node-max-entries 3');
  redis.run('XDEL s 3');
  expect([redis.run('XTRIM s MINID 3'), redis.run('XRANGE s - +')]).toEqual([2, [entry(4)]]);
  const info = redis.run('XINFO STREAM s');
  expect([info[3], info[13]]).toEqual([2, '4-0']);
  redis.run('XTRIM s MINID 4');
  expect(redis.run('XINFO STREAM s')[3]).toBe(1);
});
