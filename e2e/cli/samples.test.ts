import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createLab } from '../../src/lab/lab.ts';

// What each format version wrote. These files are never changed: later releases must still open them whole.
const samples = readdirSync('e2e/samples').flatMap((version) =>
  ['link.txt', 'run.yaml'].map((name) => [version, name]),
);

test.each(samples)('the %s sample %s opens whole', async (version, name) => {
  const read = (file) => readFileSync(`e2e/samples/${version}/${file}`, 'utf8');
  const lab = await createLab(read(name));
  expect(await lab.recording()).toEqual(JSON.parse(read('expected.json')));
});
