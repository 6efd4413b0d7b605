import { expect, test } from 'vitest';
import { crc16, evenSlotRanges, hashTag, slotOf } from './slots.ts';

test('slots agree with Redis', () => {
  expect(crc16('123456789')).toBe(0x31c3);
  expect([slotOf('b'), slotOf('{b}1'), slotOf('foo')]).toEqual([3300, 3300, 12182]);
});

test.each([
  ['{user}.name', 'user'],
  ['a{}{b}', 'a{}{b}'],
  ['a{{b}}', '{b'],
  ['a{b', 'a{b'],
])('the tag of %s is %s', (key, tag) => {
  expect(hashTag(key)).toBe(tag);
});

test('slots are split as redis-cli splits them', () => {
  expect(evenSlotRanges(3).join(' ')).toBe('0,5460 5461,10922 10923,16383');
  expect(evenSlotRanges(5).join(' ')).toBe('0,3276 3277,6553 6554,9829 9830,13106 13107,16383');
});
