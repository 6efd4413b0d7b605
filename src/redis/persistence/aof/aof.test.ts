import { describe, expect, test } from 'vitest';
import { SECOND } from '../../../sim/time.ts';
import { encodeCommand } from '../../protocol/encode.ts';
import { Site } from '../testing/site.ts';

const MANIFEST = 'appendonlydir/appendonly.aof.manifest';
const INCREMENT = 'appendonlydir/appendonly.aof.1.incr.aof';

const commands = (...lines) => lines.map((line) => encodeCommand(line.split(' '))).join('');
const withIncrement = (bytes) => ({
  [MANIFEST]: 'file appendonly.aof.1.incr.aof seq 1 type i\n',
  [INCREMENT]: bytes,
});

/** One INCR every 100 ms. Returns the last count that was acknowledged. */
function count(site, times) {
  let acknowledged = 0;
  for (let left = times; left > 0; left--) {
    site.bench.advance(100);
    acknowledged = site.run('INCR n');
  }
  return acknowledged;
}

const countAfterRestart = (site) => Number(site.start().run('GET n'));

test('a rewrite of no data as commands leaves an AOF that loads', () => {
  const site = new Site('appendonly yes\naof-use-rdb-preamble no');
  site.run('BGREWRITEAOF');
  count(site, 5);
  expect(countAfterRestart(site.kill())).toBe(5);
});

describe('what a crash loses', () => {
  test.each([
    ['always', 'kill', 25],
    ['everysec', 'kill', 25],
    ['no', 'kill', 25],
    ['always', 'cutPower', 25],
    // The 20th comes just after the fsync that opens the third second.
    ['everysec', 'cutPower', 19],
    ['no', 'cutPower', 0],
  ])('with appendfsync %s, %s leaves %i of 25 writes in 2.5 s', (policy, fault, kept) => {
    const site = new Site(`appendonly yes\nappendfsync ${policy}`);
    count(site, 25);
    expect(countAfterRestart(site[fault]())).toBe(kept);
  });

  test('the last writes are synced even if no more come', () => {
    const site = new Site('appendonly yes');
    count(site, 3);
    site.bench.advance(1000);
    expect(countAfterRestart(site.cutPower())).toBe(3);
  });

  test('a power cut during an fsync tears the tail, which the next start cuts off', () => {
    const site = new Site('appendonly yes\nappendfsync always');
    site.run('SET a 1');
    site.machine.disk.syncNs = SECOND;
    site.client.send(['SET', 'b', 'x'.repeat(100_000)]);
    site.bench.advance(500);
    expect(site.cutPower().start().run('KEYS *')).toEqual(['a']);
    expect(site.log).toContain('!!! Truncating the AOF appendonly.aof.1.incr.aof at offset 50 !!!');
  });

  test('wherever the power goes during a rewrite, no synced write is lost or repeated', () => {
    for (let writes = 0; writes < 7; writes++) {
      for (const waitMs of [0, 1, 2, 3]) {
        const site = new Site('appendonly yes\nappendfsync always\nrdb-key-save-delay 300000');
        count(site, 2);
        site.run('BGREWRITEAOF');
        count(site, writes);
        // These cuts fall between the steps that put the new files in place.
        if (writes === 2) site.untilChildEnds();
        site.bench.advance(waitMs);
        expect(countAfterRestart(site.cutPower())).toBe(2 + writes);
      }
    }
  });
});

describe('a disk whose fsync stalls', () => {
  function stalled() {
    const site = new Site('appendonly yes');
    site.machine.disk.syncNs = 10 * SECOND;
    return site;
  }

  test('holds writes back for two seconds, so even a kill loses them', () => {
    const site = stalled();
    expect(count(site, 25)).toBe(25);
    expect(countAfterRestart(site.kill())).toBe(10);
  });

  test('then blocks the main thread until the fsync ends', () => {
    const site = stalled();
    count(site, 31);
    expect(site.bench.nowMs).toBeGreaterThan(11_000);
    expect(site.log).toContain('Asynchronous AOF fsync is taking too long');
    expect(site.info.aof_delayed_fsync).toBe(1);
  });

  test('keeps WAITAOF waiting', () => {
    const site = stalled();
    site.run('SET a 1');
    expect(site.run('WAITAOF 1 0 5000')).toEqual([0, 0]);
    expect(site.run('WAITAOF 1 0 0')).toEqual([1, 0]);
  });
});

describe('rewriting', () => {
  test('starts by itself on growth, and removes the old files', () => {
    const site = new Site('appendonly yes\nauto-aof-rewrite-min-size 400');
    count(site, 20);
    expect(site.log).toMatch(/Starting automatic rewriting of AOF on \d+% growth/);
    expect(site.files[MANIFEST]).toBe(
      'file appendonly.aof.2.base.rdb seq 2 type b\nfile appendonly.aof.2.incr.aof seq 2 type i\n',
    );
    expect(Object.keys(site.files)).toHaveLength(3);
    expect(countAfterRestart(site.kill())).toBe(20);
  });

  test('CONFIG SET appendonly yes keeps what came before and during the first rewrite', () => {
    const site = new Site('rdb-key-save-delay 500000');
    count(site, 2);
    site.run('CONFIG SET appendonly yes');
    site.run('CONFIG REWRITE');
    expect(site.run('SHUTDOWN')).toEqual({ error: 'ERR Errors trying to SHUTDOWN. Check logs.' });
    count(site, 10);
    site.run('CONFIG SET appendonly no');
    count(site, 1);
    expect(countAfterRestart(site.cutPower())).toBe(12);
  });

  test('turning it on in the config file instead starts empty, whatever the RDB holds', () => {
    const before = new Site();
    before.run('SET a 1');
    before.run('SAVE');
    expect(new Site('appendonly yes', before.files).run('DBSIZE')).toBe(0);
  });
});

describe('replay', () => {
  test('a single file from before Redis 7 becomes the base', () => {
    const site = new Site('appendonly yes', { 'appendonly.aof': commands('SET n 5') });
    count(site, 1);
    expect(site.files[MANIFEST]).toMatch(/^file appendonly.aof seq 1 type b\n/);
    expect(countAfterRestart(site.kill())).toBe(6);
  });

  test('no key expires before the commands that renew it have run', () => {
    const site = new Site(
      'appendonly yes',
      withIncrement(commands('SET n 1 PXAT 5', 'INCR n', 'PEXPIREAT n 6', 'PERSIST n')),
    );
    expect(site.run('GET n')).toBe('2');
  });

  test('a file cut at any byte gives its whole commands and transactions, and can be written on', () => {
    const units = [
      commands('INCR n'),
      `#TS:1\r\n${commands('MULTI', 'INCR n', 'SET other 1', 'EXEC')}`,
      commands('INCR n'),
    ];
    const whole = units.join('');
    for (let length = 0; length <= whole.length; length++) {
      const site = new Site('appendonly yes', withIncrement(whole.slice(0, length)));
      const kept = units.filter((_, at) => units.slice(0, at + 1).join('').length <= length).length;
      site.run('INCR n');
      expect(countAfterRestart(site.kill())).toBe(kept + 1);
    }
  });

  test.each([
    ['aof-load-truncated no', withIncrement(commands('SET a 1').slice(0, -1)), 'Unexpected end of file'],
    ['', withIncrement(`${commands('SET a 1')}garbage`), 'Bad file format'],
    ['', withIncrement(commands('NOPE')), "Unknown command 'NOPE'"],
    ['', { [MANIFEST]: 'file gone seq 1 type b\n' }, 'Unable to obtain the AOF file gone'],
    ['', { [MANIFEST]: 'file ../x seq 1 type b\n' }, "File can't be a path"],
    ['', { [MANIFEST]: 'file a seq 2 type i\nfile b seq 1 type i\n' }, 'non-monotonic'],
  ])('the server refuses to start, and changes nothing (%#)', (config, files, reason) => {
    const site = new Site(`appendonly yes\n${config}`, files);
    expect([site.server.hasExited, site.files]).toEqual([true, files]);
    expect(site.log).toContain(reason);
  });
});
