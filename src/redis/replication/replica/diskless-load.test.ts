import { describe, expect, test } from 'vitest';
import { Deployment } from '../testing.ts';

const LOADING_LINES = [
  'MASTER <-> REPLICA sync: Loading DB in memory',
  'Loading RDB produced by version 7.2.5',
  expect.stringMatching(/^RDB age \d seconds$/),
  expect.stringMatching(/^RDB memory usage when created/),
];

/** A fifth of the way through a transfer of 2 MB that takes a second. */
function midTransfer(load, isStreamed, fill = (lab) => lab.fill('m', 64, 32 * 1024)) {
  const lab = new Deployment();
  lab.add('m', `rdbcompression no\nrepl-diskless-sync ${isStreamed}`);
  lab.add('r1', `repl-timeout 3\nrepl-diskless-load ${load}`);
  fill(lab);
  lab.simulation.machines.get('r1').bytesPerSecond = 2 * 2 ** 20;
  lab.on('r1').run('REPLICAOF m 6379');
  lab.untilLogged('r1', /to parser$/);
  lab.advance(200);
  return lab;
}

describe.each([
  ['swapdb', 'yes'],
  ['swapdb', 'no'],
  ['on-empty-db', 'yes'],
])('repl-diskless-load %s, with repl-diskless-sync %s', (load, isStreamed) => {
  test('reads the header and the keys as they arrive', () => {
    const lab = midTransfer(load, isStreamed);
    expect(lab.logOf('r1').slice(-4)).toEqual(LOADING_LINES);
    const info = lab.nodes.get('r1').server.info.fields('Persistence');
    expect(info.rdb_last_load_keys_loaded).toBeGreaterThan(5);
    expect(info.rdb_last_load_keys_loaded).toBeLessThan(20);
    lab.untilSynced('r1');
    expect(lab.logOf('r1')).toContain('Done loading RDB, keys loaded: 64, keys expired: 0.');
    expect(lab.on('r1').run('DEBUG DIGEST')).toBe(lab.on('m').run('DEBUG DIGEST'));
  });

  test.each(['sigkill', 'sigstop'])(
    'reports a short read after %s of the master, and keeps no part',
    (signal) => {
      const lab = midTransfer(load, isStreamed);
      lab.signal('m', signal);
      lab.untilLogged('r1', /^Failed trying to load/);
      const log = lab.logOf('r1');
      expect(log.slice(log.indexOf(LOADING_LINES[0])).slice(0, 7)).toEqual([
        ...LOADING_LINES,
        'Short read or OOM loading DB. Unrecoverable error, aborting now.',
        expect.stringMatching(
          /Unexpected EOF reading RDB file. .* assuming connection error, resuming operation.$/,
        ),
        'Failed trying to load the MASTER synchronization DB from socket, check server logs.',
      ]);
      expect(lab.on('r1').run('DBSIZE')).toBe(0);
    },
  );
});

test('one value that spans the whole transfer is loaded whole', () => {
  const members = Array.from({ length: 2000 }, (_, index) => String(index).padEnd(1000, 'x'));
  const lab = midTransfer('swapdb', 'yes', (each) => each.on('m').run(['SADD', 'set', ...members]));
  lab.untilSynced('r1');
  expect(lab.on('r1').run('DEBUG DIGEST')).toBe(lab.on('m').run('DEBUG DIGEST'));
  expect(lab.info('m').sync_full).toBe(1);
});
