import { expect, test } from 'vitest';
import { commandDocs } from '../../../scripts/command-docs.ts';
import { PROFILES } from '../profiles/all.ts';

test('docs/reference/commands.md is what `npm run docs -- commands` writes', async () => {
  await expect(commandDocs()).toMatchFileSnapshot('../../../docs/reference/commands.md');
});

test('a directive is listed as having no effect exactly when the engine never reads it', () => {
  const sources = import.meta.glob(['../**/*.ts', '!../config/**', '!../**/*.test.ts'], {
    query: '?raw',
    import: 'default',
    eager: true,
  });
  const words = new Set(
    Object.values(sources)
      .join(' ')
      .replace(/retiredDirectives: \[.*?\]/g, '')
      .match(/[\w-]+/g),
  );
  // nodes.conf has a field of that name too.
  words.delete('tls-port');
  const readByComputedName = ['enable-debug-command', 'enable-module-command'];
  const marks = Object.values(PROFILES).flatMap(({ directives }) =>
    directives.names.map((name) => [name, directives.get(name).isInert ?? false]),
  );
  const wrong = marks.filter(
    ([name, isInert]) => isInert === (words.has(name) || readByComputedName.includes(name)),
  );
  expect(wrong).toEqual([]);
});
