import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TestCluster } from '../testing.ts';
import { describeBusMessage } from './describe.ts';
import { Heartbeat } from './messages.ts';
import { Pages } from './pages.ts';

function write(pages, size, mark) {
  const page = pages.open(size);
  const start = page.length;
  pages.close(start + size);
  return { page, mark, size, words: page.words.subarray(start, page.length).fill(mark) };
}

test('a message stays whole until it is released, whatever else is written and released', () => {
  const steps = fc.array(fc.tuple(fc.constantFrom(0, 3, 1500, 4096, 5000), fc.nat(9)), { size: 'medium' });
  const property = fc.property(steps, (all) => {
    const pages = new Pages();
    const unread = [];
    all.forEach(([size, readAt], index) => {
      unread.push(write(pages, size, index + 1));
      for (const { page } of unread.splice(readAt, 1)) pages.release(page);
    });
    for (const { words, mark, size } of unread)
      expect(words.filter((word) => word === mark)).toHaveLength(size);
  });
  fc.assert(property, { seed: 1 });
});

test('a second burst needs no new page', () => {
  const pages = new Pages();
  const burst = () => {
    const used = Array.from({ length: 50 }, () => write(pages, 1000, 1).page);
    for (const page of used) pages.release(page);
    return used;
  };
  const first = new Set(burst());
  expect(burst().every((page) => first.has(page))).toBe(true);
});

test.each([
  ['two messages written at once', (pages) => [pages.open(1), pages.open(1)]],
  ['a message longer than it said', (pages) => pages.close(pages.open(4).length + 5)],
  [
    'a page released once too often',
    (pages) => [write(pages, 1, 1).page].flatMap((page) => [page, page]).map((page) => pages.release(page)),
  ],
])('it throws on %s', (_, misuse) => {
  expect(() => misuse(new Pages())).toThrow('Broken invariant');
});

test("a heartbeat's gossip can be read after its delivery only if an observer kept it in time", () => {
  const cluster = TestCluster.create({ replicas: 0 });
  const sent = [];
  cluster.simulation.network.sent.on(({ payload }) => {
    if (payload instanceof Heartbeat && sent.push([payload, describeBusMessage(payload)]) === 1)
      payload.keep();
  });
  cluster.advance(10_000);
  const [[kept, asSent], [recycled]] = sent;
  expect(describeBusMessage(kept)).toEqual(asSent);
  expect(() => describeBusMessage(recycled)).toThrow('Broken invariant');
  expect(() => recycled.keep()).toThrow('Broken invariant');
});
