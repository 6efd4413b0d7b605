import { expect, test } from 'vitest';
import { Random } from '../../../sim/random.ts';
import { FAIL, HAS_SLOTS, MASTER } from './flags.ts';
import { NO_ADDRESS, NodeNumbers } from './record.ts';
import { NodeTable, Time } from './table.ts';

function tableWithOne() {
  const table = new NodeTable(new NodeNumbers(), new Random('table'), 1000);
  return { table, peer: table.add(table.newRecord(NO_ADDRESS), MASTER, 1000) };
}

test.each([
  ['marked', ({ peer }) => peer.mark(FAIL)],
  ['edited', ({ peer }) => peer.edit({ configEpoch: 9 })],
  ['pinged', ({ table, peer }) => table.setPingSent(peer, 2000)],
  ['timed', ({ table, peer }) => table.setTime(peer, Time.heard, 2000)],
  ['removed', ({ table, peer }) => table.remove(peer)],
])('the handle of a forgotten node cannot be %s, even once the node is met again', (_, misuse) => {
  const { table, peer } = tableWithOne();
  table.remove(peer);
  expect(() => misuse({ table, peer })).toThrow('Broken invariant');
  const again = table.add(peer.record, MASTER, 3000);
  expect(() => misuse({ table, peer })).toThrow('Broken invariant');
  expect([again.flags, again.configEpoch, table.timeOf(again, Time.heard)]).toEqual([MASTER, 0, 0]);
});

test.each([
  ['adding a node twice', ({ table, peer }) => table.add(peer.record, MASTER, 2000)],
  ['setting a flag that follows from the record', ({ peer }) => peer.mark(HAS_SLOTS)],
  ['asking for a member that it never had', ({ table }) => table.member(7)],
  ['dating the pong of a stranger', ({ table }) => table.setPongSecond(7, 1)],
  ['loading it twice', ({ table }) => table.load([], [], 2000)],
])('it throws on %s', (_, misuse) => {
  expect(() => misuse(tableWithOne())).toThrow('Broken invariant');
});

test('a snapshot stays as it was while the table is edited and grows', () => {
  const { table, peer } = tableWithOne();
  const snapshot = table.snapshot();
  peer.edit({ slots: [[0, 9]] });
  table.setPong(peer, 5250);
  for (let count = 0; count < 40; count++) table.add(table.newRecord(NO_ADDRESS), MASTER, 6000);
  const read = (view) => [view.members.length, view.recordAt(1).slots, view.flagsOf(1), view.pongMs(1)];
  expect(read(snapshot)).toEqual([1, [], MASTER, 0]);
  expect(read(table)).toEqual([41, [[0, 9]], MASTER | HAS_SLOTS, 5250]);
});
