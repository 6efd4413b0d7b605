import { isArray } from '../../../redis/protocol/reply.ts';
import type { App, Options } from '../app.ts';

const CONCURRENCY = 4;
const HALVE_SCORES = `redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -1 - ARGV[1])
return redis.call('ZUNIONSTORE', KEYS[1], 1, KEYS[1], 'WEIGHTS', 0.5)`;

/** Misses fill nothing. A job caches the most viewed items, so a new trend waits for its next run. */
export function topN(app: App, { count = 1000, every = 10_000 }: Options<'count' | 'every'>): void {
  const { steps } = app;
  const { read } = steps;
  const redis = app.redisFor('topN');
  steps.read = (request) => {
    app.spawn(redis('ZINCRBY', 'views', '1', String(request.id)));
    return read(request);
  };
  const { rebuild } = steps;
  steps.rebuild = (id) => steps.query(id);
  app.every(every, 'topN', function* () {
    const ids = yield* redis('ZREVRANGE', 'views', '0', String(count - 1));
    yield* redis('EVAL', HALVE_SCORES, '1', 'views', String(2 * count));
    if (!isArray(ids)) return;
    yield* app.inParallel(ids, CONCURRENCY, function* (id) {
      yield* rebuild(Number(id));
    });
  });
}
