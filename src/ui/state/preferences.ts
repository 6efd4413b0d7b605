import { createContext, use } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';

export type Language = 'en' | 'zh';

export interface Preferences {
  language: Language;
  /** Undefined follows the system. */
  theme: 'light' | 'dark' | undefined;
  /** Every lab opens with its details, as the visitor last left them open. */
  wantsDetails?: boolean;
}

export function languageOf(tag: string): Language {
  return tag.toLowerCase().startsWith('zh') ? 'zh' : 'en';
}

/** The page has one set, and each widget its own. */
export const PreferencesContext = createContext<StoreApi<Preferences>>(
  createStore<Preferences>(() => ({ language: 'en', theme: undefined })),
);

export function usePreferences<T>(select: (preferences: Preferences) => T): T {
  return useStore(use(PreferencesContext), select);
}
