import { lazy, type ReactElement } from 'react';
import { Boundary } from '../app/boundary.tsx';
import { FaultNotice } from '../app/fault-notice.tsx';
import { VIEWS } from '../app/views.ts';
import type { WidgetProps } from '../app/widget.tsx';
import { Narration } from '../narration/narration.tsx';
import { PanelContext } from '../picture/part.tsx';
import { useLab } from '../state/hooks.ts';
import { usePreferences } from '../state/preferences.ts';
import { useNotice } from '../state/use-notice.ts';
import { useBeside } from '../what-if/use-beside.ts';
import { controlsOf } from './controls.ts';
import { heightsOf, heightStyle } from './figures.ts';
import { Picture } from './picture.tsx';
import { PlaybackBar } from './playback-bar.tsx';
import { Steady } from './steady.tsx';
import { Toolbar } from './toolbar.tsx';
import { WhyNoFailover } from '../diagnosis/lazy-why-no-failover.ts';

const LessonFigure = lazy(() => import('./lesson-figure.tsx'));
const ChallengeFigure = lazy(() => import('./challenge-figure.tsx'));

/** A widget that has a lab. It is mounted before the lab is ready, so that its code is fetched beside the engine's. */
export default function LabFigure({ settings, labUrl }: WidgetProps): ReactElement | null {
  const isReady = useLab(({ frame }) => frame !== undefined);
  const fault = useLab(({ frame }) => frame?.playback.fault);
  const isLesson = useLab(({ frame }) => frame?.scenario.lesson !== undefined);
  const isChallenge = useLab(({ frame }) => frame?.scenario.challenge !== undefined);
  const Body = isChallenge ? ChallengeFigure : isLesson ? LessonFigure : Figure;
  if (!isReady) return null;
  return (
    <>
      <Body settings={settings} labUrl={labUrl} />
      {fault && <FaultNotice fault={fault} labUrl={labUrl} />}
    </>
  );
}

function Figure({ settings, labUrl }: WidgetProps): ReactElement {
  const language = usePreferences((all) => all.language);
  const view = useLab((state) => state.view);
  const notice = useNotice();
  const current = VIEWS.find(({ id }) => id === view);
  const { Actions, Caption = Narration, Size } = current ?? {};
  const panel = view === settings.view ? settings.panel : undefined;
  const controls = controlsOf(settings.controls, current, panel);
  const beside = useBeside(current);
  const hasCaption = controls.includes('narration');
  return (
    <Steady
      className="widget-main"
      subject={JSON.stringify([view, panel, controls, language, beside !== undefined])}
    >
      <Toolbar controls={controls} Actions={Actions} />
      <div className="widget-stage" style={heightStyle(heightsOf(view, panel))}>
        <PanelContext value={panel}>
          <Picture controls={controls} caption={hasCaption && <Caption />} />
        </PanelContext>
      </div>
      {controls.includes('why') && (
        <Boundary>
          <WhyNoFailover />
        </Boundary>
      )}
      {hasCaption ? (
        <footer className="picture-footer" hidden={beside && !Size}>
          {!beside && <Caption />}
          {Size && !panel && <Size />}
        </footer>
      ) : (
        notice && (
          <p className="widget-notice" role="status">
            {notice}
          </p>
        )
      )}
      <PlaybackBar controls={controls} labUrl={labUrl} />
    </Steady>
  );
}
