import { expect, test } from 'vitest';
import { Random } from '../../../sim/random.ts';
import { freshRedis } from '../../testing/bench.ts';
import { recordEffects, replay } from '../../testing/dialogue.ts';

test('SET obeys its conditions, and refuses rival options', () => {
  const dialogue = [
    ['SET k 1 XX', null],
    ['SET k 1 NX EX 100', 'OK'],
    ['SET k 2 NX GET', '1'],
    ['SET k 3 KEEPTTL', 'OK'],
    ['TTL k', 100],
    ['SET k 4', 'OK'],
    ['TTL k', -1],
    ['SET k 5 EX 1 PX 1', { error: 'ERR syntax error' }],
    ['SET k 5 EX 9223372036854776', { error: "ERR invalid expire time in 'set' command" }],
    ['MSETNX j 1 k 1', 0],
    ['MGET j k', [null, '4']],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('replicas get absolute times and finished sums', () => {
  const redis = freshRedis();
  const effects = recordEffects(redis);
  redis.run('SETEX k 100 1.5');
  const deadline = Number(redis.run('PEXPIRETIME k'));
  for (const line of ['INCRBYFLOAT k 1', 'GETEX k PERSIST', 'GETEX k', 'SET k v GET', 'GETEX k PXAT 1'])
    redis.run(line);
  expect(effects).toEqual([
    `SET k 1.5 PXAT ${deadline}`,
    'SET k 2.5 KEEPTTL',
    'PERSIST k',
    'SET k v',
    'DEL k',
  ]);
});

test('counters are exact over all 64 bits', () => {
  const dialogue = [
    ['INCRBY n 9223372036854775806', '9223372036854775806'],
    ['INCR n', '9223372036854775807'],
    ['INCR n', { error: 'ERR increment or decrement would overflow' }],
    ['DECRBY n -9223372036854775808', { error: 'ERR decrement would overflow' }],
    ['DECRBY n 9223372036854775807', 0],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('editing in place pads with zeros, makes the string raw, and leaves a copy alone', () => {
  const dialogue = [
    ['APPEND k 12', 2],
    ['OBJECT ENCODING k', 'int'],
    ['SETRANGE k 3 x', 4],
    ['COPY k twin', 1],
    ['APPEND k yz', 6],
    ['OBJECT ENCODING k', 'raw'],
    ['MGET k twin', ['12\0xyz', '12\0x']],
    ['GETRANGE k -3 100', 'xyz'],
    ['SETRANGE k 536870912 x', { error: 'ERR string exceeds maximum allowed size (proto-max-bulk-len)' }],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('LCS finds the shared bytes and where they lie', () => {
  const dialogue = [
    ['MSET a failover b fallback-over', 'OK'],
    ['LCS a b', 'falover'],
    ['LCS a b IDX MINMATCHLEN 3 WITHMATCHLEN', ['matches', [[[4, 7], [9, 12], 4]], 'len', 7]],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('LCS picks what a walk back through the whole table of lengths picks', () => {
  const random = new Random('lcs');
  const redis = freshRedis();
  const text = () =>
    Array.from({ length: random.below(100) }, () => random.pick(['a', 'b', 'c', 'd'])).join('');
  for (let round = 0; round < 100; round++) {
    const [a, b] = [text(), text()];
    let row = Array(b.length + 1).fill('');
    for (const byte of a) {
      const above = row;
      row = [''];
      for (const [at, other] of Array.from(b).entries())
        row.push(
          byte === other ? above[at] + byte : above[at + 1].length > row[at].length ? above[at + 1] : row[at],
        );
    }
    redis.run(['MSET', 'a', a, 'b', b]);
    expect([redis.run('LCS a b'), redis.run('LCS a b LEN')]).toEqual([row.at(-1), row.at(-1).length]);
  }
});
