// They have a module of their own because a widget holds its fonts in its scripts, and a ring needs neither.
import accents from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?subset=accents';
import mono from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?subset=latin';
import { type Font, SANS } from './fonts.ts';

export const LATER_FONTS: readonly Font[] = [
  { family: SANS.family, url: accents, unicodeRange: 'U+A1-B6, U+B8-D6, U+D8-FF' },
  { family: 'Redscope Mono', url: mono },
];
