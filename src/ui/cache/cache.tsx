import { type ReactElement } from 'react';
import { Tabs } from '../common/tabs.tsx';
import { useHasDetails } from '../app/details-switch.tsx';
import { useText } from '../text/text.ts';
import { Charts } from './charts.tsx';
import { Commands } from './commands.tsx';
import { Comparison } from './comparison.tsx';
import { Lanes } from './lanes.tsx';
import { PANE_IDS, usePane } from './panes.ts';
import { CACHE_TEXT } from './text.ts';
import './cache.css';

const PANES = { flow: Lanes, charts: Charts, table: Comparison, commands: Commands };

export default function Cache(): ReactElement {
  const text = useText(CACHE_TEXT);
  const hasDetails = useHasDetails();
  const [pane, setPane] = usePane();
  const Pane = PANES[pane];
  return (
    <div className="cache">
      {hasDetails && (
        <header>
          <Tabs
            label={text.panes}
            tabs={PANE_IDS.map((id) => ({ id, label: text.pane[id] }))}
            selected={pane}
            onSelect={setPane}
          />
        </header>
      )}
      <div
        className="cache-pane"
        role={hasDetails ? 'tabpanel' : 'group'}
        aria-label={text.pane[pane]}
        tabIndex={0}
      >
        <Pane />
      </div>
    </div>
  );
}
