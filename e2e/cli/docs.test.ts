import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { runToEnd } from '../../src/lab/report.ts';
import { readScenario } from '../../src/lab/scenario/read.ts';

const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const blocksOf = (language: string, opening: string) =>
  pages.flatMap((page) =>
    [
      ...readFileSync(page, 'utf8').matchAll(
        new RegExp(`^\`\`\`${language}\\n(${opening}[^]*?)^\`\`\``, 'gm'),
      ),
    ].map(([, code]) => [page, code]),
  );

test.each(blocksOf('yaml', 'version:'))(
  'a scenario in %s runs and meets its expectations',
  async (_, code) => {
    expect((await runToEnd(await readScenario(code))).failures).toEqual([]);
  },
);

test.each(blocksOf('js', 'import'))('a program in %s runs against the built package', (_, code) => {
  const { status, stderr } = spawnSync(process.execPath, ['--input-type=module', '--eval', code], {
    encoding: 'utf8',
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

test('every link between pages leads somewhere', () => {
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]+)/g)]
      .map(([, target]) => join(dirname(page), target))
      .filter((path) => !existsSync(path)),
  );
  expect(broken).toEqual([]);
});
