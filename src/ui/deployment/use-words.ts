import type { Words } from '../../lab/deployment/words.ts';
import { usePreferences } from '../state/preferences.ts';

/** For the sentences that the import and the drill write themselves. */
export function useWords(): (words: Words) => string {
  const language = usePreferences((preferences) => preferences.language);
  return (words) => words[language];
}
