import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';

/** It lists every other page, and so gives the manual its groups and their order. */
export const INDEX = 'docs/README.md';

export interface FencedBlock {
  page: string;
  language: string;
  code: string;
  /** The text of the HTML comment just above the block, if there is one. */
  note: string;
}

/** A page is known by its file's name alone, so it keeps its address in Help when it moves to another folder. */
export const idOf = (path: string): string => posix.basename(path, '.md');

/** The path of every page but the index, from the project's root. */
export function pagePaths(root = '.'): string[] {
  return readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' })
    .map((path) => posix.join('docs', ...path.split(sep)))
    .filter((path) => path.endsWith('.md') && path !== INDEX)
    .sort();
}

export function blocksIn(page: string): FencedBlock[] {
  const found = readFileSync(page, 'utf8').matchAll(/^(?:<!-- (.*) -->\n\n?)?(`{3,})(\w*).*\n([^]*?)^\2$/gm);
  return [...found].map(([, note = '', , language, code]) => ({ page, language, code, note }));
}

/** The code of a page's blocks in one language, for a test that follows the page. */
export function examplesIn(pageId: string, language: string): string[] {
  const page = pagePaths().find((path) => idOf(path) === pageId);
  if (!page) throw new Error(`The manual has no page "${pageId}".`);
  return blocksIn(page).flatMap((block) => (block.language === language ? [block.code] : []));
}
