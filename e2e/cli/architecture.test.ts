import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test('every file and folder that the architecture page names exists', () => {
  const paths = readFileSync('docs/contributor/architecture.md', 'utf8').match(
    /(?<=`)[\w-]+\/[\w./-]+(?=`)/g,
  );
  expect(paths.length).toBeGreaterThan(40);
  expect(paths.filter((path) => !existsSync(path) && !existsSync(`src/${path}`))).toEqual([]);
});
