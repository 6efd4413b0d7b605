import { afterEach, expect, test, vi } from 'vitest';
import { MemoryRecords } from './records.ts';
import { changeBetween } from './run-log.ts';
import { KEPT_DAYS, SavedLab } from './saved-lab.ts';

const scenario = { version: 1, topology: { mode: 'replication' } };
const keptOf = (id, steps) => ({ id, scenario, recording: { ...scenario, steps } });
const later = (days) => vi.setSystemTime(Date.now() + days * 86_400_000);

function save(lab, changeId, before, after) {
  const parent = before && lab.version.run.changeId;
  const head = { runId: after.id, changeId, preset: {}, actionCount: 1, pendingEdits: [] };
  lab.setRun(head, { parent, ...changeBetween(before, after) });
}

afterEach(() => vi.useRealTimers());

test('two tabs go on from one run, each in its own way, and store its first steps once', async () => {
  const records = new MemoryRecords();
  const [a, b, c] = ['m1', 'r1', 'r2'].map((kill, at) => ({ at, kill }));
  const first = await SavedLab.open(records, 'here', ['first']);
  save(first, 'a', undefined, keptOf('run', [a]));
  const second = await SavedLab.open(records, 'here', ['second']);
  save(second, 'c', keptOf('run', [a]), keptOf('run', [a, c]));
  save(first, 'b', keptOf('run', [a]), keptOf('run', [a, b]));
  for (const [tab, steps] of [
    ['first', [a, b]],
    ['second', [a, c]],
  ]) {
    const lab = await SavedLab.open(records, 'here', [tab]);
    expect(await lab.readRun(lab.version.run)).toEqual(keptOf('run', steps));
  }
  expect(JSON.stringify(await records.read('')).match(/"m1"/g)).toHaveLength(1);
});

test('old copies and their runs are deleted, but the latest work and other addresses never are', async () => {
  const records = new MemoryRecords();
  (await SavedLab.open(records, 'elsewhere', ['old'])).setValue('draft', 'untouched');
  save(await SavedLab.open(records, 'here', ['old']), 'a', undefined, keptOf('oldRun', []));
  later(1);
  const newer = await SavedLab.open(records, 'here', ['newer']);
  newer.replaceWith();
  save(newer, 'b', undefined, keptOf('newRun', []));

  later(KEPT_DAYS - 2);
  expect(await (await SavedLab.open(records, 'here', ['soon'])).otherVersions()).toHaveLength(1);
  later(400);
  const lab = await SavedLab.open(records, 'here', ['much later']);
  expect(await lab.otherVersions()).toEqual([]);
  expect(await lab.readRun(lab.version.run)).toEqual(keptOf('newRun', []));
  expect((await records.keys('')).join()).not.toContain('oldRun');
  expect((await SavedLab.open(records, 'elsewhere', ['new'])).version.values).toEqual({ draft: 'untouched' });
});

test('a tab that only looked does not hide the work of one that acted', async () => {
  const records = new MemoryRecords();
  const [worker, looker] = [
    await SavedLab.open(records, 'here', ['a']),
    await SavedLab.open(records, 'here', ['b']),
  ];
  worker.setValue('draft', 'mine');
  later(1);
  looker.setRun({ runId: 'r', changeId: 'c', actionCount: 0, pendingEdits: [] }, { parent: undefined });
  expect((await SavedLab.open(records, 'here', ['c'])).version.values).toEqual({ draft: 'mine' });
});

test('a run with a change missing is not taken for a shorter one', async () => {
  const records = new MemoryRecords();
  const lab = await SavedLab.open(records, 'here', ['tab']);
  const runs = [[], [{ at: 0, kill: 'm1' }], [{ at: 0, kill: 'r1' }]].map((steps) => keptOf('run', steps));
  runs.forEach((run, index) => save(lab, `change${index}`, runs[index - 1], run));
  records.write([[(await records.keys('run/')).find((key) => key.endsWith('change1')), undefined]]);
  expect(await lab.readRun(lab.version.run)).toBeUndefined();
});
