import { type ReactElement, useRef, useState } from 'react';
import type { GossipAnswer, Hearing, Story } from '../../lab/probes/gossip.ts';
import { formatClock } from '../common/format.ts';
import { Named } from '../common/named.tsx';
import { Tabs } from '../common/tabs.tsx';
import { useSize } from '../common/use-size.ts';
import { useLab, useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { OpinionGrid } from './opinion-grid.tsx';
import { SpreadChart } from './spread-chart.tsx';
import { GOSSIP_TEXT } from './text.ts';
import { TrafficChart } from './traffic-chart.tsx';
import { Wheel } from './wheel.tsx';
import './gossip.css';

/** How a cluster comes to agree that a node is gone. */
export default function Gossip(): ReactElement {
  const text = useText(GOSSIP_TEXT);
  const { story, traffic } = useProbe('gossip', { about: useLab((state) => state.selected) }) ?? {};
  const [picked, setPicked] = useState<string>();
  const hearings = story?.hearings ?? [];
  const focus =
    hearings.find(({ name }) => name === picked) ??
    hearings.find(({ failed }) => failed && !failed.from) ??
    hearings.at(0);
  return (
    <div className="gossip" tabIndex={0}>
      <OpinionGrid />
      {story && focus ? (
        <Wheel story={story} focus={focus.name} onFocus={setPicked} />
      ) : (
        <p className="gossip-calm muted">{text.noStory}</p>
      )}
      <Charts story={story} traffic={traffic} />
      {story && focus && (
        <p className="gossip-account">
          <select
            className="field"
            aria-label={text.observer}
            value={focus.name}
            onChange={({ target }) => setPicked(target.value)}
          >
            {hearings.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <Account story={story} hearing={focus} />
        </p>
      )}
    </div>
  );
}

function Charts({ story, traffic }: GossipAnswer): ReactElement {
  const text = useText(GOSSIP_TEXT);
  const ref = useRef<HTMLDivElement>(null);
  const size = useSize(ref);
  const [wanted, setWanted] = useState<'spread' | 'traffic'>('spread');
  const tabs = story ? (['spread', 'traffic'] as const) : (['traffic'] as const);
  return (
    <section className="gossip-part gossip-charts">
      <Tabs
        label={text.charts}
        tabs={tabs.map((id) => ({ id, label: text[id] }))}
        selected={story ? wanted : 'traffic'}
        onSelect={setWanted}
      />
      <div ref={ref} className="gossip-picture">
        {size.width > 0 &&
          (story && wanted === 'spread' ? (
            <SpreadChart story={story} size={size} />
          ) : (
            <TrafficChart live={traffic} size={size} />
          ))}
      </div>
    </section>
  );
}

function Account({
  story,
  hearing: { name, rumour, suspectedAtMs, failed },
}: {
  story: Story;
  hearing: Hearing;
}): ReactElement {
  const text = useText(GOSSIP_TEXT);
  const after = (atMs: number): string => formatClock(atMs - story.atMs, 2);
  const parts = [
    rumour && { atMs: rumour.atMs, words: text.heard(rumour.from, after(rumour.atMs)) },
    suspectedAtMs === undefined
      ? undefined
      : { atMs: suspectedAtMs, words: text.suspected(after(suspectedAtMs)) },
    failed && {
      atMs: failed.atMs,
      words: failed.from ? text.told(failed.from, after(failed.atMs)) : text.declared(after(failed.atMs)),
    },
  ].filter((part) => part !== undefined);
  // What it hears once it holds the node FAIL tells it nothing.
  const telling = parts
    .filter(({ atMs }) => atMs <= (failed?.atMs ?? Infinity))
    .sort((a, b) => a.atMs - b.atMs);
  return (
    <span>
      <Named>
        {text.account(
          name,
          telling.map(({ words }) => words),
        )}
      </Named>
    </span>
  );
}
