import { expect, test } from 'vitest';
import { freshRedis } from '../../testing/bench.ts';
import { replay } from '../../testing/dialogue.ts';

test('elements are found, changed and removed by index and by value', () => {
  const dialogue = [
    ['RPUSH l a b c a b c', 6],
    ['LPOS l b RANK -1 COUNT 0', [4, 1]],
    ['LPOS l c MAXLEN 2', null],
    ['LINSERT l AFTER c x', 7],
    ['LREM l -1 a', 1],
    ['LSET l -1 z', 'OK'],
    ['LSET l 6 z', { error: 'ERR index out of range' }],
    ['LRANGE l -100 100', ['a', 'b', 'c', 'x', 'b', 'z']],
    ['LMOVE l l LEFT RIGHT', 'a'],
    ['LTRIM l 1 -2', 'OK'],
    ['RPOP l 9', ['z', 'b', 'x', 'c']],
    ['EXISTS l', 0],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});

test('a list is a quicklist past the limit, and a listpack again at half of it', () => {
  const dialogue = [
    ['RPUSH l 1 2 3 4', 4],
    ['OBJECT ENCODING l', 'listpack'],
    ['RPUSH l 5', 5],
    ['RPOP l 2', ['5', '4']],
    ['OBJECT ENCODING l', 'quicklist'],
    ['RPOP l', '3'],
    ['OBJECT ENCODING l', 'listpack'],
  ];
  expect(replay(freshRedis('list-max-listpack-size 4'), dialogue)).toEqual(dialogue);
});

test('odd numbers are taken as Redis 7.2.5 takes them', () => {
  const dialogue = [
    ['RPUSH l a b', 2],
    ['LSET l 4294967297 wrapped', 'OK'],
    ['LINDEX l 1', 'wrapped'],
    ['BLPOP l 1e400', { error: 'ERR timeout is out of range' }],
    ['BLPOP l -1', { error: 'ERR timeout is negative' }],
    ['BLPOP l soon', { error: 'ERR timeout is not a float or out of range' }],
  ];
  expect(replay(freshRedis(), dialogue)).toEqual(dialogue);
});
