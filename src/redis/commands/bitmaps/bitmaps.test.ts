import { expect, test } from 'vitest';
import { Random } from '../../../sim/random.ts';
import { freshRedis } from '../../testing/bench.ts';
import { replay } from '../../testing/dialogue.ts';

test('counting and finding agree with a row of digits over any range of bits', () => {
  const random = new Random('bits');
  const redis = freshRedis();
  const bytes = Array.from({ length: 24 }, () => random.pick([0, 0, 255, 255, random.below(256)]));
  const digits = bytes.map((byte) => byte.toString(2).padStart(8, '0')).join('');
  redis.run(['SET', 'k', String.fromCharCode(...bytes)]);
  for (let round = 0; round < 200; round++) {
    if (round === 100) redis.run('APPEND k ""');
    const [start, end] = [random.below(192), random.below(192)].sort((a, b) => a - b);
    const part = digits.slice(start, end + 1);
    const bit = String(round % 2);
    expect(redis.run(`BITCOUNT k ${start} ${end} BIT`)).toBe(part.replaceAll('0', '').length);
    expect(redis.run(`BITPOS k ${bit} ${start} ${end} BIT`)).toBe(
      part.includes(bit) ? start + part.indexOf(bit) : -1,
    );
  }
});

test('BITOP pads the shorter strings with zeros, and the padding stays zero', () => {
  const dialogue = [
    ['MSET a "\\xff\\x0f" b "\\x0f"', 'OK'],
    ['BITOP AND c a b', 2],
    ['BITOP NOT d b', 1],
    ['SETBIT d 15 1', 0],
    ['MGET c d', ['\x0f\0', '\xf0\x01']],
    ['BITOP OR c none', 0],
    ['EXISTS c', 0],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('a field wraps, saturates or fails, at any width and offset', () => {
  const dialogue = [
    ['BITFIELD k SET u4 3 15 INCRBY u4 3 2 GET u8 0', [0, 1, 2]],
    ['BITFIELD k OVERFLOW SAT INCRBY i8 #2 -300 OVERFLOW FAIL INCRBY i8 #2 -1', [-128, null]],
    ['BITFIELD k SET i64 29 9223372036854775807 INCRBY i64 29 1', [0, '-9223372036854775808']],
    ['BITFIELD_RO k SET u1 0 1', { error: 'ERR BITFIELD_RO only supports the GET subcommand' }],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('BITOP agrees with a loop over bytes at any lengths, into a key that is new, old or an operand', () => {
  const random = new Random('bitop');
  const redis = freshRedis();
  const operations = {
    AND: (a, b) => a & b,
    OR: (a, b) => a | b,
    XOR: (a, b) => a ^ b,
    NOT: (a) => ~a & 255,
  };
  for (let round = 0; round < 300; round++) {
    const name = random.pick(Object.keys(operations));
    const [a, b] = ['a', 'b'].map((key) => {
      const bytes = Array.from({ length: random.pick([1, 64, 65, 128, 203]) }, () => random.below(256));
      redis.run(['SET', key, String.fromCharCode(...bytes)]);
      return bytes;
    });
    const length = name === 'NOT' ? a.length : Math.max(a.length, b.length);
    const expected = Array.from({ length }, (_, at) => operations[name](a[at] ?? 0, b[at] ?? 0));
    const target = random.pick(['a', 'b', 'out', 'out']);
    redis.run(`BITOP ${name} ${target} a ${name === 'NOT' ? '' : 'b'}`);
    expect(redis.run(`GET ${target}`)).toBe(String.fromCharCode(...expected));
  }
});

test('a long string is counted right from and to any byte', () => {
  const redis = freshRedis();
  const bytes = Array.from({ length: 200 }, (_, index) => (index < 40 ? 255 : (index * 37) & 255));
  redis.run(['SET', 'k', String.fromCharCode(...bytes)]);
  const ranges = Array.from({ length: 90 }, (_, step) => [step % 9, 199 - step]);
  const ones = (part: number[]) =>
    part
      .map((byte) => byte.toString(2))
      .join('')
      .replaceAll('0', '').length;
  expect(ranges.map((range) => redis.run(`BITCOUNT k ${range.join(' ')}`))).toEqual(
    ranges.map(([first, last]) => ones(bytes.slice(first, last + 1))),
  );
});

test('a lone bit is found wherever it lies in a long string', () => {
  const redis = freshRedis();
  const offsets = Array.from({ length: 230 }, (_, step) => step * 7);
  const found = offsets.flatMap((offset) => {
    for (const request of [['SET', 'k', '\0'.repeat(203)], `SETBIT k ${offset} 1`, 'BITOP NOT not k'])
      redis.run(request);
    return [redis.run('BITPOS k 1'), redis.run('BITPOS not 0')];
  });
  expect(found).toEqual(offsets.flatMap((offset) => [offset, offset]));
});

test('BITOP ONE keeps the bits that just one key has, for any number of keys of any lengths', () => {
  const random = new Random('one');
  const redis = freshRedis('', 'redis-8.8');
  const sparseByte = () => random.below(256) & random.below(256);
  for (let round = 0; round < 100; round++) {
    const values = Array.from({ length: 1 + random.below(6) }, () =>
      Array.from({ length: random.pick([1, 40, 300, 300, 333]) }, sparseByte),
    );
    const keys = values.map((_, index) => `k${index}`);
    values.forEach((bytes, index) => redis.run(['SET', keys[index], String.fromCharCode(...bytes)]));
    const expected = Array.from({ length: Math.max(...values.map(({ length }) => length)) }, (_, at) =>
      [1, 2, 4, 8, 16, 32, 64, 128]
        .filter((bit) => values.filter((bytes) => bytes[at] & bit).length === 1)
        .reduce((sum, bit) => sum + bit, 0),
    );
    const destination = random.pick(['out', 'k0']);
    redis.run(['BITOP', 'ONE', destination, ...keys]);
    expect(redis.run(['GET', destination])).toBe(String.fromCharCode(...expected));
  }
});
