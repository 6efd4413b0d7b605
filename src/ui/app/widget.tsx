import { type ComponentType, lazy, type ReactElement } from 'react';
import { ActionBar } from '../actions/action-bar.tsx';
import { AllowanceContext, allowanceOf } from '../build/allowance.ts';
import { Console } from '../console/console.tsx';
import { WhyNoFailover } from '../diagnosis/why-no-failover.tsx';
import { Narration } from '../narration/narration.tsx';
import { useController, useLab } from '../state/hooks.ts';
import { usePreferences } from '../state/preferences.ts';
import { useNotice } from '../state/use-notice.ts';
import { defineText, useText } from '../text/text.ts';
import { Controls } from '../timeline/controls.tsx';
import { Timeline } from '../timeline/timeline.tsx';
import { SideBySide } from '../what-if/lazy-side-by-side.ts';
import { useBeside } from '../what-if/use-beside.ts';
import { WhatIfButton } from '../what-if/what-if-button.tsx';
import { Boundary } from './boundary.tsx';
import { FaultNotice } from './fault-notice.tsx';
import { Starting } from './starting.tsx';
import { ViewTabs } from './view-panel.tsx';
import { VIEWS } from './views.ts';
import '../picture/picture.css';
import './widget.css';

const TEXT = defineText({
  en: {
    openLab: 'Open in the full lab',
    noView: (view: string, known: string) => `There is no view “${view}”. The views are ${known}.`,
  },
  zh: {
    openLab: '在完整实验室中打开',
    noView: (view, known) => `没有“${view}”这个视图。可用的视图有 ${known}。`,
  },
});

const COMPONENTS: Record<string, ComponentType> = {
  ...Object.fromEntries(VIEWS.map(({ id, Component }) => [id, Component])),
  sharding: lazy(() => import('../sharding/sharding.tsx')),
  console: Console,
};

const LessonCard = lazy(() => import('../lessons/lesson-card.tsx'));

const FAULT_CONTROLS = ['kill', 'pause', 'cut', 'hotkey', 'more'];
export const DEFAULT_CONTROLS = 'kill pause cut hotkey playback narration open';

export interface WidgetProps {
  /** Separated by spaces: any of the faults, `playback`, `timeline`, `narration`, `why`, `tabs`, `build`, `whatif` and `open`. */
  controls: string;
  /** Where the full lab is. */
  labUrl: string;
}

/** One view with the chosen controls, for a page that is not ours. */
export function Widget({ controls, labUrl }: WidgetProps): ReactElement {
  const text = useText(TEXT);
  const controller = useController();
  const { theme, language } = usePreferences((all) => all);
  const view = useLab((state) => state.view);
  const notice = useNotice();
  const fault = useLab(({ frame }) => frame?.playback.fault);
  const isReady = useLab(({ frame }) => frame !== undefined) || view === 'sharding';
  const isLesson = useLab(({ frame }) => frame?.scenario.lesson !== undefined);
  const isTyping = useLab(({ pane }) => isLesson && pane === 'console');
  const wanted = view === 'sharding' ? [] : controls.split(/[\s,]+/);
  const faults = FAULT_CONTROLS.filter((name) => wanted.includes(name));
  const Component = Object.hasOwn(COMPONENTS, view) ? COMPONENTS[view] : undefined;
  const current = VIEWS.find(({ id }) => id === view);
  const { Actions, Caption = Narration, Size, comparesVariants } = current ?? {};
  const beside = useBeside(current);
  const hasCaption = wanted.includes('narration') && !isLesson;
  const hasWhatIf = wanted.includes('whatif') && current !== undefined;
  const picture = Component && (
    <AllowanceContext value={allowanceOf(wanted)}>
      {beside ? (
        <SideBySide
          variant={beside}
          comparesVariants={comparesVariants}
          caption={hasCaption && <Caption />}
          canClose={hasWhatIf}
        >
          <Component />
        </SideBySide>
      ) : (
        <Component />
      )}
    </AllowanceContext>
  );
  const openLab = async (): Promise<void> => {
    window.open(labUrl + (await controller.session.link(controller.shown())), '_blank', 'noopener');
  };
  return (
    <div className="redscope widget" data-theme={theme} lang={language}>
      {!(isReady && Component) ? (
        <Starting problem={Component ? undefined : text.noView(view, Object.keys(COMPONENTS).join(', '))} />
      ) : (
        <Boundary>
          {(Actions ||
            faults.length > 0 ||
            hasWhatIf ||
            wanted.includes('tabs') ||
            wanted.includes('open')) && (
            <header>
              {wanted.includes('tabs') && <ViewTabs />}
              {Actions && (
                <div className="picture-actions">
                  <Actions />
                </div>
              )}
              {faults.length > 0 && <ActionBar only={faults} isSecondary={Actions !== undefined} />}
              {hasWhatIf && <WhatIfButton beside={beside} />}
              {wanted.includes('open') && (
                <button className="button quiet" onClick={() => controller.attempt(openLab())}>
                  {text.openLab} ↗
                </button>
              )}
            </header>
          )}
          <div className="view" data-view={view}>
            <Boundary resetKey={view}>
              {isTyping && view !== 'sharding' ? (
                <>
                  <div className="view">{picture}</div>
                  <div className="lesson-console">
                    <Console />
                  </div>
                </>
              ) : (
                picture
              )}
            </Boundary>
          </div>
          <Boundary>{isLesson && <LessonCard />}</Boundary>
          {wanted.includes('why') && (
            <Boundary>
              <WhyNoFailover />
            </Boundary>
          )}
          {hasCaption ? (
            <footer className="picture-footer" hidden={beside && !Size}>
              {!beside && <Caption />}
              {Size && <Size />}
            </footer>
          ) : (
            notice && (
              <p className="widget-notice" role="status">
                {notice}
              </p>
            )
          )}
          {fault && <FaultNotice fault={fault} labUrl={labUrl} />}
          {wanted.includes('timeline') ? <Timeline /> : wanted.includes('playback') && <Controls />}
        </Boundary>
      )}
    </div>
  );
}
