import type { Bytes } from '../../../sim/bytes.ts';
import { Random } from '../../../sim/random.ts';
import type { PlainReply } from '../../protocol/plain.ts';

// A dataset with every encoding, and each width of length and integer. The fixtures were made from it
// by real Redis: after a change here, make them again as docs/persistence.md says.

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

/** Each starts with its type. */
export const SAMPLE_KEYS = [
  ...new Set(SAMPLE_COMMANDS.flatMap((args) => args.filter((arg) => /^[a-z]+:/.test(arg)))),
];

/** Keys whose DUMP is the same in every Redis: it has no hash table's order, no tombstones and no clock. */
export const KEYS_WITH_ONE_DUMP = SAMPLE_KEYS.filter((key) => !/^(set|hash):.*table|holes|groups/.test(key));

export type Ask = (args: Bytes[]) => PlainReply | Promise<PlainReply>;

const READ_ALL: Record<string, (key: Bytes) => Bytes[]> = {
  string: (key) => ['GET', key],
  list: (key) => ['LRANGE', key, '0', '-1'],
  set: (key) => ['SMEMBERS', key],
  hash: (key) => ['HGETALL', key],
  zset: (key) => ['ZRANGE', key, '0', '-1', 'WITHSCORES'],
  stream: (key) => ['XINFO', 'STREAM', key, 'FULL', 'COUNT', '0'],
};

/** All that a server will say about the sample keys, in a form that two servers can be compared by. */
export async function describeSample(ask: Ask): Promise<Record<Bytes, PlainReply>> {
  const description: Record<Bytes, PlainReply> = {};
  for (const key of SAMPLE_KEYS) {
    const encoding = await ask(['OBJECT', 'ENCODING', key]);
    const content = await ask(READ_ALL[key.split(':')[0]](key));
    if (encoding === 'hashtable') (content as Bytes[]).sort();
    description[key] = [encoding, await ask(['PEXPIRETIME', key]), content];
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
