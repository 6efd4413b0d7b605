import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test.each(['architecture', 'extending'])('every file and folder that %s.md names exists', (page) => {
  const paths = readFileSync(`docs/contributor/${page}.md`, 'utf8').match(/(?<=`)[\w-]+\/[\w./-]+(?=`)/g);
  expect(paths.length).toBeGreaterThan(page === 'architecture' ? 40 : 15);
  expect(paths.filter((path) => !existsSync(path) && !existsSync(`src/${path}`))).toEqual([]);
});
