import { expect, test } from 'vitest';
import { freshRedis } from '../testing/bench.ts';

test('EXEC runs what was queued and answers for each', () => {
  const redis = freshRedis();
  const replies = ['MULTI', 'SET a 1', 'GET a', 'EXEC'].map((line) => redis.run(line));
  expect(replies).toEqual(['OK', 'QUEUED', 'QUEUED', ['OK', '1']]);
});

test('a command refused while queueing aborts the whole transaction', () => {
  const redis = freshRedis();
  for (const line of ['MULTI', 'SET a 1', 'GET']) redis.run(line);
  expect(redis.run('EXEC')).toEqual({ error: 'EXECABORT Transaction discarded because of previous errors.' });
  expect(redis.run('GET a')).toBe(null);
});

test("another client's write to a watched key spoils the transaction", () => {
  const redis = freshRedis();
  redis.run('WATCH a');
  redis.bench.connect('redis').run('SET a theirs');
  for (const line of ['MULTI', 'SET a mine']) redis.run(line);
  expect([redis.run('EXEC'), redis.run('GET a')]).toEqual([null, 'theirs']);
});
