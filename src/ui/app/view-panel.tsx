import type { ReactElement } from 'react';
import { WHAT_IF } from '../../shared/variants.ts';
import { ActionBar } from '../actions/action-bar.tsx';
import { deployedModeOf } from '../build/deployment.ts';
import { Tabs } from '../common/tabs.tsx';
import { Narration } from '../narration/narration.tsx';
import { PanelContext } from '../picture/part.tsx';
import { PicturePanel } from '../picture/picture-panel.tsx';
import { Stage } from '../stage/stage.tsx';
import { useController, useFrame, useLab } from '../state/hooks.ts';
import { usePreferences } from '../state/preferences.ts';
import { defineText, useText } from '../text/text.ts';
import { SideBySide } from '../what-if/lazy-side-by-side.ts';
import { useBeside } from '../what-if/use-beside.ts';
import { Boundary } from './boundary.tsx';
import { labAt } from './labs.ts';
import { openingOf } from './opening.ts';
import type { View } from './view.ts';
import { usePlace } from './use-navigation.ts';
import { VIEWS } from './views.ts';

const TEXT = defineText({ en: { views: 'Views' }, zh: { views: '视图' } });

/** The views that have something to show of this scenario, and the one that is open. */
export function useViews(): { views: View[]; current: View } {
  const scenario = useFrame((frame) => frame.scenario);
  const mode = useFrame(deployedModeOf);
  const wanted = useLab((state) => state.view);
  const views = VIEWS.filter(
    ({ modes, isFor }) => (modes?.includes(mode) ?? true) && (isFor?.(scenario) ?? true),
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

/** The open view. With the details open it has the other views' tabs, and its actions stand with the faults. */
export function ViewPanel({ hasDetails }: { hasDetails: boolean }): ReactElement {
  const { current } = useViews();
  const { id, label, Component = Stage, Actions, Caption = Narration, Size, comparesVariants } = current;
  const beside = useBeside(current);
  const place = usePlace();
  const isLesson = useFrame(({ scenario }) => scenario.lesson !== undefined);
  // A page with several labs may open each on a picture of its own, which then gives the title.
  const isLabsPicture = id === openingOf({ ...place, detail: '' }).view;
  const labTitle = isLabsPicture && !hasDetails && !isLesson ? labAt(place.page.id)?.title : undefined;
  const panel = useLab((state) => (isLesson && !hasDetails && id === 'votes' ? state.panel : undefined));
  const showsActions = useLab((state) => !isLesson || state.showsActions);
  // A lesson's own caption is the only one, unless the details are open.
  const caption = isLesson ? hasDetails && <Narration /> : <Caption />;
  const size = Size && !isLesson && <Size />;
  const actions = !hasDetails && showsActions && (Actions ? <Actions /> : <ActionBar isBrief />);
  // Each of two runs has its caption beneath it, so there is no footer for the size to stand in.
  const sizeAbove = beside && size;
  return (
    <PicturePanel
      label={useText(labTitle ?? label)}
      heading={hasDetails ? <ViewTabs /> : undefined}
      actions={
        (actions || sizeAbove) && (
          <>
            {sizeAbove}
            {actions}
          </>
        )
      }
      caption={!beside && caption}
      size={!beside && size}
    >
      <Boundary key={id}>
        <PanelContext value={panel}>
          {beside ? (
            <SideBySide
              variant={beside}
              comparesVariants={comparesVariants}
              caption={caption}
              canClose={!isLesson || beside.name === WHAT_IF}
            >
              <Component />
            </SideBySide>
          ) : (
            <Component />
          )}
        </PanelContext>
      </Boundary>
    </PicturePanel>
  );
}

/** For the details: what the open view offers to do, above the faults that any lab offers. */
export function ActionsColumn(): ReactElement {
  const { id, Actions } = useViews().current;
  return (
    <div className="actions-column">
      {Actions && (
        <div className="picture-actions">
          <Boundary key={id}>
            <Actions />
          </Boundary>
        </div>
      )}
      <ActionBar isSecondary={Actions !== undefined} />
    </div>
  );
}
