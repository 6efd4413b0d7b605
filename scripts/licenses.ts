import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const FILE_NAME = 'licenses.md';
/** Vite does not notice these: one has nameless inner packages, and the other is only an asset. */
const UNNOTICED = ['zod', 'wasmoon-lua5.1'];

/** Writes the licences of all that the page bundles beside it. */
export function licenses(): Plugin {
  return {
    name: 'redscope-licenses',
    config: () => ({ build: { license: { fileName: FILE_NAME } } }),
    writeBundle({ dir = '' }) {
      for (const name of UNNOTICED)
        appendFileSync(
          join(dir, FILE_NAME),
          `\n## ${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}`,
        );
    },
  };
}
