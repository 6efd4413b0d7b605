import { expect, test } from 'vitest';
import { freshRedis, TestBench } from '../testing/bench.ts';

test('requirepass shuts out new connections until they log in', () => {
  const redis = freshRedis('requirepass secret');
  const codes = ['GET a', 'HELLO 3', 'AUTH wrong'].map((line) => redis.run(line).error.split(' ')[0]);
  expect(codes).toEqual(['NOAUTH', 'NOAUTH', 'WRONGPASS']);
  expect(['AUTH secret', 'GET a', 'RESET', 'GET a'].map((line) => redis.run(line))).toEqual([
    'OK',
    null,
    'RESET',
    { error: 'NOAUTH Authentication required.' },
  ]);
});

test('protected mode turns other hosts away, unless there is a password', () => {
  expect(freshRedis('protected-mode yes').run('PING').error).toMatch(/^DENIED /);
  expect(freshRedis('protected-mode yes\nrequirepass x').run('AUTH x')).toBe('OK');
});

test.each([
  ['+@read ~*', 'GET a', true],
  ['+@read -get ~*', 'GET a', false],
  ['-get +@read ~*', 'GET a', true],
  ['+config -config|set', 'CONFIG SET a b', false],
  ['+select|0', 'SELECT 0', true],
  ['+select|0', 'SELECT 1', false],
  ['+@all %W~a', 'SET a 1', true],
  ['+@all %W~a', 'SET a 1 GET', false],
  ['+@all ~a (+@all ~b)', 'GET b', true],
  ['+@all ~a (+@all ~b)', 'MGET a b', false],
  ['+@all &news.*', 'SUBSCRIBE news.art', true],
  ['+@all &news.*', 'PSUBSCRIBE news.a*', false],
])('with %s, may a user %s? %s', (rules, line, isAllowed) => {
  expect(freshRedis(`user pat ${rules}`).run(`ACL DRYRUN pat ${line}`) === 'OK').toBe(isAllowed);
});

test('a list of rules with one bad rule changes nothing', () => {
  const redis = freshRedis('user pat on +get');
  const before = redis.run('ACL LIST');
  expect(redis.run('ACL SETUSER pat +@all +nope').error).toContain("modifier '+nope'");
  expect(redis.run('ACL LIST')).toEqual(before);
});

test('ACL LOG groups like refusals', () => {
  const redis = freshRedis('user default on nopass +@all ~a');
  for (const line of ['GET b', 'GET c', 'GET b'])
    expect(redis.run(line).error).toBe('NOPERM No permissions to access a key');
  expect(redis.run('ACL LOG').map((entry) => [entry[1], entry[7]])).toEqual([
    [2, 'b'],
    [1, 'c'],
  ]);
});

test('a connection is closed when it loses its channel or its user', () => {
  const redis = freshRedis('user pat on nopass +@all &a &b');
  const clients = ['a', 'b'].map((channel) => {
    const client = redis.bench.connect('redis');
    for (const line of ['AUTH pat x', `SUBSCRIBE ${channel}`]) client.run(line);
    return client;
  });
  const closedAfter = (line) => {
    redis.run(line);
    redis.bench.advance(5);
    return clients.map(({ connection }) => connection.isClosed);
  };
  expect(closedAfter('ACL SETUSER pat resetchannels &b')).toEqual([true, false]);
  expect(closedAfter('ACL DELUSER pat')).toEqual([true, true]);
});

test('the ACL file is needed at start, and is loaded whole or not at all', () => {
  const bench = new TestBench();
  expect(bench.start('redis', 'aclfile users.acl').server.hasExited).toBe(true);
  bench.simulation.machines
    .get('redis')
    .disk.install('redis', 'users.acl', '\xef\xbb\xbfuser pat on +get\r\n');
  const { files } = bench.start('redis').process;
  const redis = bench.connect('redis');
  for (const line of ['ACL SETUSER kim', 'ACL SAVE', 'ACL DELUSER kim pat', 'ACL LOAD']) redis.run(line);
  expect(redis.run('ACL USERS')).toEqual(['default', 'kim', 'pat']);
  files.write('users.acl', 'user lee on\nuser sam +nope\n');
  expect(redis.run('ACL LOAD').error).toContain("users.acl:2: Error in applying operation '+nope'");
  expect(redis.run('ACL USERS')).toEqual(['default', 'kim', 'pat']);
});
