// They have a module of their own because a widget holds its fonts in its scripts, and a ring needs none of them.
import sansAccents from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?subset=accents';
import monoAccents from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?subset=accents';
import mono from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?subset=plain';
import { type Font, SANS } from './fonts.ts';

const MONO_FAMILY = 'Redscope Mono';
/** Latin-1 beyond ASCII, but for the signs that the plain subsets have. */
const ACCENTS = 'U+A1-B6, U+B8-D6, U+D8-FF';

export const LATER_FONTS: readonly Font[] = [
  { family: SANS.family, url: sansAccents, unicodeRange: ACCENTS },
  { family: MONO_FAMILY, url: mono },
  { family: MONO_FAMILY, url: monoAccents, unicodeRange: ACCENTS },
];
