import { expect, test } from 'vitest';
import { freshRedis } from '../testing/bench.ts';

test.each(['', 'appendonly yes'])('a clean restart keeps the data (%s)', (config) => {
  const client = freshRedis(config);
  client.run(['SET', 'a', 'abc'.repeat(100)]);
  client.run('BGSAVE');
  client.bench.advance(300);
  client.run('BGREWRITEAOF');
  client.bench.advance(300);
  client.run('SET b 1234');
  expect(client.run('SHUTDOWN')).toEqual({ error: 'closed' });
  client.bench.start('redis');
  const again = client.bench.connect('redis');
  expect([again.run('GET a'), again.run('GET b')]).toEqual(['abc'.repeat(100), '1234']);
});
