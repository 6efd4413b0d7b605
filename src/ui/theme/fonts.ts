import sans from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?subset=plain';

/** Fonts are bundled, so that the page asks nobody else for anything and screenshots repeat. */
export interface Font {
  family: string;
  url: string;
  /** For a file that has only some of its family's characters. */
  unicodeRange?: string;
}

/** Wait for it to load before drawing, since a canvas is not redrawn when a font arrives. */
export const SANS: Font = { family: 'Redscope Sans', url: sans };

/** What the subsets keep. */
export const FONT_WEIGHTS = '400 800';

/** A font that is given by its URL loads on first use. */
export function addFont(
  { family, url, unicodeRange }: Font,
  sourceOf = (address: string): string | BufferSource => `url(${address})`,
): FontFace {
  const face = new FontFace(family, sourceOf(url), { weight: FONT_WEIGHTS, display: 'swap', unicodeRange });
  document.fonts.add(face);
  return face;
}
