import { expect, test } from 'vitest';
import { freshRedis } from '../testing/bench.ts';

/** The keys of each invalidation that a tracking client gets. */
function invalidations(options, ownLines, otherLines, config = '') {
  const cache = freshRedis(config);
  for (const line of ['HELLO 3', `CLIENT TRACKING on ${options}`, ...ownLines]) cache.run(line);
  const other = cache.bench.connect('redis');
  for (const line of otherLines) other.run(line);
  cache.bench.advance(300);
  return cache.pushes.map(([, keys]) => keys);
}

test.each([
  ['once per read', '', ['GET a'], ['SET a 1', 'SET a 2', 'SET b 1'], [['a']]],
  ['on expiry', '', ['SET a 1 PX 50', 'GET a'], [], [['a']]],
  ['of everything on a flush', '', [], ['FLUSHALL'], [null]],
  ['not of its own writes', 'NOLOOP', ['MGET a b', 'SET a 1'], ['SET b 1'], [['b']]],
  ['of what it opted into', 'OPTIN', ['CLIENT CACHING yes', 'GET a', 'GET b'], ['MSET a 1 b 1'], [['a']]],
  [
    'not of what it opted out of',
    'OPTOUT',
    ['CLIENT CACHING no', 'GET a', 'GET b'],
    ['MSET a 1 b 1'],
    [['b']],
  ],
  ['by prefix, together', 'BCAST PREFIX u:', [], ['MSET u:2 1 x 1 u:1 1'], [['u:1', 'u:2']]],
])('a client is told %s', (_, options, ownLines, otherLines, expected) => {
  expect(invalidations(options, ownLines, otherLines)).toEqual(expected);
});

test('a full table makes room by invalidating keys', () => {
  expect(invalidations('', ['MGET a b c d e'], [], 'tracking-table-max-keys 2')).toHaveLength(3);
});

test('in RESP2 invalidations go to a subscriber', () => {
  const cache = freshRedis();
  const listener = cache.bench.connect('redis');
  const id = Number(listener.run('CLIENT ID'));
  listener.run('SUBSCRIBE __redis__:invalidate');
  for (const line of [`CLIENT TRACKING on REDIRECT ${id}`, 'GET a', 'SET a 1', 'PING']) cache.run(line);
  expect(listener.pushes).toEqual([['message', '__redis__:invalidate', ['a']]]);
});
