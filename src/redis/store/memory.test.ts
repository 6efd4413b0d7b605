import { expect, test } from 'vitest';
import { freshRedis } from '../testing/bench.ts';

// Each figure is MEMORY USAGE on Redis 7.2.5 after the same commands, with # counting from 0.
test.each([
  [100, 'APPEND k abcdefg', 944],
  [3, 'SETBIT k 1#0 1', 80],
  [100, 'PFADD k #', 432],
  [100, 'HSET k f# value#', 1584],
  [600, 'HSET k f# value#', 37016],
  [300, 'SADD k #', 688],
  [100, 'SADD k member:#', 1328],
  [513, 'SADD k member:#', 32912],
])('%d times %s weighs about %d bytes', (count, line, realBytes) => {
  const redis = freshRedis();
  for (let index = 0; index < count; index++) redis.send(line.replaceAll('#', String(index)));
  expect(Math.abs(redis.run('MEMORY USAGE k') / realBytes - 1)).toBeLessThan(0.02);
});

test.each([
  ['ZADD k 1 a', `ZADD k NX${' 1 a'.repeat(129)}`],
  ['RPUSH k a', `LINSERT k BEFORE absent ${'x'.repeat(9000)}`],
  ['RPUSH k a', `LSET k 5 ${'x'.repeat(9000)}`],
])('after %s, a command that changes only the encoding changes the weight too', (setup, line) => {
  const redis = freshRedis();
  redis.run(setup);
  const before = redis.run('MEMORY USAGE k');
  redis.run(line);
  expect(redis.run('MEMORY USAGE k')).toBeGreaterThanOrEqual(before + 80);
});
