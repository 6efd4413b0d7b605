import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Pages } from './pages.ts';

function write(pages, size, mark) {
  const page = pages.open(size);
  const start = page.length;
  page.length += size;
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
