import { isArray, ReplyError } from '../../redis/protocol/reply.ts';
import type { Program } from '../program.ts';
import { decodeEntry, encodeEntry, entryOf } from './answer.ts';
import type { App } from './app.ts';

export const CONCURRENCY = 64;
const ROWS_PER_QUERY = 500;
const RETRY_MS = 100;
const MOST_TRIES = 300;

export function idsUpTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index + 1);
}

/** Loads every item into the cache, by a few range queries that cost far less than a miss for each. */
export function* warmUp(app: App, cachedAtMs?: number): Program {
  const { items } = app.settings;
  yield* app.steps.prepare();
  const firstIds = idsUpTo(Math.ceil(items / ROWS_PER_QUERY)).map((page) => (page - 1) * ROWS_PER_QUERY + 1);
  yield* app.inParallel(firstIds, CONCURRENCY, (firstId) => loadPage(app, firstId, cachedAtMs));
}

function* loadPage(app: App, firstId: number, cachedAtMs: number | undefined): Program<boolean> {
  const { host, steps, settings } = app;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const startedMs = host.wallMs();
    const versions = yield* app.sql(
      'SELECT',
      firstId,
      Math.min(settings.items, firstId + ROWS_PER_QUERY - 1),
    );
    if (!isArray(versions)) {
      yield* app.sleep(RETRY_MS);
      continue;
    }
    const rebuildMs = host.wallMs() - startedMs;
    for (const [offset, version] of versions.entries()) {
      if (!(yield* steps.put(firstId + offset, entryOf(version as number, rebuildMs), cachedAtMs)))
        return false;
    }
    return true;
  }
  return false;
}

/** Ages these items as if all had been cached at one moment, whose TTL runs out in `inMs`. */
export function expire(app: App, ids: readonly number[], inMs: number): Program {
  const { host, steps, settings } = app;
  const redis = app.redisFor('expire');
  const cachedAtMs = host.wallMs() + inMs - settings.ttlMs;
  return app.inParallel(ids, CONCURRENCY, function* (id) {
    const freshUntilMs = Math.round(cachedAtMs + steps.lifetimeOf(entryOf(1, 0)));
    if (freshUntilMs === Infinity) return false;
    for (const key of steps.keysOf(id)) {
      const entry = steps.expiryKeptBy !== 'redis' && decodeEntry(yield* redis('GET', key));
      if (entry)
        yield* redis(
          'SET',
          key,
          encodeEntry({ ...entry, freshUntilMs }, settings.valueBytes),
          'XX',
          'KEEPTTL',
        );
      if (steps.expiryKeptBy === 'app') continue;
      if ((yield* redis('PEXPIREAT', key, String(freshUntilMs))) instanceof ReplyError) return false;
    }
    return true;
  });
}
