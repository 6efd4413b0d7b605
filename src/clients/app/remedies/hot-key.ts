// A hot key as load: it lives in one slot, so one server's one thread takes all of its reads.

import type { App, Options } from '../app.ts';
import { idsUpTo } from '../maintenance.ts';

/** Reads go to the shard's replicas in turn. */
export function replicas(app: App): void {
  const redis = app.redisFor('replicas', app.services.connectRedis('replicas'));
  app.steps.get = (key) => redis('GET', key);
}

/** The first `items` items are each written under several keys, which fall in different slots. */
export function copies({ steps, host }: App, { count = 12, items = 1 }: Options<'count' | 'items'>): void {
  const { keysOf, keyToRead } = steps;
  const random = host.random('copies');
  const suffixes = idsUpTo(count).map((copy) => `:copy${copy}`);
  steps.keysOf = (id) => (id > items ? keysOf(id) : suffixes.map((suffix) => keyToRead(id) + suffix));
  steps.keyToRead = (id) => (id > items ? keyToRead(id) : keyToRead(id) + random.pick(suffixes));
}
