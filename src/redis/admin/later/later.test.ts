import { describe, expect, test } from 'vitest';
import { ENGINE_NAMES } from '../../../shared/engines.ts';
import { TestCluster } from '../../cluster/testing.ts';
import { Site } from '../../persistence/testing/site.ts';
import { Deployment } from '../../replication/testing.ts';
import { SentinelBench } from '../../sentinel/testing.ts';
import { freshRedis } from '../../testing/bench.ts';
import { replay } from '../../testing/dialogue.ts';

const LATER = ['redis-8.8', 'valkey-9.1'];
const valkey = (config = '') => freshRedis(config, 'valkey-9.1');
const redis8 = (config = '') => freshRedis(config, 'redis-8.8');
const fieldsOf = (items) =>
  Object.fromEntries(items.flatMap((name, at) => (at % 2 ? [] : [[name, items[at + 1]]])));
const infoOf = (client, name) => new RegExp(`^${name}:(.*)\r`, 'm').exec(client.run('INFO everything'))?.[1];

describe('Valkey', () => {
  test('gives its own name, or that of Redis to clients that need it', () => {
    const client = valkey();
    const identity = () => [
      ...client.run('HELLO').slice(0, 4),
      infoOf(client, 'redis_mode'),
      infoOf(client, 'server_mode'),
    ];
    expect(identity()).toEqual(['server', 'valkey', 'version', '9.1.0', undefined, 'standalone']);
    client.run('CONFIG SET extended-redis-compatibility yes');
    expect(identity()).toEqual(['server', 'redis', 'version', '7.2.4', 'standalone', undefined]);
    expect([infoOf(client, 'redis_version'), infoOf(client, 'valkey_version')]).toEqual(['7.2.4', '9.1.0']);
  });

  test("logs 'primary', but leaves a host's name, a script's words and a sentinel's events alone", async () => {
    const nodes = new Deployment({ engine: 'valkey-9.1' });
    nodes.add('master');
    nodes.add('r1', 'replicaof master 6379');
    nodes.untilSynced('r1');
    (await nodes.on('r1').loadLua()).run(`EVAL "redis.log(3, 'my master key')" 0`);
    expect(nodes.logOf('r1')).toEqual(
      expect.arrayContaining([
        'oO0OoO0OoO0Oo Valkey is starting oO0OoO0OoO0Oo',
        'Connecting to PRIMARY master:6379',
        'my master key',
      ]),
    );
    expect(
      new SentinelBench({ engine: 'valkey-9.1', sentinelCount: 1 }).seen('+monitor master mymaster'),
    ).toHaveLength(1);
  });

  test('log-format wraps each line', () => {
    const client = valkey('log-format json\nlog-timestamp-format milliseconds');
    const lastLine = () => (client.run('SAVE'), client.bench.logs.at(-1).text);
    expect(JSON.parse(lastLine())).toMatchObject({
      role: 'primary',
      level: 'notice',
      timestamp: expect.stringMatching(/^\d{13}$/),
      message: 'DB saved on disk',
    });
    client.run('CONFIG SET log-format logfmt log-timestamp-format legacy');
    expect(lastLine()).toMatch(
      /^pid=\d+ role=primary timestamp="\d\d \w{3} \d{4} [\d:.]{12}" level=notice message="DB saved on disk"$/,
    );
  });

  test('CONFIG REWRITE uses new names, with which Redis will not start', async () => {
    const site = new Site('masterauth secret', {}, 'valkey-9.1');
    site.run('CONFIG REWRITE');
    expect(site.kill().start('redis-7.2').server.hasExited).toBe(true);
    expect(site.log).toContain(">>> 'primaryauth secret'");
  });

  test('COMMANDLOG keeps large requests and replies, those inside a transaction too', () => {
    const client = valkey('commandlog-request-larger-than 100\ncommandlog-reply-larger-than 100');
    for (const line of [`SET k ${'v'.repeat(100)}`, 'STRLEN k', 'MULTI', 'GET k', 'EXEC']) client.run(line);
    const [requests, replies] = ['large-request', 'large-reply'].map((log) =>
      client.run(`COMMANDLOG GET -1 ${log}`).map(([, , bytes, [name]]) => `${name} ${bytes}`),
    );
    expect(requests).toEqual(['SET 128']);
    expect(replies.slice(1)).toEqual(['GET 108']);
  });

  test('in import mode nothing expires or is evicted, and only the source sees expired keys', () => {
    const source = valkey('import-mode yes\nmaxmemory-policy allkeys-lru');
    const other = source.bench.connect('redis');
    for (const line of ['CLIENT IMPORT-SOURCE ON', 'SET k v PX 10']) source.run(line);
    source.bench.advance(1000);
    expect([source.run('GET k'), other.run('GET k'), other.run('DBSIZE')]).toEqual(['v', null, 1]);
    other.run('CONFIG SET maxmemory 1');
    expect([other.run('SET a b').error, other.run('DBSIZE')]).toEqual([expect.stringMatching(/^OOM/), 1]);
    other.run('CONFIG SET maxmemory 0 import-mode no');
    source.bench.advance(1000);
    expect(other.run('DBSIZE')).toBe(0);
  });

  test.each([
    ['yes', 2],
    ['no', 1],
  ])('with import-mode %s, RESTORE with a time that has passed leaves %i keys', (mode, keyCount) => {
    const client = valkey(`import-mode ${mode}`);
    client.run('SET k v');
    expect(client.run(['RESTORE', 'copy', '1000', client.run('DUMP k'), 'ABSTTL'])).toBe('OK');
    expect(client.run('DBSIZE')).toBe(keyCount);
  });

  test('CLIENT KILL closes the clients that pass every filter', () => {
    const admin = valkey();
    const clients = ['a', 'b', 'c'].map((name) => {
      const client = admin.bench.connect('redis');
      client.run(`CLIENT SETNAME ${name}`);
      return client;
    });
    for (const client of clients.slice(1)) client.run('SELECT 1');
    admin.bench.advance(3000);
    expect(admin.run('CLIENT KILL DB 1 NOT-NAME c IDLE 2')).toBe(1);
    expect(admin.run('CLIENT LIST SKIPME yes').match(/(?<= name=)\w/g)).toEqual(['a', 'c']);
  });

  test('an ACL keeps a user to its databases, and outlasts a restart', () => {
    const site = new Site('', {}, 'valkey-9.1');
    for (const line of ['ACL SETUSER u on nopass +@all ~* db=1', 'CONFIG REWRITE']) site.run(line);
    const denied = { error: 'NOPERM No permissions to access database' };
    const dialogue = [
      ['AUTH u x', 'OK'],
      ['GET a', denied],
      ['COPY a b DB 1', denied],
      ['SELECT 2', denied],
      ['SELECT 1', 'OK'],
      ['SET a 1', 'OK'],
      ['COPY a b REPLACE DB 0', denied],
      ['MOVE a 0', denied],
      ['FLUSHALL', denied],
      ['FLUSHDB', 'OK'],
    ];
    expect(replay(site.kill().start().client, dialogue)).toEqual(dialogue);
  });

  test('BGSAVE CANCEL ends the child, and is no failure', () => {
    const site = new Site('rdb-key-save-delay 100000', {}, 'valkey-9.1');
    for (const line of ['SET a 1', 'BGSAVE']) site.run(line);
    expect(site.run('BGSAVE CANCEL')).toBe('Background saving cancelled');
    site.untilChildEnds();
    expect([site.files, site.info.rdb_last_bgsave_status]).toEqual([{}, 'ok']);
  });
});

describe('Redis 8.8', () => {
  test('HOTKEYS ranks keys by what they cost, for as long as it was told to', () => {
    const client = redis8();
    client.run(`SET big ${'v'.repeat(5000)}`);
    client.run('HOTKEYS START METRICS 2 CPU NET COUNT 2 DURATION 1');
    for (let index = 0; index < 5000; index++) client.send(`GET ${index % 100 ? `cold${index}` : 'busy'}`);
    client.run('GET big');
    client.bench.advance(1200);
    client.run('GET big');
    const report = fieldsOf(client.run('HOTKEYS GET')[0]);
    expect(report['tracking-active']).toBe(0);
    expect(report['by-cpu-time-us'][0]).toBe('busy');
    expect(report['by-net-bytes']).toEqual(['big', 22 + 5009, 'busy', 50 * (23 + 5)]);
  });

  test('HOTKEYS can be kept to some slots', () => {
    const client = TestCluster.create({ masters: 1, replicas: 0, engine: 'redis-8.8' }).on('m1');
    for (const line of ['HOTKEYS START METRICS 1 NET SLOTS 3 15495 3 2', 'SET a 1', 'GET b'])
      client.run(line);
    expect(fieldsOf(client.run('HOTKEYS GET')[0])).toMatchObject({
      'selected-slots': [[2, 3], [15495]],
      'net-bytes-all-commands-selected-slots': 32,
      'net-bytes-all-commands-all-slots': 57,
      'by-net-bytes': ['a', 32],
    });
  });

  test.each([
    ['allkeys-lru', 'written'],
    ['allkeys-lrm', 'read'],
  ])('%s evicts the key that was only %s since', (policy, victim) => {
    const client = redis8(`maxmemory-policy ${policy}`);
    const value = 'v'.repeat(100_000);
    for (const key of ['read', 'written']) client.run(['SET', key, value]);
    for (const line of ['EXPIRE written 1000', 'STRLEN read']) {
      client.bench.advance(3000);
      client.run(line);
    }
    client.run(`CONFIG SET maxmemory ${infoOf(client, 'used_memory') - 50_000}`);
    expect(client.run('KEYS *')).toEqual(['read', 'written'].filter((key) => key !== victim));
  });
});

test.each(LATER)(
  '%s forgets the scripts that EVAL ran longest ago, but not those of SCRIPT LOAD',
  async (engine) => {
    const client = await freshRedis('', engine).loadLua();
    const loaded = client.run('SCRIPT LOAD "return -1"');
    for (let number = 0; number < 502; number++) client.run(`EVAL "return ${number === 400 ? 0 : number}" 0`);
    const [zero, one] = [
      '06d3d9b2060dd51343d5f19f0e531f15c507e3d1',
      'e0e1f9fabfc9d4800c877a703b823ac0578ff8db',
    ];
    expect(client.run(['SCRIPT', 'EXISTS', loaded, zero, one])).toEqual([1, 1, 0]);
    expect(infoOf(client, 'evicted_scripts')).toBe('1');
  },
);

test.each(ENGINE_NAMES)('%s starts with every directive written out at its default', (engine) => {
  const { config } = new Site('', {}, engine).server;
  const lines = config.directives.names.flatMap((name) =>
    config.linesOf(name).map((rest) => `${name} ${rest}`),
  );
  expect(
    new Site([...lines, 'dynamic-hz yes', 'io-threads-do-reads no'].join('\n'), {}, engine).run('PING'),
  ).toBe('PONG');
});
