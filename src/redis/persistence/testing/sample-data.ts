import type { EngineName } from '../../../shared/engines.ts';
import type { Bytes } from '../../../sim/bytes.ts';
import { Random } from '../../../sim/random.ts';
import type { PlainReply } from '../../protocol/plain.ts';

// A dataset with every encoding, and each width of length and integer. The fixtures were made from it
// by real Redis: after a change here, make them again as docs/reference/persistence.md says.

const INTEGERS = [0, 7, 12, 15, 23, 31, 53, 63]
  .flatMap((bits) => [
    2n ** BigInt(bits) - 1n,
    2n ** BigInt(bits),
    -(2n ** BigInt(bits)),
    -(2n ** BigInt(bits)) - 1n,
  ])
  .map(String);
const SCORES = ['0', '-1', '1.5', '0.1', '1e300', '-2.5e-300', '4503599627370497', '1e18', 'inf', '-inf'];
const YEAR_2100_MS = '4102444800000';
const TOP = String(2n ** 64n - 1n);

export const LIBRARY = "#!lua name=sample\nredis.register_function('answer', function() return 42 end)";

function series(count: number, item: (index: number) => Bytes | Bytes[]): Bytes[] {
  return Array.from({ length: count }, (_, index) => item(index)).flat();
}

function words(line: string): Bytes[] {
  return line.split(' ');
}

function strings(): Bytes[][] {
  const random = new Random('sample');
  const prose = series(600, () => random.pick(['key ', 'value ', 'fork ', 'snapshot ', random.hex(3)])).join(
    '',
  );
  return [
    ...INTEGERS.map((digits) => ['SET', `string:${digits}`, digits]),
    ['SET', 'string:empty', ''],
    ['SET', 'string:padded', '007'],
    ['SET', 'string:\0\r\n\xff', series(256, (code) => String.fromCharCode(code)).join('')],
    ['SET', 'string:prose', prose],
    ...[21, 22, 23, 24, 300, 70_000].map((length) => ['SET', `string:run${length}`, 'a'.repeat(length)]),
    ['SET', 'string:expiring', 'soon', 'PXAT', YEAR_2100_MS],
    words('SETBIT string:bitmap 1000 1'),
    words('PFADD string:counter a b c'),
  ];
}

function collections(): Bytes[][] {
  const scored = SCORES.flatMap((score, index) => [score, `m${index}`]);
  return [
    ['RPUSH', 'list:small', '', 'text', ...INTEGERS],
    ['RPUSH', 'list:long', ...[63, 64, 126, 4095, 4096, 16_378, 20_000].map((length) => 'x'.repeat(length))],
    ['RPUSH', 'list:many', ...series(300, (index) => `${'element'.repeat(9)}${index}`)],
    words('SADD set:int16 3 -1 2'),
    words('SADD set:int32 1 70000'),
    words('SADD set:int64 1 -9223372036854775808'),
    words('SADD set:small b 1 a'),
    ['SADD', 'set:table', ...series(130, (index) => `m${index}`)],
    ['SADD', 'set:integer-table', ...series(520, String)],
    words('HSET hash:small b 1 a text'),
    ['HSET', 'hash:table', 'a', 'v'.repeat(65), 'b', '2'],
    ['PEXPIREAT', 'hash:table', YEAR_2100_MS],
    ['ZADD', 'zset:small', ...scored],
    ['ZADD', 'zset:table', ...scored, '3', 'm'.repeat(65)],
  ];
}

function streams(): Bytes[][] {
  return [
    ...Array.from({ length: 130 }, (_, at) =>
      words(`XADD stream:many ${1_700_000_000_000 + at}-${at % 3} n ${at}`),
    ),
    ...[
      'XADD stream:groups 1-5 a 1 b 2',
      'XADD stream:groups 2-0 other names',
      'XADD stream:groups 3-0 a 3 b 4',
      `XADD stream:groups ${TOP}-${TOP} a 5 b 6`,
      'XGROUP CREATE stream:groups readers 0',
      'XGROUP CREATE stream:groups late 2-0',
      'XREADGROUP GROUP readers zoe COUNT 2 STREAMS stream:groups >',
      'XREADGROUP GROUP readers al COUNT 1 STREAMS stream:groups >',
      'XGROUP CREATECONSUMER stream:groups readers idle',
      'XADD stream:holes 1-1 a 1',
      'XADD stream:holes 1-2 a 2',
      'XADD stream:holes 1-3 a 3',
      'XDEL stream:holes 1-1 1-3',
      'XGROUP CREATE stream:empty readers $ MKSTREAM',
    ].map(words),
  ];
}

export const SAMPLE_COMMANDS: readonly Bytes[][] = [
  ...strings(),
  ...collections(),
  ...streams(),
  ...['SELECT 9', 'SET elsewhere 1', 'SELECT 0'].map(words),
];

const FIELD_EXPIRY = [
  'HSET hash:timed lasting 1 late text early 3',
  `HPEXPIREAT hash:timed ${YEAR_2100_MS} FIELDS 1 late`,
  'HPEXPIREAT hash:timed 4000000000001 FIELDS 1 early',
  `HSETEX hash:timed-table PXAT ${YEAR_2100_MS} FIELDS 2 late ${'v'.repeat(65)} also 2`,
  'HSETEX hash:timed-table PXAT 4000000000001 FIELDS 1 early 3',
  'HSET hash:timed-table lasting 1',
  `HSETEX hash:persisted-table PXAT ${YEAR_2100_MS} FIELDS 1 late 1`,
  'HPERSIST hash:persisted-table FIELDS 1 late',
];
const ARRAYS = [
  'ARSET array:small 0 x 1 1.5 abcdefghij',
  'ARINSERT array:inserted a b',
  'ARSET array:far 9007199254740994 x',
];
const LATER_COMMANDS: Record<EngineName, string[]> = {
  'redis-7.2': [],
  'redis-8.8': [...FIELD_EXPIRY, ...ARRAYS],
  'valkey-9.1': FIELD_EXPIRY,
};

export interface Sample {
  readonly commands: readonly Bytes[][];
  /** Each starts with its type. */
  readonly keys: readonly Bytes[];
  /** Those whose DUMP is always the same: it has no hash table's order, no tombstones and no clock. */
  readonly keysWithOneDump: readonly Bytes[];
}

export function sampleOf(engine: EngineName): Sample {
  const commands = [...LATER_COMMANDS[engine].map(words), ...SAMPLE_COMMANDS];
  const keys = [...new Set(commands.flatMap((args) => args.filter((arg) => /^[a-z]+:/.test(arg))))];
  const varying = /^(set|hash):.*table|timed|holes|groups/;
  return { commands, keys, keysWithOneDump: keys.filter((key) => !varying.test(key)) };
}

export const { keys: SAMPLE_KEYS, keysWithOneDump: KEYS_WITH_ONE_DUMP } = sampleOf('redis-7.2');

export type Ask = (args: Bytes[]) => PlainReply | Promise<PlainReply>;

const READ_ALL: Record<string, (key: Bytes) => Bytes[]> = {
  string: (key) => ['GET', key],
  list: (key) => ['LRANGE', key, '0', '-1'],
  set: (key) => ['SMEMBERS', key],
  hash: (key) => ['HGETALL', key],
  zset: (key) => ['ZRANGE', key, '0', '-1', 'WITHSCORES'],
  array: (key) => ['ARSCAN', key, '0', String(2n ** 64n - 2n)],
  stream: (key) => ['XINFO', 'STREAM', key, 'FULL', 'COUNT', '0'],
};

/** All that a server will say about the sample keys, in a form that two servers can be compared by. */
export async function describeSample(ask: Ask, keys = SAMPLE_KEYS): Promise<Record<Bytes, PlainReply>> {
  const description: Record<Bytes, PlainReply> = {};
  for (const key of keys) {
    const encoding = await ask(['OBJECT', 'ENCODING', key]);
    const content = await ask(READ_ALL[key.split(':')[0]](key));
    // Clients differ in how they give an integer past 2^53.
    if (key.startsWith('array')) for (const cell of content as PlainReply[][]) cell[0] = Number(cell[0]);
    if (encoding === 'hashtable') (content as Bytes[]).sort();
    description[key] = [encoding, await ask(['PEXPIRETIME', key]), content];
    if (key.includes('timed'))
      description[`${key} times`] = await ask(words(`HPEXPIRETIME ${key} FIELDS 3 early late lasting`));
    if (key.startsWith('array')) description[`${key} next`] = await ask(['ARNEXT', key]);
  }
  await ask(words('SELECT 9'));
  description.elsewhere = await ask(words('GET elsewhere'));
  await ask(words('SELECT 0'));
  return description;
}

/** For servers that built the data themselves, and so stamped its consumers by their own clocks. */
export function withoutClock(description: Record<Bytes, PlainReply>): Record<Bytes, PlainReply> {
  return {
    ...description,
    'stream:groups': JSON.stringify(description['stream:groups']).replace(/\b\d{13}\b/g, 'now'),
  };
}
