import type { ReactElement } from 'react';
import { Tabs } from '../common/tabs.tsx';
import { Narration } from '../narration/narration.tsx';
import { useController, useFrame, useLab } from '../state/hooks.ts';
import { usePreferences } from '../state/preferences.ts';
import { defineText, useText } from '../text/text.ts';
import { Boundary } from './boundary.tsx';
import { type View, VIEWS } from './views.ts';

const TEXT = defineText({ en: { views: 'Views' }, zh: { views: '视图' } });

function useViews(): { views: View[]; current: View } {
  const scenario = useFrame((frame) => frame.scenario);
  const wanted = useLab((state) => state.view);
  const views = VIEWS.filter(
    ({ modes, isFor }) => (modes?.includes(scenario.topology.mode) ?? true) && (isFor?.(scenario) ?? true),
  );
  return { views, current: views.find((view) => view.id === wanted) ?? views[0] };
}

export function ViewTabs(): ReactElement {
  const text = useText(TEXT);
  const language = usePreferences((preferences) => preferences.language);
  const { store } = useController();
  const { views, current } = useViews();
  const tabs = views.map(({ id, label }) => ({ id, label: label[language] }));
  return (
    <Tabs
      label={text.views}
      tabs={tabs}
      selected={current.id}
      onSelect={(view) => store.setState({ view })}
    />
  );
}

export function ViewPanel(): ReactElement {
  const { id, label, Component } = useViews().current;
  return (
    <section className="view-panel panel" aria-label={useText(label)}>
      <header>
        <ViewTabs />
      </header>
      <div className="view">
        <Boundary key={id}>
          <Component />
        </Boundary>
      </div>
      <Boundary>
        <Narration />
      </Boundary>
    </section>
  );
}
