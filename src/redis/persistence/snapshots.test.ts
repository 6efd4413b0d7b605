import { describe, expect, test } from 'vitest';
import { Loading } from './loading.ts';
import { Shutdown } from './shutdown.ts';
import { Snapshots } from './snapshots.ts';
import { Site } from './testing/site.ts';

const LOADING = { error: 'LOADING Redis is loading the dataset in memory' };
/** 100 keys then take a second to save. */
const SLOW_SAVE = 'rdb-key-save-delay 10000\nrdbcompression no';

function filled(config = '', valueBytes = 2000) {
  const site = new Site(config);
  site.run(['MSET', ...Array.from({ length: 100 }, (_, at) => [`k${at}`, 'v'.repeat(valueBytes)]).flat()]);
  return site;
}

describe('saving', () => {
  test('BGSAVE writes the data of the moment it forked, while writes go on', () => {
    const site = filled(SLOW_SAVE);
    expect(site.run('BGSAVE')).toBe('Background saving started');
    const copiedBytes = site.info.current_cow_size;
    site.run('SET k0 later');
    site.bench.advance(500);
    expect(site.info.current_cow_size).toBeGreaterThan(copiedBytes);
    expect(Object.keys(site.files)).toEqual([expect.stringMatching(/^temp-\d+\.rdb$/)]);
    expect(site.run('SAVE')).toEqual({ error: 'ERR Background save already in progress' });
    site.untilChildEnds();
    expect(site.info).toMatchObject({ rdb_changes_since_last_save: 1, rdb_last_bgsave_time_sec: 1 });
    expect(site.cutPower().start().run('STRLEN k0')).toBe(2000);
  });

  test.each(['SAVE', 'BGSAVE'])('a kill in the middle of %s leaves the previous file', (command) => {
    const site = filled(SLOW_SAVE);
    site.run('SAVE');
    site.run('DEL k0');
    site.client.send(command);
    site.bench.advance(500);
    expect(site.kill().start().run('DBSIZE')).toBe(100);
  });

  test('a save rule needs both its time and its changes', () => {
    const site = new Site('save 2 2');
    site.run('SET a 1');
    site.bench.advance(4000);
    expect(site.files).toEqual({});
    site.run('SET b 1');
    site.bench.advance(300);
    site.run('MSET c 1 d 1');
    site.bench.advance(1500);
    expect(site.log).toContain('2 changes in 2 seconds. Saving...');
    expect(site.kill().start().run('DBSIZE')).toBe(2);
  });

  test('FLUSHALL ends a running save and saves the emptiness', () => {
    const site = filled(SLOW_SAVE);
    site.run('BGSAVE');
    site.run('FLUSHALL');
    site.bench.advance(2000);
    expect(Object.keys(site.files)).toEqual(['dump.rdb']);
    expect(site.kill().start().run('DBSIZE')).toBe(0);
  });

  test('there is one child at a time, and a scheduled one follows', () => {
    const site = filled(SLOW_SAVE);
    site.run('BGREWRITEAOF');
    expect(site.run('BGSAVE').error).toMatch(/^ERR Another child process is active/);
    expect(site.run('BGSAVE SCHEDULE')).toBe('Background saving scheduled');
    site.bench.advance(2500);
    expect(site.info).toMatchObject({ rdb_saves: 1, aof_rewrites: 1, rdb_changes_since_last_save: 0 });
  });

  test('a stream waits for its consumer, and gives the bytes that were announced', () => {
    const site = filled(SLOW_SAVE);
    const [taken, chunks] = [[], []];
    site.server.hooks.snapshotTaken.on((bytes) => taken.push(bytes));
    const child = site.server.part(Snapshots).stream({ write: (chunk) => chunks.push(chunk) > 1 });
    site.bench.advance(5000);
    expect(chunks).toHaveLength(1);
    child.resume();
    site.untilChildEnds();
    expect([chunks.join('')]).toEqual(taken);
  });
});

describe('loading', () => {
  const SLOW_LOAD = 'rdbcompression no\nkey-load-delay 10000\nloading-process-events-interval-bytes 1024';

  test('takes time, during which only some commands are served', async () => {
    const site = filled(SLOW_LOAD);
    site.run('SHUTDOWN');
    expect(site.start().run('GET k1')).toEqual(LOADING);
    expect(site.run('INFO persistence')).toMatch(/loading:1.*loading_loaded_perc:\d\./s);
    await site.ready();
    expect(site.log).toMatch(/DB loaded from disk: 1\.00\d seconds\nReady to accept connections tcp$/);
    expect(site.run('DBSIZE')).toBe(100);
  });

  test('SIGTERM meanwhile does not save half the data', async () => {
    const site = filled(SLOW_LOAD);
    site.run('SHUTDOWN');
    site.start().bench.advance(300);
    site.terminate();
    site.bench.advance(300);
    expect(site.server.hasExited).toBe(true);
    expect((await site.start().ready()).run('DBSIZE')).toBe(100);
  });

  test('a master drops the keys that expired while it was down', () => {
    const site = new Site();
    site.run('SET a 1 PX 500');
    site.run('SHUTDOWN');
    site.bench.advance(1000);
    expect(site.start().info).toMatchObject({ rdb_last_load_keys_expired: 1, rdb_last_load_keys_loaded: 0 });
  });

  test.each([
    ['takes their place', 0, 100],
    ['is dropped if it is cut short', 50, 1],
  ])('a swap serves the old keys until the new data %s', async (_, missingBytes, keyCount) => {
    const source = filled(SLOW_LOAD);
    source.run('SAVE');
    const bytes = source.files['dump.rdb'];
    const site = new Site(SLOW_LOAD);
    site.run('SET old 1');
    const load = site.server.part(Loading).begin({ swaps: true, servesReads: true });
    load.readSnapshot(bytes.slice(0, bytes.length - missingBytes), { onDone() {} });
    expect([site.run('GET old'), site.run('SAVE')]).toEqual(['1', LOADING]);
    expect((await site.ready()).run('DBSIZE')).toBe(keyCount);
  });
});

describe('shutting down', () => {
  test.each([
    ['', 'SHUTDOWN', 1],
    ['', 'SHUTDOWN NOSAVE', 0],
    ['save ""', 'SHUTDOWN', 0],
    ['save ""', 'SHUTDOWN SAVE NOW', 1],
    ['', 'SIGTERM', 1],
    ['shutdown-on-sigterm nosave', 'SIGTERM', 0],
  ])('with "%s", %s keeps %i keys', (config, how, keyCount) => {
    const site = new Site(config);
    site.run('SET a 1');
    if (how === 'SIGTERM') site.terminate();
    else site.client.send(how);
    site.bench.advance(200);
    expect(site.log).toMatch(/Redis is now ready to exit, bye bye...$/);
    expect(site.cutPower().start().run('DBSIZE')).toBe(keyCount);
  });

  test('a busy script allows only NOSAVE, so half its writes are never kept', async () => {
    const site = new Site('appendonly yes\nbusy-reply-threshold 1');
    await site.client.loadLua();
    site.client.send(['EVAL', "redis.call('SET', 'a', 1) while true do end", '0']);
    const other = site.bench.connect('redis');
    await site.until(() => site.server.isBusy);
    const refused = other.send('SHUTDOWN');
    await site.until(() => refused.reply);
    expect(refused.reply.error).toMatch(/^BUSY/);
    other.send('SHUTDOWN NOSAVE');
    await site.until(() => site.server.hasExited);
    expect(site.start().run('DBSIZE')).toBe(0);
  });

  function waitingForReplica() {
    const site = new Site();
    site.server.part(Shutdown).replicas = { areInSync: () => false, requestAcks() {}, logLag() {} };
    const asked = site.client.send('SHUTDOWN');
    site.bench.advance(9000);
    return { site, asked };
  }

  test('it waits for a lagging replica until shutdown-timeout', () => {
    const { site } = waitingForReplica();
    expect(site.server.hasExited).toBe(false);
    site.bench.advance(1200);
    expect(site.server.hasExited).toBe(true);
  });

  test('writes are held meanwhile, and ABORT lets them through', () => {
    const { site, asked } = waitingForReplica();
    const write = site.bench.connect('redis').send('SET a 1');
    site.bench.advance(100);
    expect(write.reply).toBeUndefined();
    expect(site.bench.connect('redis').run('SHUTDOWN ABORT')).toBe('OK');
    site.bench.advance(2000);
    expect([asked.reply, write.reply]).toEqual([
      { error: 'ERR Errors trying to SHUTDOWN. Check logs.' },
      'OK',
    ]);
    expect(site.run('SHUTDOWN ABORT')).toEqual({ error: 'ERR No shutdown in progress.' });
  });
});
