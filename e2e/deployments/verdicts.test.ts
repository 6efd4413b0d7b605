import { describe, expect, test } from 'vitest';
import { failuresOf } from '../../src/lab/deployment/drill/testing.ts';
import { importAndDrill } from './drilling.ts';
import { UNDECIDABLE } from './pairs/addresses.ts';
import { PAIRS } from './pairs/pairs.ts';
import { REFUSED } from './pairs/passwords.ts';

test('no two pairs have the same sound deployment', () => {
  expect(new Set(PAIRS.map(({ sound }) => JSON.stringify(sound))).size).toBe(PAIRS.length);
});

describe.each(PAIRS)('$fault', ({ sound, broken, causes }) => {
  test('passes without the fault', async () => {
    const report = await importAndDrill(sound);
    expect([...failuresOf(report), ...report.unknowns.map(({ text }) => text.en)]).toEqual([]);
    expect(report.verdict).toBe('pass');
  });

  test(`fails with it, and gives ${causes.join(' and ')} first`, async () => {
    const report = await importAndDrill(broken);
    expect(report.verdict).toBe('fail');
    expect(report.causes.slice(0, causes.length).map(({ kind }) => kind)).toEqual(causes);
  });
});

test.each(UNDECIDABLE)('it is unknown, and no pass, when $fault', async ({ sound, broken }) => {
  expect((await importAndDrill(sound)).verdict).toBe('pass');
  const { verdict, unknowns } = await importAndDrill(broken);
  expect([verdict, unknowns[0]?.text.en]).toEqual([
    'unknown',
    expect.stringMatching(/announce-(bus-)?port [12]6380/),
  ]);
});

test(`the import gives Redis's own error when ${REFUSED.fault}`, async () => {
  expect((await importAndDrill(REFUSED.sound)).verdict).toBe('pass');
  await expect(importAndDrill(REFUSED.broken)).rejects.toThrow(/sentinel.conf:6 .*No such master/);
});
