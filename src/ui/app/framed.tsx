import { type ReactElement, useMemo } from 'react';
import { createStore } from 'zustand';
import { languageOf, type Preferences, PreferencesContext } from '../state/preferences.ts';
import { DEFAULT_CONTROLS, Widget } from './widget.tsx';

/** The page as an iframe shows it: the widget, with its attributes in the query. */
export default function Framed({ query }: { query: URLSearchParams }): ReactElement {
  const preferences = useMemo(() => {
    const theme = (['light', 'dark'] as const).find((name) => name === query.get('theme'));
    return createStore<Preferences>(() => ({
      theme,
      language: languageOf(query.get('lang') ?? navigator.language),
    }));
  }, [query]);
  return (
    <PreferencesContext value={preferences}>
      <main style={{ height: '100dvh' }}>
        <Widget
          controls={query.get('controls') ?? DEFAULT_CONTROLS}
          labUrl={new URL('./', location.href).href}
        />
      </main>
    </PreferencesContext>
  );
}
