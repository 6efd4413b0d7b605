import { FONT_WEIGHTS, SANS } from '../theme/fonts.ts';
import { LATER_FONTS } from '../theme/later-fonts.ts';

/** The page's fonts as CSS that holds their bytes, since an SVG image may not fetch anything. */
export async function embeddedFonts(): Promise<string> {
  const rules = [SANS, ...LATER_FONTS].map(async ({ family, url, unicodeRange = 'U+0-10FFFF' }) => {
    const source = await dataUrlOf(await (await fetch(url)).blob());
    return `@font-face { font-family: '${family}'; font-weight: ${FONT_WEIGHTS}; unicode-range: ${unicodeRange}; src: url(${source}) }`;
  });
  return (await Promise.all(rules)).join('\n');
}

function dataUrlOf(blob: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result as string)));
}
