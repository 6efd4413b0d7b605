import { lazy, type ReactElement } from 'react';
import { ConsentRequest } from '../code/consent-request.tsx';
import { Definitions } from '../glossary/definitions.tsx';
import { useLab } from '../state/hooks.ts';
import { usePreferences } from '../state/preferences.ts';
import { useText } from '../text/text.ts';
import type { Settings } from '../widget/settings.ts';
import { WIDGET_TEXT } from '../widget/text.ts';
import { problemWith } from '../widget/views.ts';
import { Boundary } from './boundary.tsx';
import { Starting } from './starting.tsx';
import '../picture/picture.css';
import '../widget/views.css';
import './widget.css';

const LabFigure = lazy(() => import('../widget/lab-figure.tsx'));
const RingFigure = lazy(() => import('../widget/ring-figure.tsx'));

export interface WidgetProps {
  settings: Settings;
  /** Where the full lab is. */
  labUrl: string;
  /** Why its lab could not start. */
  refusal?: string;
}

/** One view with the chosen controls, for a page that is not ours. */
export function Widget({ settings, labUrl, refusal }: WidgetProps): ReactElement {
  const text = useText(WIDGET_TEXT);
  const { theme, language } = usePreferences((all) => all);
  const view = useLab((state) => state.view);
  const hasFrame = useLab(({ frame }) => frame !== undefined);
  const hasTask = useLab(({ frame }) => (frame?.scenario.lesson ?? frame?.scenario.challenge) !== undefined);
  const isRing = view === 'sharding' && !hasTask;
  const problem = refusal ?? problemWith(settings, text) ?? problemWith({ view }, text);
  const Figure = isRing ? RingFigure : LabFigure;
  return (
    <div className="redscope widget" data-theme={theme} lang={language}>
      {(problem || !(hasFrame || isRing)) && <Starting problem={problem} />}
      {!problem && (
        <Boundary>
          <Definitions labUrl={labUrl}>
            <Figure settings={settings} labUrl={labUrl} />
          </Definitions>
        </Boundary>
      )}
      <ConsentRequest isInWidget />
    </div>
  );
}
