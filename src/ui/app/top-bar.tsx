import { lazy, type ReactElement, Suspense, use, useState } from 'react';
import { Icon } from '../common/icon.tsx';
import { useMediaQuery } from '../common/use-media-query.ts';
import { ScenarioEditor } from '../editor/scenario-editor.tsx';
import { ClassroomTools } from '../lessons/classroom-tools.tsx';
import { useLab } from '../state/hooks.ts';
import { PreferencesContext, usePreferences } from '../state/preferences.ts';
import { defineText, useText } from '../text/text.ts';
import { type Page, PAGES } from './pages.ts';

const ShareDialog = lazy(() => import('../share/share-dialog.tsx'));

const TEXT = defineText({
  en: {
    labs: 'Labs',
    scenario: 'Scenario',
    share: 'Share',
    theme: 'Switch between light and dark',
    otherLanguage: '中文',
  },
  zh: { labs: '实验', scenario: '场景', share: '分享', theme: '切换浅色与深色', otherLanguage: 'English' },
});

export function TopBar({ page }: { page: Page }): ReactElement {
  const text = useText(TEXT);
  const preferences = use(PreferencesContext);
  const { language, theme } = usePreferences((all) => all);
  const systemTheme = useMediaQuery('(prefers-color-scheme: dark)') ? 'dark' : 'light';
  const hasLab = useLab(({ frame }) => frame !== undefined) && page.scenario !== undefined;
  const [isEditing, setEditing] = useState(false);
  const [isSharing, setSharing] = useState(false);
  const otherLanguage = language === 'en' ? 'zh' : 'en';
  return (
    <header className="top-bar">
      <h1>
        <img src="icon.svg" width="22" height="22" alt="" />
        Redscope
      </h1>
      <nav className="tabs" aria-label={text.labs}>
        {PAGES.map(
          ({ id, label }) =>
            label && (
              <a
                key={id}
                href={`#/${id}`}
                aria-current={id === (page.id === 'lesson' ? 'lessons' : page.id) ? 'page' : undefined}
              >
                {label[language]}
              </a>
            ),
        )}
      </nav>
      <div className="top-bar-tools">
        <button
          className="button quiet"
          lang={otherLanguage}
          onClick={() => preferences.setState({ language: otherLanguage })}
        >
          {text.otherLanguage}
        </button>
        <button
          className="button quiet icon-only"
          aria-label={text.theme}
          onClick={() =>
            preferences.setState({ theme: theme ? undefined : systemTheme === 'dark' ? 'light' : 'dark' })
          }
        >
          <Icon name="theme" />
        </button>
        {hasLab && <ClassroomTools />}
        {hasLab && (
          <button className="button" onClick={() => setEditing(true)}>
            {text.scenario}
          </button>
        )}
        {hasLab && (
          <button className="button" onClick={() => setSharing(true)}>
            {text.share}
          </button>
        )}
      </div>
      <Suspense>{isSharing && <ShareDialog onClose={() => setSharing(false)} />}</Suspense>
      {isEditing && <ScenarioEditor onClose={() => setEditing(false)} />}
    </header>
  );
}
