import { describe, expect, test } from 'vitest';
import { integer } from '../config/kinds.ts';
import { alias } from '../config/traits.ts';
import { TestBench } from '../testing/bench.ts';
import { REDIS_7_2 } from './redis-7.2.ts';

const OTHER = REDIS_7_2.extend({
  version: '9.1.3',
  rdbVersion: 12,
  features: [{ commands: [], amendments: { echo: { run: () => 'no echo' } } }],
  directives: { 'spare-tyres': alias('spare-tires', integer(1)) },
  wording: { fullSyncFinished: () => ['PRIMARY <-> REPLICA sync: done', 'notice'] },
  rules: { mostDatabasesInCluster: 4 },
});

function sideBySide(config = '', otherConfig = '') {
  const bench = new TestBench();
  bench.start('other', `${config}\n${otherConfig}`, false, OTHER);
  bench.start('redis', config);
  const logOf = (name) => bench.logs.flatMap(({ node, text }) => (node === name ? text : []));
  return { bench, logOf, other: bench.connect('other'), redis: bench.connect('redis') };
}

describe('a second profile in the same simulation as Redis 7.2', () => {
  test.each([
    ['other', '9.1.3', 0x090103],
    ['redis', '7.2.5', 0x070205],
  ])('%s gives its own version', async (name, version, number) => {
    const { bench, logOf } = sideBySide();
    const client = await bench.connect(name).loadLua();
    expect(client.run('INFO server')).toContain(`redis_version:${version}\r\n`);
    expect(client.run('HELLO 2')).toContain(version);
    expect(client.run('LOLWUT')).toContain(version);
    expect(client.run('EVAL "return {redis.REDIS_VERSION, redis.REDIS_VERSION_NUM}" 0')).toEqual([
      version,
      number,
    ]);
    expect(logOf(name)).toContainEqual(expect.stringContaining(`Redis version=${version},`));
  });

  test('an amended command is changed for it alone', () => {
    const { other, redis } = sideBySide();
    expect([other.run('ECHO a'), redis.run('ECHO a')]).toEqual(['no echo', 'a']);
  });

  test('an added directive is read, set and rewritten by it alone', () => {
    const { bench, other, redis } = sideBySide('', 'spare-tires 2');
    expect(other.run('CONFIG GET spare-*')).toEqual(['spare-tyres', '2', 'spare-tires', '2']);
    expect([other.run('CONFIG SET spare-tyres 3'), other.run('CONFIG REWRITE')]).toEqual(['OK', 'OK']);
    expect(bench.nodes.get('other').process.files.read('redis.conf')).toContain('spare-tyres 3');
    expect(redis.run('CONFIG GET spare-*')).toEqual([]);
    expect(redis.run('CONFIG SET spare-tyres 3').error).toMatch(/^ERR Unknown option/);
    expect(bench.start('third', 'spare-tyres 2').server.hasExited).toBe(true);
  });

  test('each words the same event in its own way', () => {
    const { bench, other, redis, logOf } = sideBySide();
    bench.start('master', 'repl-diskless-sync-delay 0');
    for (const client of [other, redis]) client.run('REPLICAOF master 6379');
    bench.advance(3000);
    const ending = (name) => logOf(name).filter((text) => /sync: (done|Finished)/.test(text));
    expect(ending('other')).toEqual(['PRIMARY <-> REPLICA sync: done']);
    expect(ending('redis')).toEqual(['MASTER <-> REPLICA sync: Finished with success']);
  });

  test('the newer RDB version reads the older, and not the other way round', () => {
    const { bench, other, redis, logOf } = sideBySide('repl-diskless-sync-delay 0');
    for (const client of [other, redis]) client.run('SET k v');
    expect(other.run(['RESTORE', 'copy', '0', redis.run('DUMP k')])).toBe('OK');
    expect(redis.run(['RESTORE', 'copy', '0', other.run('DUMP k')]).error).toMatch(/payload version/);
    redis.run('REPLICAOF other 6379');
    bench.advance(1000);
    expect(logOf('redis')).toContain("Can't handle RDB format version 12");
  });

  test('each follows its own rules', () => {
    const { other, redis } = sideBySide('cluster-enabled yes');
    expect(other.run('CONFIG GET databases')).toEqual(['databases', '4']);
    expect(redis.run('CONFIG GET databases')).toEqual(['databases', '1']);
  });
});

test('a command can be neither defined twice nor amended by a wrong name', () => {
  const extended = (feature) => () => REDIS_7_2.extend({ version: '9.0.0', features: [feature] });
  const echo = { name: 'echo', arity: 2, flags: '', syntax: 'text', summary: '', run: () => 'no echo' };
  expect(extended({ commands: [{ group: 'connection', commands: [echo] }] })).toThrow(
    'two commands are named echo',
  );
  expect(extended({ commands: [], amendments: { ecko: {} } })).toThrow('no command ecko');
});

test('rename-command changes one server, and not its profile', () => {
  const bench = new TestBench();
  bench.start('renamed', 'rename-command ECHO SAY');
  bench.start('plain');
  const replies = (name) => ['ECHO a', 'SAY a'].map((line) => bench.connect(name).run(line) === 'a');
  expect([replies('renamed'), replies('plain')]).toEqual([
    [false, true],
    [true, false],
  ]);
});
