import type { ReactElement } from 'react';
import type { WidgetProps } from '../app/widget.tsx';
import { PanelContext } from '../picture/part.tsx';
import Sharding from '../sharding/sharding.tsx';
import { usePreferences } from '../state/preferences.ts';
import { figureOf, heightsOf, heightStyle } from './figures.ts';
import { Steady } from './steady.tsx';

const VIEW = 'sharding';

/** The ring has no run to control, and brings its own buttons and caption. */
export default function RingFigure({ settings }: WidgetProps): ReactElement {
  const language = usePreferences((all) => all.language);
  const panel = settings.view === VIEW ? settings.panel : undefined;
  return (
    <Steady className="widget-main" subject={JSON.stringify([panel, language])}>
      <div className="widget-stage" style={heightStyle(heightsOf(VIEW, panel))}>
        <div className="view" data-view={VIEW} data-panel={panel} data-flows={figureOf(VIEW).flows}>
          <PanelContext value={panel}>
            <Sharding key={panel} />
          </PanelContext>
        </div>
      </div>
    </Steady>
  );
}
