import { expect, test } from 'vitest';
import { commandDocs } from '../../../scripts/command-docs.ts';
import { DIRECTIVES } from '../config/directives.ts';
import { INERT_DIRECTIVES } from '../config/inert-directives.ts';

test('docs/commands.md is what `npm run docs -- commands` writes', async () => {
  await expect(commandDocs()).toMatchFileSnapshot('../../../docs/commands.md');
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
      .match(/[\w-]+/g),
  );
  // nodes.conf has a field of that name too.
  words.delete('tls-port');
  const readByComputedName = ['enable-debug-command', 'enable-module-command'];
  const unread = Object.keys(DIRECTIVES).filter(
    (name) => !words.has(name) && !readByComputedName.includes(name),
  );
  expect(unread.sort()).toEqual(Object.keys(INERT_DIRECTIVES).sort());
});
