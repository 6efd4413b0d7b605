import { expect, test } from 'vitest';
import { checkScenario } from './check.ts';

test.each([
  ['hosts', 2000, { zone: 'east' }, 'up to 2,000 hosts'],
  ['names', 1000, 'm1', 'up to 1,000 names'],
])('a topology has a limited number of %s', (field, most, value, message) => {
  const withCount = (length) => () => {
    const entries = Array.from({ length }, (_, index) => [`box${index}`, value]);
    checkScenario({ version: 1, topology: { mode: 'standalone', [field]: Object.fromEntries(entries) } });
  };
  expect(withCount(most)).not.toThrow();
  expect(withCount(most + 1)).toThrow(message);
});
