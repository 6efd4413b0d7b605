import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ReplyParser } from '../protocol/reply-parser.ts';
import { freshRedis } from '../testing/bench.ts';

test.each([
  ['*x\r\n', 'invalid multibulk length'],
  ['*1\r\n+PING\r\n', "expected '$', got '+'"],
  ['*1\r\n$536870913\r\n', 'invalid bulk length'],
  ['GET "open\r\n', 'unbalanced quotes in request'],
  ['x'.repeat(70_000), 'too big inline request'],
])('malformed request %# gets its error and is closed', (bytes, problem) => {
  const outcome = freshRedis().bench.sendRaw('redis', bytes);
  expect(outcome).toEqual({ received: `-ERR Protocol error: ${problem}\r\n`, isClosed: true });
});

test('whatever bytes arrive, the answer is RESP and other connections go on', () => {
  const redis = freshRedis();
  const pieces = [
    '*',
    '$',
    '-',
    '0',
    '1',
    '4',
    '99999999999',
    '\r\n',
    '\r',
    '\n',
    ' ',
    '"',
    "'",
    '\\',
    'PING',
    'ECHO',
  ];
  const piece = fc.oneof(
    fc.constantFrom(...pieces),
    fc.constantFrom('*2\r\n$4\r\n', '\0', '\xff', ...pieces),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (sent) => {
      const parser = new ReplyParser();
      parser.feed(redis.bench.sendRaw('redis', sent.join('')).received);
      while (parser.next() !== undefined);
      expect([parser.isBroken, parser.waitingBytes, redis.run('PING')]).toEqual([false, 0, 'PONG']);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('the body of an HTTP request is never run', () => {
  const redis = freshRedis();
  expect(redis.bench.sendRaw('redis', 'POST / HTTP/1.1\r\n\r\nSET a 1\r\n').isClosed).toBe(true);
  expect(redis.run('GET a')).toBe(null);
});

test('input and output past their limits close that connection alone', () => {
  const redis = freshRedis('client-query-buffer-limit 1mb\nclient-output-buffer-limit normal 100kb 0 0');
  redis.run('DEBUG POPULATE 1 big 200000');
  for (const request of [['SET', 'a', 'v'.repeat(2 ** 21)], 'GET big:0']) {
    expect(redis.bench.connect('redis').run(request)).toEqual({ error: 'closed' });
  }
  expect(redis.run('KEYS *')).toEqual(['big:0']);
});

test('a reply too long for a string is an error, and a transaction still runs whole', () => {
  const redis = freshRedis();
  const tooLarge = { error: expect.stringContaining('too large') };
  redis.run('DEBUG POPULATE 1 big 100000000');
  expect(redis.run(`MGET${' big:0'.repeat(6)}`)).toEqual(tooLarge);
  for (const line of ['MULTI', ...Array(6).fill('GET big:0'), 'SET last 1']) redis.run(line);
  expect([redis.run('EXEC'), redis.run('GET last')]).toEqual([tooLarge, '1']);
});
