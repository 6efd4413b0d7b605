import { lazy, type ReactElement, useEffect, useLayoutEffect } from 'react';
import { ConsentRequest } from '../code/consent-request.tsx';
import { Definitions } from '../glossary/definitions.tsx';
import { usePreferences } from '../state/preferences.ts';
import { useLab } from '../state/hooks.ts';
import { StorageNotices } from '../storage/storage-notices.tsx';
import { Boundary } from './boundary.tsx';
import { labAt } from './labs.ts';
import { Starting } from './starting.tsx';
import { useNavigationState, usePlace } from './use-navigation.ts';
import { TopBar } from './top-bar.tsx';
import './app.css';

const ChallengePage = lazy(() => import('../challenges/challenge-page.tsx'));

export function App(): ReactElement {
  const { page, address } = usePlace();
  const hasChallenge = useLab(({ frame }) => frame?.scenario.challenge !== undefined);
  const isChallenge = hasChallenge && page.scenario !== undefined && !page.showsWhileOpening;
  const Component = isChallenge ? ChallengePage : (page.Component ?? LabPage);
  const isOpening = useLab((state) => state.isOpening);
  const { language, theme } = usePreferences((all) => all);
  useEffect(() => void (document.documentElement.lang = language === 'zh' ? 'zh-Hans' : 'en'), [language]);
  const title = labAt(page.id)?.title[language];
  // These two come before a page's own effects, so that it can choose its own title and place.
  useLayoutEffect(() => void (document.title = title ? `${title} · Redscope` : 'Redscope'), [title]);
  // A link within the page does not scroll by itself, and the home page is long.
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [address]);
  return (
    <div className="redscope app" data-theme={theme}>
      <TopBar />
      <main>
        <StorageNotices />
        <Boundary key={address}>
          <Definitions>{isOpening && !page.showsWhileOpening ? <Starting /> : <Component />}</Definitions>
        </Boundary>
        <ConsentRequest />
      </main>
    </div>
  );
}

function LabPage(): ReactElement {
  const screens = useNavigationState((state) => state.screens);
  return screens ? <screens.Workbench /> : <Starting />;
}
