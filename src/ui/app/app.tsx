import { type ReactElement, Suspense, useEffect } from 'react';
import { usePreferences } from '../state/preferences.ts';
import type { Page } from './pages.ts';
import { TopBar } from './top-bar.tsx';
import './app.css';

export function App({ page }: { page: Page }): ReactElement {
  const { language, theme } = usePreferences((all) => all);
  useEffect(() => void (document.documentElement.lang = language === 'zh' ? 'zh-Hans' : 'en'), [language]);
  return (
    <div className="redscope app" data-theme={theme}>
      <TopBar page={page} />
      <main>
        <Suspense>
          <page.Component />
        </Suspense>
      </main>
    </div>
  );
}
