import { expect, test } from 'vitest';
import { Random } from '../../sim/random.ts';
import { freshRedis, TestBench } from '../testing/bench.ts';
import { replay } from '../testing/dialogue.ts';

const MB = 2 ** 20;
const LAST_BIT = 2 ** 32 - 1;
const TOO_LONG_TO_READ = { error: expect.stringContaining('at most 256 MB of a string at once') };

test('the last bit that Redis has can be set, and the string weighs what it does there', () => {
  const dialogue = [
    [`SETBIT k ${LAST_BIT} 1`, 0],
    [`GETBIT k ${LAST_BIT}`, 1],
    ['STRLEN k', 512 * MB],
    ['MEMORY USAGE k', 671_088_688],
    ['SETRANGE k 300000000 ab', 512 * MB],
    ['GETRANGE k 299999999 300000002', '\0ab\0'],
    ['BITCOUNT k', 7],
    ['BITPOS k 1', 2_400_000_001],
    ['BITPOS k 1 300000002', LAST_BIT],
    ['INCR k', { error: 'ERR value is not an integer or out of range' }],
    [`GETBIT k ${LAST_BIT + 1}`, { error: 'ERR bit offset is not an integer or out of range' }],
    ['SET other value', 'OK'],
    ['DEL k', 1],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test.each(['GET k', 'GETDEL k', 'GETEX k PXAT 1', 'GETSET k v', 'SET k v GET', 'GETRANGE k 0 -1'])(
  '%s of it is refused and changes nothing',
  (line) => {
    const redis = freshRedis();
    redis.run(`SETBIT k ${LAST_BIT} 1`);
    expect([redis.run(line), redis.run('STRLEN k')]).toEqual([TOO_LONG_TO_READ, 512 * MB]);
  },
);

test('replicas get it by the command and by a full sync, and writes go on', () => {
  const bench = new TestBench();
  bench.start('master', 'repl-diskless-sync-delay 0\nrdbcompression no');
  bench.start('early', 'replicaof master 6379');
  bench.advance(2000);
  const master = bench.connect('master');
  master.run(`SETBIT k ${LAST_BIT} 1`);
  bench.start('late', 'replicaof master 6379');
  expect([master.run('SET after 1'), master.run('WAIT 2 0')]).toEqual(['OK', 2]);
  expect(['early', 'late'].map((name) => bench.connect(name).run('BITPOS k 1'))).toEqual([
    LAST_BIT,
    LAST_BIT,
  ]);
});

test.each([
  ['as it is', '', 'PING'],
  ['copied', '', 'COPY k twin', 'RENAME twin k'],
  ['from a snapshot', '', 'DEBUG RELOAD'],
  ['from an AOF of commands', 'aof-use-rdb-preamble no', 'CONFIG SET appendonly yes', 'DEBUG LOADAOF'],
])('a padded string that grows agrees with a plain array, %s', (name, config, ...lines) => {
  const random = new Random(name);
  const redis = freshRedis(config);
  const model = Buffer.alloc(40 * MB);
  const offsets = Array.from(
    { length: 40 },
    (_, step) => 4096 * random.below(step * 250 + 1) + random.below(4),
  );
  for (const offset of offsets) {
    const bytes = '\xff'.repeat(random.pick([1, 4095, 9000]));
    redis.run(['SETRANGE', 'k', String(offset), bytes]);
    redis.run(`BITFIELD k SET u16 ${(offset + 12_287) * 8} 257`);
    model.write(bytes, offset, 'latin1');
    model.writeUInt16BE(257, offset + 12_287);
  }
  for (const line of lines) {
    redis.run(line);
    redis.bench.advance(2000);
  }
  const length = Math.max(...offsets) + 12_289;
  expect(length).toBeGreaterThan(20 * MB);
  expect(redis.run('GET k') === model.toString('latin1', 0, length)).toBe(true);
  for (const offset of offsets) {
    const part = model.subarray(offset + 1, Math.min(length, offset + 20_001));
    const ones = part.reduce((count, byte) => count + (byte === 255 ? 8 : byte), 0);
    const first = part.findIndex((byte) => byte !== 0);
    const range = `${offset + 1} ${offset + 20_000}`;
    expect([redis.run(`BITCOUNT k ${range}`), redis.run(`BITPOS k 1 ${range}`)]).toEqual([
      ones,
      (offset + 1 + first) * 8 + (part[first] === 1 ? 7 : 0),
    ]);
  }
});

test('padding counts an eighth towards the limits, and written pages in full', () => {
  const redis = freshRedis();
  const replies = Array.from('abcde').map((key) => redis.run(`SETBIT ${key} ${LAST_BIT} 1`));
  expect(replies).toEqual([0, 0, 0, 0, { error: expect.stringContaining('384 MB of data on one server') }]);
  redis.run(`DEBUG POPULATE 55 filler 900000`);
  const written = Array.from({ length: 6000 }, (_, page) => redis.run(`SETBIT a ${page * 4096 * 8} 1`));
  expect([written[0], written.at(-1)]).toEqual([0, { error: expect.stringContaining('OOM') }]);
});
