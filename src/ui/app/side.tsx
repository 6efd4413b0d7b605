import { lazy, type ReactElement, useState } from 'react';
import { Icon } from '../common/icon.tsx';
import { Tabs } from '../common/tabs.tsx';
import { MemberDetails } from '../details/member-details.tsx';
import { Log } from '../log/log.tsx';
import { useController, useLab } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import { Boundary } from './boundary.tsx';
import { WhyNoFailover } from '../diagnosis/lazy-why-no-failover.ts';

const TEXT = defineText({
  en: { panes: 'Panes', log: 'Log', console: 'Console', expand: 'Use the whole column' },
  zh: { panes: '面板', log: '日志', console: '控制台', expand: '占满整栏' },
});

const Inspector = lazy(() => import('../messages/inspector.tsx'));
const Console = lazy(async () => ({ default: (await import('../console/console.tsx')).Console }));
const PANES = { log: Log, console: Console };

interface SideProps {
  startsExpanded: boolean;
  isConsoleOnly: boolean;
}

/** The log or the console alone, beneath a lesson's picture. */
export function BarePane(): ReactElement {
  const text = useText(TEXT);
  const pane = useLab((state) => state.pane);
  const isBrief = useLab((state) => state.showsPane === 'lastLines');
  const Pane = PANES[pane];
  return (
    <section className="bare-pane panel" aria-label={text[pane]} data-brief={isBrief}>
      <Boundary key={pane}>
        <Pane />
      </Boundary>
    </section>
  );
}

export function PaneSwitch(): ReactElement {
  const text = useText(TEXT);
  const { store } = useController();
  const open = useLab(({ showsPane, pane }) => (showsPane === true ? pane : undefined));
  const toggle = (): void =>
    store.setState(open ? { showsPane: false } : { showsPane: true, pane: 'console' });
  return (
    <button className="button pane-switch" aria-pressed={open !== undefined} onClick={toggle}>
      {text[open ?? 'console']}
    </button>
  );
}

export function Side({ startsExpanded, isConsoleOnly }: SideProps): ReactElement {
  const text = useText(TEXT);
  const { store } = useController();
  const pane = useLab((state) => (isConsoleOnly ? 'console' : state.pane));
  const inspected = useLab((state) => state.inspected);
  const selected = useLab((state) => state.selected);
  const [isExpanded, setExpanded] = useState(startsExpanded);
  const Pane = PANES[pane];
  return (
    <div className="side">
      {!isConsoleOnly && (!isExpanded || inspected !== undefined) && (
        <div className="side-details panel">
          <Boundary resetKey={inspected ?? selected}>
            {inspected === undefined ? <MemberDetails /> : <Inspector id={inspected} />}
          </Boundary>
        </div>
      )}
      <Boundary className="panel">
        <WhyNoFailover />
      </Boundary>
      <section className="side-pane panel" aria-label={text.panes}>
        <header hidden={isConsoleOnly}>
          <Tabs
            label={text.panes}
            tabs={(Object.keys(PANES) as (keyof typeof PANES)[]).map((id) => ({ id, label: text[id] }))}
            selected={pane}
            onSelect={(id) => store.setState({ pane: id })}
          />
          <button
            className="button quiet icon-only"
            aria-label={text.expand}
            aria-pressed={isExpanded}
            onClick={() => setExpanded(!isExpanded)}
          >
            <Icon name="expand" />
          </button>
        </header>
        <Boundary key={pane}>
          <Pane />
        </Boundary>
      </section>
    </div>
  );
}
