import { expect, test } from 'vitest';
import { tell, TEXT } from './caption.tsx';

function captionOf({ localHits, hits, misses, redis = 'up' }) {
  const hitRatio = (localHits + hits) / (localHits + hits + misses);
  const recent = { localHits, hits, misses, hitRatio, queries: misses, errors: 0, spanMs: 1000 };
  const database = { status: 'up', abandoned: 0, connections: 4, waiting: 0, capacity: 500 };
  return tell(TEXT.en, { recent, database, redis, nodes: [] })[1];
}

test('Redis is not given the credit for reads that a local cache answered', () => {
  expect(captionOf({ localHits: 0, hits: 90, misses: 10 })).toContain('Redis answers 90% of them');
  expect(captionOf({ localHits: 80, hits: 10, misses: 10 })).toContain(
    'own copies and Redis answer 90% of them',
  );
});

test('with Redis down, not every read is a miss while a local cache answers some', () => {
  const down = { hits: 0, misses: 10, redis: 'down' };
  expect(captionOf({ ...down, localHits: 0 })).toContain('every read is a miss');
  expect(captionOf({ ...down, localHits: 80 })).not.toContain('every read is a miss');
});
