import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import subsetFont from 'subset-font';
import type { Plugin } from 'vite';

const QUERY = '?subset';
const range = (first: number, last: number): string =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, index) => first + index));
/** Latin-1 and the page's punctuation. Anything else is drawn in a system font. */
const CHARACTERS = `${range(0x20, 0x7e)}${range(0xa0, 0xff)}…“”‘’–—−↓↑›‹€•`;
const KEPT = {
  targetFormat: 'woff2',
  variationAxes: { wght: { min: 400, max: 800 } },
  // No ligatures: `->` in a key must not turn into an arrow.
  keepFeatures: ['kern', 'tnum'],
} as const;

/** `import url from 'font.woff2?subset'` gives a font with only what the page uses, at under half the size. */
export function fontSubset(): Plugin {
  return {
    name: 'redscope-font-subset',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(QUERY)) return undefined;
      const path = id.slice(0, -QUERY.length);
      const source = await subsetFont(await readFile(path), CHARACTERS, KEPT);
      const { command, build } = this.environment.config;
      if (command === 'serve' || build.lib)
        return `export default 'data:font/woff2;base64,${source.toString('base64')}';`;
      return `export default import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'asset', name: basename(path), source })};`;
    },
  };
}
