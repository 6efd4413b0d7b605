import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import subsetFont from 'subset-font';
import type { Plugin } from 'vite';

const QUERY = '?subset=';
const range = (first: number, last: number): string =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, index) => first + index));
/** ASCII and the page's own punctuation. */
const PLAIN = `${range(0x20, 0x7e)}\u00a0·×…“”‘’–—−↓↑›‹€•`;
/** Anything beyond Latin-1 is drawn in a system font. */
const ACCENTS = range(0xa1, 0xff);
const SUBSETS: Record<string, string> = { plain: PLAIN, accents: ACCENTS };
const KEPT = {
  targetFormat: 'woff2',
  variationAxes: { wght: { min: 400, max: 800 } },
  // No ligatures: `->` in a key must not turn into an arrow.
  keepFeatures: ['kern', 'tnum'],
} as const;

/** `import url from 'font.woff2?subset=plain'` gives a font with only those characters, at under half the size. */
export function fontSubset(): Plugin {
  return {
    name: 'redscope-font-subset',
    enforce: 'pre',
    async load(id) {
      if (!id.includes(QUERY)) return undefined;
      const [path, subset] = id.split(QUERY);
      const source = await subsetFont(await readFile(path), SUBSETS[subset], KEPT);
      const { command, build } = this.environment.config;
      if (command === 'serve' || build.lib)
        return `export default 'data:font/woff2;base64,${source.toString('base64')}';`;
      return `export default import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'asset', name: basename(path), source })};`;
    },
  };
}
