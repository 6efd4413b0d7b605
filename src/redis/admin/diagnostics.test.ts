import { expect, test } from 'vitest';
import { REDIS_7_2 } from '../profiles/redis-7.2.ts';
import { freshRedis } from '../testing/bench.ts';
import { parseSyntax } from './introspection/syntax.ts';

test('SLOWLOG keeps the latest slow commands, abridged and without passwords', () => {
  const redis = freshRedis('slowlog-max-len 3');
  redis.run('GET quick');
  redis.run('DEBUG SLEEP 0.02');
  const [[id, , durationUs, args]] = redis.run('SLOWLOG GET');
  expect([id, durationUs, args]).toEqual([0, 20_000, ['DEBUG', 'SLEEP', '0.02']]);
  for (const line of ['CONFIG SET slowlog-log-slower-than 0', 'AUTH me secret', `ECHO ${'x'.repeat(130)}`])
    redis.run(line);
  expect(redis.run('SLOWLOG GET -1').map((entry) => entry[3].slice(0, 2))).toEqual([
    ['ECHO', `${'x'.repeat(128)}... (2 more bytes)`],
    ['AUTH', '(redacted)'],
    ['CONFIG', 'SET'],
  ]);
});

test('the latency monitor keeps the worst spike of each second', () => {
  const redis = freshRedis('latency-monitor-threshold 50');
  for (const seconds of [0.01, 0.1, 0.3, 0.2, 1.5]) redis.run(`DEBUG SLEEP ${seconds}`);
  expect(redis.run('LATENCY HISTORY command').map(([, ms]) => ms)).toEqual([300, 1500]);
  const rows = redis
    .run('LATENCY GRAPH command')
    .split('\n')
    .map((row) => row.trimEnd());
  expect(rows.slice(2, 9)).toEqual([' #', ' |', ' |', '_|', '', '20', 'ss']);
  expect([redis.run('LATENCY RESET'), redis.run('LATENCY LATEST')]).toEqual([1, []]);
});

test('MONITOR shows a blocking command once, when it starts, and no admin commands', () => {
  const monitor = freshRedis();
  const [waiter, writer] = [monitor.bench.connect('redis'), monitor.bench.connect('redis')];
  monitor.run('MONITOR');
  waiter.send('BLPOP jobs 0');
  monitor.bench.advance(10);
  for (const line of ['CONFIG GET hz', 'RPUSH jobs "a\\n"', 'HELLO 2 AUTH default secret']) writer.run(line);
  monitor.bench.advance(10);
  expect(monitor.pushes.map((line) => line.replace(/^\d+\.\d{6} \[0 10\.0\.1\.1:\d+\] /, ''))).toEqual([
    '"BLPOP" "jobs" "0"',
    '"RPUSH" "jobs" "a\\n"',
    '"HELLO" "2" "AUTH" "(redacted)" "(redacted)"',
  ]);
  expect(monitor.run('GET a')).toEqual({ error: "ERR Replica can't interact with the keyspace" });
});

test('INFO measures the rate of commands, and counts calls, refusals and failures', () => {
  const redis = freshRedis();
  for (let count = 0; count < 200; count++) {
    redis.send('SET a x');
    redis.bench.advance(10);
  }
  for (const line of ['INCR a', 'INCR']) redis.run(line);
  const info = redis.run('INFO all');
  expect(Number(/instantaneous_ops_per_sec:(\d+)/.exec(info)[1])).toBeCloseTo(100, -1);
  expect(info).toMatch(/cmdstat_incr:calls=1,.*rejected_calls=1,failed_calls=1\r\n/);
  expect(info).toContain('errorstat_ERR:count=2\r\n');
  redis.run('CONFIG RESETSTAT');
  expect(redis.run('INFO all')).not.toContain('cmdstat_incr');
});

test('DEBUG DIGEST is what Redis 7.2.5 gave for the same data', () => {
  const redis = freshRedis();
  const lines =
    'DEBUG POPULATE 3;SET t 1 EX 999;RPUSH l 1 b;SADD s 1 b;HSET h a 1;ZADD z 1.5 a;XADD x 1-2 a b';
  for (const line of lines.split(';')) redis.run(line);
  expect(redis.run('DEBUG DIGEST')).toBe('269aea77a80bf67e9ea75ab325fd273a78d92f47');
});

test.each([
  ['mset', [1, -1, 2], false],
  ['blpop', [1, -2, 1], false],
  ['lmove', [1, 2, 1], false],
  ['zunionstore', [1, 1, 1], true],
  ['eval', [0, 0, 0], true],
])('COMMAND INFO tells clients where the keys of %s are', (name, range, isMovable) => {
  const [[, , flags, first, last, step]] = freshRedis().run(`COMMAND INFO ${name}`);
  expect([[first, last, step], flags.includes('movablekeys')]).toEqual([range, isMovable]);
});

test('a syntax line becomes the argument tree of COMMAND DOCS', () => {
  expect(parseSyntax('key [NX | EX seconds] [GET pattern [GET pattern ...]] a b [a b ...]')).toMatchObject([
    { type: 'key', flags: [] },
    {
      type: 'oneof',
      flags: ['optional'],
      children: [{ type: 'pure-token' }, { token: 'EX', name: 'seconds' }],
    },
    { token: 'GET', flags: ['multiple', 'multiple_token', 'optional'] },
    { type: 'block', flags: ['multiple'], children: [{ name: 'a' }, { name: 'b' }] },
  ]);
});

test('every syntax line in the tables reads cleanly', () => {
  const isBroken = ({ name, children }) => name === '...' || name === '' || children?.some(isBroken);
  const specs = [...REDIS_7_2.commands.all, ...REDIS_7_2.sentinelCommands.all].map(({ spec }) => spec);
  expect(
    specs.filter(({ syntax }) => parseSyntax(syntax).some(isBroken)).map(({ syntax }) => syntax),
  ).toEqual([]);
});
