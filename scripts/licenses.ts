import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { buildGuestScript } from './guest-script.ts';

const FILE_NAME = 'licenses.md';
/** Vite does not notice these: one has nameless inner packages, and the others are only in its worker. */
const UNNOTICED = ['zod', 'wasmoon-lua5.1', 'quickjs-wasi'];
/** The manual's page that credits Redis and Valkey, and has their notices. */
const CREDIT = 'docs/reference/licences.md';

/** Writes the licences of all that the page bundles beside it. */
export function licenses(): Plugin {
  return {
    name: 'redscope-licenses',
    config: () => ({ build: { license: { fileName: FILE_NAME } } }),
    async writeBundle({ dir = '' }) {
      const { inputs } = await buildGuestScript();
      const inGuest = inputs.flatMap((path) => /(?<=^node_modules\/)(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
      for (const name of new Set([...UNNOTICED, ...inGuest])) {
        const folder = `node_modules/${name}`;
        const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
        const texts = files.map((file) => readFileSync(join(folder, file), 'utf8'));
        appendFileSync(join(dir, FILE_NAME), `\n## ${name}\n\n${texts.join('\n')}`);
      }
      appendFileSync(join(dir, FILE_NAME), `\n${readFileSync(CREDIT, 'utf8')}`);
    },
  };
}
