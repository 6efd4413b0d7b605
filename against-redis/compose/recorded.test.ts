import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fileSetOf } from './generator.ts';
import { followedOutput, SCRIPTS } from './scripts.ts';
import { importedSummary } from './summary.ts';

const [outputs, ...projects] = readFileSync(new URL('recorded.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(projects.map((_, seed) => seed))('project %i is merged as Docker Compose merged it', (seed) => {
  expect(importedSummary(fileSetOf(seed))).toEqual(projects[seed]);
});

test.each(SCRIPTS.map((each, index) => [...each, outputs[index]]))(
  '%s prints the same for %s',
  (dialect, script, output) => {
    expect(followedOutput(dialect, script)).toBe(output);
  },
);
