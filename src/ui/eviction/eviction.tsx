import { type ReactElement, useState } from 'react';
import type { SeenKey } from '../../lab/eviction/describer.ts';
import type { Evicted } from '../../lab/eviction/watch.ts';
import type { EvictionStory } from '../../lab/probes/eviction.ts';
import { formatBytes, formatDuration } from '../common/format.ts';
import { useController, useProbe, useTarget } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { Controls } from './controls.tsx';
import { KeyChart } from './key-chart.tsx';
import { EVICTION_TEXT, type EvictionText, formatAmount } from './text.ts';
import './eviction.css';

const SLOTS = 16;
const LOOK_AHEAD_MS = 60_000;

/** One eviction at a time, as the running engine made it. */
export default function Eviction(): ReactElement {
  const text = useText(EVICTION_TEXT);
  const story = useProbe('eviction', { node: useTarget().name });
  return story ? <Mechanism story={story} /> : <p className="eviction-empty muted">{text.noLimit}</p>;
}

function Mechanism({ story }: { story: EvictionStory }): ReactElement {
  const text = useText(EVICTION_TEXT);
  const controller = useController();
  const { node, census, evictions, skippedCount, previousMs } = story;
  const atMs = evictions[0]?.atMs;
  const [place, setPlace] = useState({ atMs, index: 0 });
  const index = place.atMs === atMs ? place.index : 0;
  const evicted = evictions[index] as Evicted | undefined;
  const seekNext = async (): Promise<void> => {
    if (!(await controller.session.seekNextEvent(LOOK_AHEAD_MS, node)))
      controller.store.setState({ notice: text.noneAhead(formatDuration(LOOK_AHEAD_MS)) });
  };
  const step = (by: number): void => {
    const { session } = controller;
    controller.attempt(session.pause());
    if (evictions[index + by]) setPlace({ atMs, index: index + by });
    else controller.attempt(by > 0 ? seekNext() : session.seek(previousMs ?? 0));
  };
  const remarks = evicted ? remarksOn(evicted, text) : [conditionOf(story, text)];
  if (evicted && evictions.length > 1)
    remarks.unshift(text.ofBurst(skippedCount + index + 1, skippedCount + evictions.length));
  if (story.isFrozen) remarks.unshift(text.frozen(node));
  if (census && census.measure !== 'ttl' && story.misreadCount > 0)
    remarks.push(text.misread(story.misreadCount));
  return (
    <div className="eviction">
      <Controls story={story} hasPolicy />
      {census ? <KeyChart census={census} evicted={evicted} /> : <div className="eviction-chart" />}
      <KeyRow
        label={text.sample}
        evicted={evicted}
        keys={evicted?.sample.map((key) => ({ ...key, isNew: true })) ?? []}
      />
      <KeyRow label={text.pool} evicted={evicted} keys={evicted?.pool ?? []} isPool />
      <footer>
        <p>{remarks.join(' ')}</p>
        <div className="eviction-buttons">
          <button
            className="button"
            disabled={previousMs === undefined && index === 0}
            aria-label={text.previous}
            onClick={() => step(-1)}
          >
            ‹
          </button>
          <button className="button primary" onClick={() => step(1)}>
            {text.next} ›
          </button>
        </div>
      </footer>
    </div>
  );
}

function conditionOf({ node, condition, census }: EvictionStory, text: EvictionText): string {
  return text.conditions[condition](
    node,
    formatBytes(census?.usedBytes ?? 0),
    formatBytes(census?.maxBytes ?? 0),
  );
}

function remarksOn(evicted: Evicted, text: EvictionText): string[] {
  const { measure, victim, leastRecent, pool, wasUsedSince, leftoverCount } = evicted;
  const amountOf = ({ amountNow = 0 }: SeenKey): string => formatAmount(measure, amountNow);
  return [
    pool.length > 0 ? text.evicts(victim.key, amountOf(victim)) : text.atRandom(victim.key),
    ...(wasUsedSince ? [text.usedSince] : []),
    ...(leastRecent
      ? [leastRecent.key === victim.key ? text.agrees : text.differs(leastRecent.key, amountOf(leastRecent))]
      : []),
    ...(leftoverCount > 0 ? [text.leftovers(leftoverCount)] : []),
  ];
}

interface KeyRowProps {
  label: string;
  evicted: Evicted | undefined;
  keys: (SeenKey & { isNew: boolean; isVictim?: boolean })[];
  /** It shows its empty places, and its best candidate is on the right. */
  isPool?: boolean;
}

function KeyRow({ label, evicted, keys, isPool }: KeyRowProps): ReactElement {
  const slots = isPool ? [...Array<undefined>(SLOTS - keys.length), ...keys] : keys;
  return (
    <section className="eviction-row" aria-label={label}>
      <h2>{label}</h2>
      <ol>
        {Array.from(slots, (seen, slot) => (
          <li
            key={slot}
            data-role={seen && (seen.isVictim ? 'victim' : seen.isNew ? 'sample' : 'pool')}
            data-leftover={seen !== undefined && seen.measure !== evicted?.measure}
            data-gone={seen !== undefined && seen.amountNow === undefined}
          >
            {seen && (
              <>
                <span>{seen.key.slice(seen.key.lastIndexOf(':') + 1)}</span>
                <b>{formatAmount(seen.measure, seen.amount)}</b>
              </>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
