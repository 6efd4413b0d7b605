import { expect, test } from 'vitest';
import { freshRedis } from '../testing/bench.ts';
import { Victims } from './victims.ts';

test('candidates that volatile-ttl left in the pool go first under LRU', () => {
  const redis = freshRedis();
  for (let index = 0; index < 50; index++) redis.run(`SET lasting${index} 1`);
  redis.bench.advance(5000);
  for (let index = 0; index < 50; index++) redis.run(`SET expiring${index} 1 EX 100`);
  const victims = new Victims(redis.bench.nodes.get('redis').server);
  victims.choose('volatile-ttl', false);
  const leftOver = victims.pool.at(-1).key;
  expect(victims.choose('allkeys-lru', false).entry.key).toBe(leftOver);
});
