import { expect, test } from 'vitest';
import { Random } from '../../../sim/random.ts';
import { freshRedis } from '../../testing/bench.ts';
import { recordEffects } from '../../testing/dialogue.ts';
import { Sketch } from './sketch.ts';
import { describeRuns, Place, raiseSparse } from './sparse.ts';

const numbers = (from, to) => Array.from({ length: to - from }, (_, index) => String(from + index));

test('registers and estimates are those of Redis 7.2.5, sparse and dense', () => {
  const redis = freshRedis();
  redis.run('PFADD h a b c');
  expect(redis.run('PFDEBUG DECODE h')).toBe('Z:8436 v:1,1 Z:4274 v:2,1 Z:3068 v:1,1 Z:603');
  redis.run(['PFADD', 'h', ...numbers(0, 20_000)]);
  expect(['PFCOUNT h', 'PFDEBUG ENCODING h', 'STRLEN h'].map((line) => redis.run(line))).toEqual([
    19894,
    'dense',
    12_304,
  ]);
});

test('a merge holds what one counter of all the elements would', () => {
  const redis = freshRedis();
  for (const [key, from, to] of [
    ['a', 0, 300],
    ['b', 200, 5000],
    ['all', 0, 5000],
  ])
    redis.run(['PFADD', key, ...numbers(from, to)]);
  expect(redis.run('PFCOUNT a b')).toBe(redis.run('PFCOUNT all'));
  redis.run('PFMERGE a b');
  expect(redis.run('PFDEBUG GETREG a')).toEqual(redis.run('PFDEBUG GETREG all'));
});

test('a count is replicated only when it renews the kept estimate', () => {
  const redis = freshRedis();
  const effects = recordEffects(redis);
  for (const line of ['PFADD h a', 'PFADD h a', 'PFCOUNT h', 'PFCOUNT h']) redis.run(line);
  expect(effects).toEqual(['PFADD h a', 'PFCOUNT h']);
});

test('a damaged counter is refused, though a merge overlooks ranks past the end', () => {
  const redis = freshRedis();
  for (const line of ['PFADD h a', 'APPEND h "\\xff"', 'SET s text']) redis.run(line);
  expect(['PFCOUNT h', 'PFCOUNT h h', 'PFADD s a'].map((line) => redis.run(line))).toEqual([
    { error: 'INVALIDOBJ Corrupted HLL object detected' },
    1,
    { error: 'WRONGTYPE Key is not a valid HyperLogLog string value.' },
  ]);
});

test('registers raised in order from one place give the runs that a search from the start gives', () => {
  const random = new Random('runs');
  const [resumed, restarted] = [new Sketch().value, new Sketch().value];
  for (let pass = 0; pass < 6; pass++) {
    const place = new Place();
    for (let register = 0; register < 600; register += 1 + random.below(3)) {
      const rank = 1 + random.below(2);
      raiseSparse(resumed, register, rank, 3000, place);
      raiseSparse(restarted, register, rank, 3000, new Place());
    }
    expect(describeRuns(resumed)).toBe(describeRuns(restarted));
  }
});
