import { useMediaQuery } from '../common/use-media-query.ts';

/** The theme that the page has unless the visitor has chosen one. */
export function useSystemTheme(): 'light' | 'dark' {
  return useMediaQuery('(prefers-color-scheme: dark)') ? 'dark' : 'light';
}
