import { type ReactElement } from 'react';
import { CACHE_LAB_IDS, cacheLabSource } from '../../lessons/caching.ts';
import { Tabs } from '../common/tabs.tsx';
import { useController, useFrame } from '../state/hooks.ts';
import { useKept } from '../storage/use-kept.ts';
import { useText } from '../text/text.ts';
import { Charts } from './charts.tsx';
import { Commands } from './commands.tsx';
import { Comparison } from './comparison.tsx';
import { Lanes } from './lanes.tsx';
import { CACHE_TEXT } from './text.ts';
import './cache.css';

const PANES = { flow: Lanes, charts: Charts, table: Comparison, commands: Commands };
type PaneId = keyof typeof PANES;

export default function Cache(): ReactElement {
  const text = useText(CACHE_TEXT);
  const isLesson = useFrame((frame) => frame.scenario.lesson !== undefined);
  const [pane, setPane] = useKept<PaneId>('cache.pane', 'flow');
  const Pane = PANES[pane];
  return (
    <div className="cache">
      <header>
        {!isLesson && <LabChoice />}
        <Tabs
          label={text.panes}
          tabs={(Object.keys(PANES) as PaneId[]).map((id) => ({ id, label: text.pane[id] }))}
          selected={pane}
          onSelect={setPane}
        />
      </header>
      <div className="cache-pane" role="tabpanel" aria-label={text.pane[pane]} tabIndex={0}>
        <Pane />
      </div>
    </div>
  );
}

function LabChoice(): ReactElement {
  const text = useText(CACHE_TEXT);
  const controller = useController();
  const title = useFrame((frame) => frame.scenario.title);
  return (
    <div className="cache-labs" role="group" aria-label={text.labs}>
      {CACHE_LAB_IDS.map((id) => (
        <button
          key={id}
          className="button"
          aria-pressed={title === CACHE_TEXT.en.lab[id]}
          onClick={() => controller.openPreset(`cache/${id}`, () => cacheLabSource(id))}
        >
          {text.lab[id]}
        </button>
      ))}
    </div>
  );
}
