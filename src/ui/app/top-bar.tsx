import { lazy, type ReactElement, use, useEffect, useState } from 'react';
import { Icon } from '../common/icon.tsx';
import { useMediaQuery } from '../common/use-media-query.ts';
import { ClassroomTools } from '../lessons/classroom-tools.tsx';
import { useController, useLab } from '../state/hooks.ts';
import { PreferencesContext, usePreferences } from '../state/preferences.ts';
import { defineText, useText } from '../text/text.ts';
import { useKept } from '../storage/use-kept.ts';
import { Boundary } from './boundary.tsx';
import { PAGES } from './pages.ts';
import { usePlace } from './use-navigation.ts';

const ScenarioEditor = lazy(() => import('../editor/scenario-editor.tsx'));
const Presenter = lazy(() => import('../lessons/presenter.tsx'));
const WorkDialog = lazy(() => import('../storage/work-dialog.tsx'));
const ShareDialog = lazy(() => import('../share/share-dialog.tsx'));

const DIALOGS = { scenario: ScenarioEditor, share: ShareDialog, work: WorkDialog };

const TEXT = defineText({
  en: {
    labs: 'Labs',
    scenario: 'Scenario',
    share: 'Share',
    work: 'My work',
    workHint: 'Start this lab afresh, or go back to earlier work',
    theme: 'Switch between light and dark',
    otherLanguage: '中文',
  },
  zh: {
    labs: '实验',
    scenario: '场景',
    share: '分享',
    work: '我的存档',
    workHint: '从头开始本实验，或回到之前的存档',
    theme: '切换浅色与深色',
    otherLanguage: 'English',
  },
});

export function TopBar(): ReactElement {
  const { page, detail, address } = usePlace();
  const [cacheLab, setCacheLab] = useKept('cache.lastLab', '', 'page');
  useEffect(() => {
    if (page.id === 'cache') setCacheLab(detail);
  }, [page, detail, setCacheLab]);
  const text = useText(TEXT);
  const preferences = use(PreferencesContext);
  const { language, theme } = usePreferences((all) => all);
  const systemTheme = useMediaQuery('(prefers-color-scheme: dark)') ? 'dark' : 'light';
  const isOpening = useLab((state) => state.isOpening);
  const hasLab = useLab(({ frame }) => frame !== undefined) && page.scenario !== undefined && !isOpening;
  const { store } = useController();
  const isPresenting =
    useLab((state) => state.isPresenting && state.frame !== undefined) && page.scenario !== undefined;
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  // Back can change the address under an open dialog, which must not then act on the next lab.
  const [dialogsAddress, setDialogsAddress] = useState(address);
  if (address !== dialogsAddress) {
    setDialogsAddress(address);
    setDialog(undefined);
  }
  const Dialog = dialog && DIALOGS[dialog];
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
                href={
                  id === 'cache' && cacheLab ? `#/cache/${page.id === id ? detail : cacheLab}` : `#/${id}`
                }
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
        {isPresenting && (
          <Boundary onClose={() => store.setState({ isPresenting: false })}>
            <Presenter />
          </Boundary>
        )}
        {page.id !== 'lessons' && (
          <button className="button quiet" title={text.workHint} onClick={() => setDialog('work')}>
            {text.work}
          </button>
        )}
        {hasLab && (
          <button className="button" onClick={() => setDialog('scenario')}>
            {text.scenario}
          </button>
        )}
        {hasLab && (
          <button className="button" onClick={() => setDialog('share')}>
            {text.share}
          </button>
        )}
      </div>
      {Dialog && (
        <Boundary key={dialog} onClose={() => setDialog(undefined)}>
          <Dialog onClose={() => setDialog(undefined)} />
        </Boundary>
      )}
    </header>
  );
}
