import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test('no module imports the first module of a worker, which WebKit would run twice', () => {
  const scripts = readdirSync('dist/page/assets')
    .filter((name) => name.endsWith('.js'))
    .map((name) => readFileSync(`dist/page/assets/${name}`, 'utf8'));
  const firstModules = scripts.flatMap((script) =>
    [...script.matchAll(/new Worker\([^)]*?([\w-]+\.js)/g)].map(([, name]) => name),
  );
  expect(firstModules).not.toEqual([]);
  expect(firstModules.filter((name) => scripts.some((script) => script.includes(`from"./${name}"`)))).toEqual(
    [],
  );
});
