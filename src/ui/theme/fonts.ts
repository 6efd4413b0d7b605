import mono from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?subset';
import sans from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?subset';

/** By family. They are bundled, so that the page asks nobody else for anything and screenshots repeat. */
export const FONT_URLS = { 'Redscope Sans': sans, 'Redscope Mono': mono };

/** What the subsets keep. */
export const FONT_WEIGHTS = '400 800';

/** Resolves once the text font is in, since a canvas is not redrawn when a font arrives. The other loads on use. */
export async function addFonts(sourceOf: (url: string) => string | BufferSource): Promise<void> {
  const faces = Object.entries(FONT_URLS).map(
    ([family, url]) => new FontFace(family, sourceOf(url), { weight: FONT_WEIGHTS, display: 'swap' }),
  );
  for (const face of faces) document.fonts.add(face);
  await faces[0].load().catch(() => {});
}
