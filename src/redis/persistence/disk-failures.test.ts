import { describe, expect, test } from 'vitest';
import { Site } from './testing/site.ts';

const FULL = 'No space left on device';
const READ_ONLY = 'Read-only file system';
const SAVE_REFUSAL = {
  error: expect.stringMatching(/^MISCONF Redis is configured to save RDB .* Commands that/),
};
const AOF_REFUSAL = { error: `MISCONF Errors writing to the AOF file: ${FULL}` };
const INCREMENT = 'appendonlydir/appendonly.aof.1.incr.aof';

/** Leaves that much room on the disk. */
function fill({ machine: { disk } }, freeBytes = 0) {
  disk.capacityBytes = 1e9;
  disk.capacityBytes -= disk.freeBytes - freeBytes;
}
const protect = ({ machine }) => (machine.disk.volumeOf('redis').isReadOnly = true);
function mend({ machine: { disk } }) {
  disk.capacityBytes = Infinity;
  disk.volumeOf('redis').isReadOnly = false;
}
const countOf = (site, text) => site.log.split(text).length - 1;
const exitStatusOf = (site) => site.bench.exitStatuses.get('redis');

function afterFailedSave(config = '', spoil = fill) {
  const site = new Site(config);
  site.run('SET k old');
  site.run('SAVE');
  site.run('SET k new');
  spoil(site);
  site.run('BGSAVE');
  site.untilChildEnds();
  return site;
}

describe('an RDB save that fails', () => {
  test.each([
    [`Write error while saving DB to the disk(fflush): ${FULL}`, (site) => fill(site, 20)],
    [`.rdb (in server root dir /data) for saving: ${READ_ONLY}`, protect],
  ])('logs "%s", and leaves the old file', (line, spoil) => {
    const site = afterFailedSave('', spoil);
    expect(site.log).toContain(`${line}\nBackground saving error`);
    expect(site.info).toMatchObject({ rdb_last_bgsave_status: 'err', rdb_changes_since_last_save: 1 });
    expect(Object.keys(site.files)).toEqual(['dump.rdb']);
    expect(site.kill().start().run('GET k')).toBe('old');
  });

  test('at the rename is reported as that', () => {
    const site = new Site();
    site.machine.disk.syncNs = 50e6;
    site.run('BGSAVE');
    site.bench.advance(10);
    protect(site);
    site.untilChildEnds();
    expect(site.log).toContain(`on the final destination dump.rdb (in server root dir /data): ${READ_ONLY}`);
    expect(site.files['dump.rdb']).toBeUndefined();
  });

  test('stops writes and PING, but not reads, until a save works', () => {
    const site = afterFailedSave();
    expect(['SET k 1', 'DEL k', 'PING'].map(site.run)).toEqual(Array(3).fill(SAVE_REFUSAL));
    expect(['GET k', 'PUBLISH a b'].map(site.run)).toEqual(['new', 0]);
    mend(site);
    expect(site.run('SET k 1')).toEqual(SAVE_REFUSAL);
    expect(['SAVE', 'SET k 1'].map(site.run)).toEqual(['OK', 'OK']);
    expect(site.info.rdb_last_bgsave_status).toBe('ok');
  });

  test.each(['stop-writes-on-bgsave-error no', 'save ""'])('stops no writes under %s', (setting) => {
    expect(afterFailedSave(setting).run('SET k 1')).toBe('OK');
    expect([`CONFIG SET ${setting}`, 'SET k 1'].map(afterFailedSave().run)).toEqual(['OK', 'OK']);
  });

  test('stops scripts and transactions that write', async () => {
    const site = new Site();
    await site.client.loadLua();
    const [queued, queuedScript] = [site.bench.connect('redis'), site.bench.connect('redis')];
    for (const line of ['MULTI', 'SET k 1']) queued.run(line);
    for (const line of ['MULTI', 'EVAL "#!lua\\nreturn 1" 0']) queuedScript.run(line);
    fill(site);
    site.run('BGSAVE');
    site.untilChildEnds();
    for (const client of [queued, queuedScript])
      expect(client.run('EXEC').error).toMatch(/^EXECABORT .*MISCONF/);
    expect(site.run(`EVAL "return redis.call('set', 'k', 1)" 0`)).toEqual(SAVE_REFUSAL);
    expect(site.run('EVAL "#!lua\\nreturn 1" 0')).toEqual(SAVE_REFUSAL);
    expect(site.run(`EVAL "return redis.call('ping')" 0`)).toBe('PONG');
    expect(site.run('EVAL "#!lua flags=no-writes\\nreturn 1" 0')).toBe(1);
  });

  test('is tried again by the save rules every six seconds', () => {
    const site = afterFailedSave('save 1 1');
    site.bench.advance(13_000);
    expect(countOf(site, 'Background saving error')).toBe(3);
    mend(site);
    site.bench.advance(6500);
    expect(site.run('SET k 1')).toBe('OK');
  });

  test('in the foreground answers ERR, and stops no writes', () => {
    const site = new Site();
    site.run('DEBUG POPULATE 1000');
    fill(site);
    expect(['SAVE', 'DEBUG RELOAD', 'DBSIZE', 'FLUSHALL'].map(site.run)).toEqual([
      { error: 'ERR' },
      { error: 'ERR' },
      1000,
      'OK',
    ]);
    expect(site.log).toContain(`Write error while saving DB to the disk(rdbSaveRio): ${FULL}`);
    expect(site.info.rdb_last_bgsave_status).toBe('ok');
  });

  test('keeps the server up, with its AOF, unless the shutdown is forced', () => {
    const site = new Site('appendonly yes');
    site.run('PING');
    fill(site);
    expect(site.run('SHUTDOWN')).toEqual({ error: 'ERR Errors trying to SHUTDOWN. Check logs.' });
    site.terminate();
    site.bench.advance(500);
    expect(countOf(site, "Error trying to save the DB, can't exit.")).toBe(2);
    mend(site);
    site.run('SET later 1');
    fill(site);
    site.run('SHUTDOWN FORCE');
    expect(site.log).toContain('Error trying to save the DB. Exit anyway.');
    expect(exitStatusOf(site)).toBe(0);
    expect(site.start().run('GET later')).toBe('1');
  });
});

describe('an AOF write that fails', () => {
  function withAof(config = '') {
    const site = new Site(`appendonly yes\nsave ""\n${config}`);
    site.run('SET before 1');
    site.bench.advance(1100);
    return site;
  }

  test.each([
    [0, `Error writing to the AOF file: ${FULL}`],
    [5, 'Short write while writing to the AOF file: (nwritten=5, expected=27)'],
  ])('with %i bytes free is kept, and stops later writes until there is room', (freeBytes, line) => {
    const site = withAof();
    const whole = site.files[INCREMENT];
    fill(site, freeBytes);
    expect(['SET k 1', 'SET k 2', 'PING'].map(site.run)).toEqual(['OK', AOF_REFUSAL, AOF_REFUSAL]);
    site.bench.advance(40_000);
    expect(countOf(site, line)).toBe(2);
    expect(site.files[INCREMENT]).toBe(whole);
    expect(site.info).toMatchObject({ aof_last_write_status: 'err', aof_buffer_length: 27 });
    mend(site);
    site.bench.advance(200);
    expect(site.log).toContain('AOF write error looks solved, Redis can write again.');
    expect(site.run('INCR k')).toBe(2);
    expect(site.kill().start().run('GET k')).toBe('2');
  });

  test('is never reported by WAITAOF as being on the disk', () => {
    const site = withAof();
    fill(site);
    site.run('SET k 1');
    expect(site.run('WAITAOF 1 0 3000')).toEqual([0, 0]);
    mend(site);
    expect(site.run('WAITAOF 1 0 3000')).toEqual([1, 0]);
  });

  test('ends the server before it replies, under appendfsync always', () => {
    const site = withAof('appendfsync always');
    fill(site, 5);
    expect(site.run('SET k 1')).toEqual({ error: 'closed' });
    expect(site.log).toMatch(/fsync policy is 'always'. Exiting...$/);
    expect(exitStatusOf(site)).toBe(1);
    expect(site.start().run('MGET before k')).toEqual(['1', null]);
  });

  test('is forgotten when the AOF is turned off and on', () => {
    const site = withAof();
    fill(site);
    site.run('INCR k');
    expect(['CONFIG SET appendonly no', 'INCR k'].map(site.run)).toEqual(['OK', 2]);
    mend(site);
    site.run('CONFIG SET appendonly yes');
    site.untilChildEnds();
    expect(site.log).toContain('AOF reopen, just ignore the last error.');
    site.bench.advance(10);
    expect(site.kill().start().run('GET k')).toBe('2');
  });
});

describe('an AOF rewrite that fails', () => {
  function withData(config) {
    const site = new Site(`save ""\nrdbcompression no\n${config}`);
    site.run(['SET', 'big', 'x'.repeat(10_000)]);
    return site;
  }

  test.each([
    [`Error trying to write the temporary AOF manifest file temp-appendonly.aof.manifest: ${FULL}`, fill],
    [`Can't open the append-only file appendonly.aof.2.incr.aof: ${READ_ONLY}`, protect],
  ])('to start logs "%s", and the old file goes on', (line, spoil) => {
    const site = withData('appendonly yes');
    spoil(site);
    expect(site.run('BGREWRITEAOF').error).toMatch(/^ERR Can't execute an AOF background rewriting/);
    expect(site.log).toContain(line);
    expect(site.info).toMatchObject({ aof_last_bgrewrite_status: 'err', aof_rewrites: 0 });
    mend(site);
    site.run('SET later 1');
    expect(site.files[INCREMENT]).toContain('later');
    expect(site.kill().start().run('DBSIZE')).toBe(2);
  });

  test('in the child loses nothing, and stops no writes', () => {
    const site = withData('appendonly yes');
    fill(site, 2000);
    site.run('BGREWRITEAOF');
    site.untilChildEnds();
    expect(site.log).toContain(
      `append only file on disk: ${FULL}\nBackground AOF rewrite terminated with error`,
    );
    expect(site.info).toMatchObject({
      aof_last_bgrewrite_status: 'err',
      aof_rewrites_consecutive_failures: 1,
    });
    expect(Object.keys(site.files).filter((name) => name.includes('temp'))).toEqual([]);
    expect(site.run('SET later 1')).toBe('OK');
    expect(site.kill().start().run('DBSIZE')).toBe(2);
  });

  test.each([
    ['Error trying to write the temporary AOF manifest file', fill],
    ['Error trying to rename the temporary AOF base file', protect],
  ])('after the child logs "%s", and keeps the old files', (line, spoil) => {
    const site = withData('appendonly yes');
    site.run('BGREWRITEAOF');
    site.bench.runUntil(() => site.log.includes('Successfully created the temporary AOF base'));
    spoil(site);
    site.untilChildEnds();
    expect(site.log).toContain(line);
    expect(site.info.aof_last_bgrewrite_status).toBe('err');
    mend(site);
    site.run('SET later 1');
    expect(site.kill().start().run('DBSIZE')).toBe(2);
  });

  test('three times waits a minute, then two, and the AOF comes on once there is room', () => {
    const site = withData('');
    fill(site, 2000);
    site.run('CONFIG SET appendonly yes');
    site.bench.advance(59_000);
    expect(site.info).toMatchObject({ aof_rewrites_consecutive_failures: 3, aof_rewrite_scheduled: 1 });
    site.run('INCR n');
    site.bench.advance(3000);
    expect(site.log.match(/will retry in \d+ minutes/g)).toEqual([
      'will retry in 1 minutes',
      'will retry in 2 minutes',
    ]);
    mend(site);
    site.bench.advance(121_000);
    expect(site.info).toMatchObject({
      aof_last_bgrewrite_status: 'ok',
      aof_rewrites_consecutive_failures: 0,
    });
    site.run('CONFIG REWRITE');
    expect(site.kill().start().run('GET n')).toBe('1');
  });

  test('to make its folder refuses CONFIG SET appendonly', () => {
    const site = withData('');
    protect(site);
    expect(site.run('CONFIG SET appendonly yes').error).toMatch(/Unable to turn on AOF. Check server logs.$/);
    expect(site.log).toContain(`Can't open or create append-only dir appendonlydir: ${READ_ONLY}`);
    expect([site.run('CONFIG GET appendonly')[1], site.info.aof_enabled]).toEqual(['no', 0]);
  });
});

describe('a server with the AOF on does not start', () => {
  const SET = '*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$1\r\n1\r\n';
  const listed = (content) => ({
    'appendonlydir/appendonly.aof.manifest': 'file appendonly.aof.1.incr.aof seq 1 type i\n',
    [INCREMENT]: content,
  });

  test.each([
    [`Write error writing append only file on disk: ${FULL}`, {}, fill],
    [`Can't open or create append-only dir appendonlydir: ${READ_ONLY}`, {}, protect],
    [`Can't open the append-only file appendonly.aof.1.incr.aof: ${READ_ONLY}`, listed(SET), protect],
    [`Error truncating the AOF file appendonly.aof.1.incr.aof: ${READ_ONLY}`, listed(`${SET}*3`), protect],
    [`temp-appendonly.aof.manifest: ${FULL}`, { 'appendonly.aof': SET }, fill],
  ])('after "%s"', (line, files, spoil) => {
    const site = new Site('', files).kill();
    site.machine.disk.install('redis', 'redis.conf', 'appendonly yes\n');
    spoil(site);
    site.start().bench.advance(100);
    expect(site.log).toContain(line);
    expect(exitStatusOf(site)).toBe(1);
    expect(site.files).toEqual(files);
  });
});

test.each([
  [
    'CONFIG REWRITE',
    fill,
    `ERR Rewriting config file: ${FULL}`,
    `tmp config file (${FULL})\nCONFIG REWRITE failed: ${FULL}`,
  ],
  [
    'CONFIG REWRITE',
    protect,
    `ERR Rewriting config file: ${READ_ONLY}`,
    `Could not create tmp config file (${READ_ONLY})`,
  ],
  [
    'ACL SAVE',
    fill,
    'ERR There was an error trying to save the ACLs',
    `Writing ACL file for ACL SAVE: ${FULL}`,
  ],
  [
    'ACL SAVE',
    protect,
    'ERR There was an error trying to save the ACLs',
    `Opening temp ACL file for ACL SAVE: ${READ_ONLY}`,
  ],
])('a %s that fails says so, and leaves the file', (command, spoil, error, line) => {
  const site = new Site('aclfile users.acl', { 'users.acl': '' });
  const { files } = site.server.host;
  const contents = () => files.list().map((name) => files.read(name));
  const before = contents();
  site.run('CONFIG SET hz 20');
  spoil(site);
  expect(site.run(command).error).toContain(error);
  expect(site.log).toContain(line);
  expect(contents()).toEqual(before);
});
