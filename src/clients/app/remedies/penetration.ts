// Penetration: ids that do not exist are never cached, so each request for one reaches the database.

import { BLOOM_DEFAULTS } from '../../../shared/cache.ts';
import { mix } from '../../../sim/random.ts';
import { ABSENT } from '../../database/catalogue.ts';
import { report } from '../../events.ts';
import { isNotFound, NOT_FOUND } from '../answer.ts';
import { type App, isOk, type Options } from '../app.ts';
import { idsUpTo } from '../maintenance.ts';

const IDS_PER_SCRIPT = 200;
const SET_BITS = `for _, bit in ipairs(ARGV) do
  redis.call('SETBIT', KEYS[1], bit, 1)
end`;
const COUNT_STRIKE = `local strikes = redis.call('INCR', KEYS[1])
if strikes == 1 then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
return strikes`;

/** Gives a filter the function that counts its decisions. Remedies go on from the inside out, so a request meets the first filter last. */
function addFilter(app: App): (id: number, passes: boolean) => void {
  const { counts } = app.services.tally;
  const isLast = app.filterCount++ === 0;
  return (id, passes) => {
    const exists = id >= 1 && id <= app.settings.items;
    if (!passes) counts.filtered++;
    if (!passes && exists) counts.falseNegatives++;
    if (passes && !exists && isLast) counts.falsePositives++;
  };
}

/** An id that cannot exist is answered at once. One that merely does not exist gets by. */
export function validate(app: App): void {
  const { read } = app.steps;
  const count = addFilter(app);
  app.steps.read = function* (request) {
    const isValid = request.id >= 1;
    count(request.id, isValid);
    return isValid ? yield* read(request) : NOT_FOUND;
  };
}

/** Remembers, briefly, that there is no such item. */
export function cacheNull({ steps }: App, { ttl = 30_000 }: Options<'ttl'>): void {
  const { lifetimeOf } = steps;
  steps.lifetimeOf = (entry) => (entry.version === ABSENT ? ttl : lifetimeOf(entry));
}

/** One bit for each id: exact, but only for ids that are small numbers. */
export function allowList(app: App): void {
  filterByBits(app, 'allowList', (id) => [id >>> 0]);
}

/** Several hashed bits for each id: any kind of id, and a few absent ones get by. */
export function bloom(
  app: App,
  { bitsPerId = BLOOM_DEFAULTS.bitsPerId, hashes = BLOOM_DEFAULTS.hashes }: Options<'bitsPerId' | 'hashes'>,
): void {
  const bitCount = Math.min(2 ** 32, Math.ceil(bitsPerId * app.settings.items));
  const seeds = idsUpTo(hashes);
  filterByBits(app, 'bloom', (id) => seeds.map((seed) => (mix(mix(seed, 0), mix(id, 0)) >>> 0) % bitCount));
}

/** The bitmap is a key like any other: once it is flushed or evicted, no item seems to exist. */
function filterByBits(app: App, name: string, bitsOf: (id: number) => number[]): void {
  const { steps, settings } = app;
  const { onMiss, prepare } = steps;
  const count = addFilter(app);
  const redis = app.redisFor(name);
  steps.prepare = function* () {
    const ids = idsUpTo(settings.items);
    for (let start = 0; start < ids.length; start += IDS_PER_SCRIPT) {
      const bits = ids.slice(start, start + IDS_PER_SCRIPT).flatMap(bitsOf);
      yield* redis('EVAL', SET_BITS, '1', name, ...bits.map(String));
    }
    yield* prepare();
  };
  steps.onMiss = function* (id) {
    for (const bit of bitsOf(id)) {
      if ((yield* redis('GETBIT', name, String(bit))) !== 0) continue;
      count(id, false);
      return NOT_FOUND;
    }
    count(id, true);
    return yield* onMiss(id);
  };
}

/** Turns away a caller whose requests keep finding nothing. Every request pays for the check. */
export function blockList(
  app: App,
  { misses = 20, within = 10_000, ban = 60_000 }: Options<'misses' | 'within' | 'ban'>,
): void {
  const { steps, host } = app;
  const { read } = steps;
  const redis = app.redisFor('blockList');
  steps.read = function* (request) {
    const caller = `${request.stream}${request.caller}`;
    if ((yield* redis('EXISTS', `blocked:${caller}`)) === 1) return 'blocked';
    const answer = yield* read(request);
    if (!isNotFound(answer)) return answer;
    const strikes = yield* redis('EVAL', COUNT_STRIKE, '1', `strikes:${caller}`, String(Math.ceil(within)));
    if (typeof strikes !== 'number' || strikes < misses) return answer;
    if (isOk(yield* redis('SET', `blocked:${caller}`, '1', 'NX', 'PX', String(Math.ceil(ban))))) {
      report(host, { type: 'callerBlocked', caller, strikes });
    }
    return answer;
  };
}
