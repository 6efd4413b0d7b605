import { expect, test } from 'vitest';
import { Double, MapReply, SetReply } from '../../redis/protocol/reply.ts';
import { formatRaw, formatReply } from './format-reply.ts';

test('nested replies are numbered and indented', () => {
  expect(formatReply([['a', [1, null]], []], 'X')).toBe(
    '1) 1) "a"\n   2) 1) (integer) 1\n      2) (nil)\n2) (empty array)',
  );
  expect(formatRaw([['a', 1], null, 'b'])).toBe('a\n1\n\nb');
});

test('RESP3 types have their own marks', () => {
  const reply = new MapReply(['a', new Double(1.5), 'b', new SetReply(['x', true])]);
  expect(formatReply(reply, 'X')).toBe('1# "a" => (double) 1.5\n2# "b" => \n   1~ "x"\n   2~ (true)');
});

test('huge replies are cut short, and say by how much', () => {
  const lines = formatReply(new Array(1_000_000).fill('key'), 'KEYS *').split('\n');
  expect(lines).toHaveLength(2001);
  expect(lines.at(-1)).toBe('… (998000 more of 1000000 not shown)');
  expect(formatReply('x'.repeat(10_000_000), 'GET big')).toMatch(
    /^"x{10000}" … \(9990000 more bytes not shown\)$/,
  );
  expect(formatReply(new Array(1000).fill('x'.repeat(9000)), 'MGET').length).toBeLessThan(120_000);
});
