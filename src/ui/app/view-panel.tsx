import { type ReactElement, Suspense } from 'react';
import { Tabs } from '../common/tabs.tsx';
import { Narration } from '../narration/narration.tsx';
import { useController, useFrame, useLab } from '../state/hooks.ts';
import { usePreferences } from '../state/preferences.ts';
import { defineText, useText } from '../text/text.ts';
import { VIEWS } from './views.ts';

const TEXT = defineText({ en: { views: 'Views' }, zh: { views: '视图' } });

export function ViewPanel(): ReactElement {
  const text = useText(TEXT);
  const language = usePreferences((preferences) => preferences.language);
  const { store } = useController();
  const mode = useFrame((frame) => frame.scenario.topology.mode);
  const wanted = useLab((state) => state.view);
  const views = VIEWS.filter(({ modes }) => modes?.includes(mode) ?? true);
  const { id, label, Component } = views.find((view) => view.id === wanted) ?? views[0];
  return (
    <section className="view-panel panel" aria-label={label[language]}>
      <header>
        <Tabs
          label={text.views}
          tabs={views.map((view) => ({ id: view.id, label: view.label[language] }))}
          selected={id}
          onSelect={(view) => store.setState({ view })}
        />
      </header>
      <div className="view">
        <Suspense>
          <Component />
        </Suspense>
      </div>
      <Narration />
    </section>
  );
}
