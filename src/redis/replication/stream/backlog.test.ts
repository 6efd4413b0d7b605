import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Backlog } from './backlog.ts';

const LIMIT_BYTES = 50_000;
const BLOCK_BYTES = 20_440;

test('it gives back the newest bytes, and holds its limit and at most two blocks more', () => {
  const sizes = fc.array(fc.oneof(fc.nat(200), fc.nat(70_000), fc.constant(BLOCK_BYTES)), { maxLength: 20 });
  fc.assert(
    fc.property(sizes, fc.nat(), (pieces, pick) => {
      const backlog = new Backlog();
      let all = '';
      for (const [index, size] of pieces.entries()) {
        const bytes = `<${index}>`.padEnd(size, 'abcdefg').slice(0, size);
        all += bytes;
        if (backlog.append(bytes, LIMIT_BYTES)) backlog.trim(LIMIT_BYTES);
      }
      const count = pick % (backlog.length + 1);
      expect(backlog.newest(count) === all.slice(all.length - count)).toBe(true);
      expect(backlog.length).toBeGreaterThanOrEqual(Math.min(all.length, LIMIT_BYTES));
      expect(backlog.length).toBeLessThanOrEqual(LIMIT_BYTES + 2 * BLOCK_BYTES);
      expect(backlog.memoryBytes).toBeGreaterThanOrEqual(backlog.length);
    }),
    { seed: 1, numRuns: 60 },
  );
});
