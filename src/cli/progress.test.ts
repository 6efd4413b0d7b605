import { afterEach, expect, test, vi } from 'vitest';
import { Run } from '../lab/run.ts';
import { checkScenario } from '../lab/scenario/check.ts';
import { advanceWithProgress } from './progress.ts';

const { isTTY } = process.stderr;
afterEach(() => {
  process.stderr.isTTY = isTTY;
  vi.restoreAllMocks();
});

/** Plays a cluster on a machine so slow that each look at the clock finds a second gone. */
async function linesShown(isTerminal, masters) {
  const scenario = checkScenario({ version: 1, topology: { mode: 'cluster', masters } });
  const run = new Run(scenario);
  let realMs = 0;
  process.stderr.isTTY = isTerminal;
  vi.spyOn(performance, 'now').mockImplementation(() => (realMs += 1000));
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  await advanceWithProgress(run, 5e9);
  expect(run.nowNs).toBe(5e9);
  return write.mock.calls.map(([line]) => line.replace('\r\x1b[K', ''));
}

test('a terminal is told how far a large cluster has started and played, and then the line goes', async () => {
  const lines = await linesShown(true, 50);
  const percents = lines.flatMap((line) => /^Starting 100 nodes: (\d+)%$/.exec(line)?.[1] ?? []).map(Number);
  expect(percents).toEqual(percents.toSorted((a, b) => a - b));
  // Each line stands for the same number of events, so the one in the middle should say about half.
  expect(percents[percents.length >> 1]).toBeGreaterThan(35);
  expect(percents[percents.length >> 1]).toBeLessThan(80);
  expect(lines.slice(-2)).toEqual([expect.stringMatching(/^Played \d\.\d s of 5\.0 s$/), '']);
});

test('a pipe gets no progress', async () => {
  expect(await linesShown(false, 10)).toEqual([]);
});
