import { type Language, usePreferences } from '../state/preferences.ts';

export type Translated<T> = Record<Language, T>;

/** Words live beside the view that shows them. A string missing from either language fails the type check. */
export function defineText<T>(text: { en: T; zh: NoInfer<T> }): Translated<T> {
  return text;
}

export function useText<T>(text: Translated<T>): T {
  return text[usePreferences((preferences) => preferences.language)];
}
