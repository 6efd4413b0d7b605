import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { Census } from '../../lab/eviction/census.ts';
import type { EvictionStory } from '../../lab/probes/eviction.ts';
import { POLICIES, SCAN, TREND_STREAM } from '../../lessons/eviction.ts';
import { ActionButton } from '../actions/action-button.tsx';
import { useTrafficSetting } from '../cache/use-traffic-setting.ts';
import { formatBytes, formatStep } from '../common/format.ts';
import { useController, useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { EVICTION_TEXT } from './text.ts';

const MEGABYTE = 2 ** 20;
/** The slider goes by quarters of a doubling, from a little over what an empty server takes. */
const MEMORY_STEPS = { least: 1.25 * MEGABYTE, perDoubling: 4, count: 16 };
const MOST_SAMPLES = 16;
/** A prime, so that trend after trend lands on other items. */
const TREND_SHIFT = 1009;

/** Each control sends a CONFIG SET, which is recorded like any other action. A server that is down has no settings. */
export function Controls({ story, hasPolicy }: { story: EvictionStory; hasPolicy?: boolean }): ReactElement {
  const { node, census, isFrozen } = story;
  return (
    <header className="eviction-controls">
      {census && <Settings {...{ node, census, isFrozen, hasPolicy }} />}
      <TrafficButtons />
    </header>
  );
}

interface SettingsProps {
  node: string;
  census: Census;
  isFrozen: boolean;
  hasPolicy: boolean | undefined;
}

function Settings({ node, census, isFrozen, hasPolicy }: SettingsProps): ReactElement {
  const text = useText(EVICTION_TEXT);
  const controller = useController();
  const send = async (directive: string, value: string | number): Promise<void> => {
    const reply = await controller.session.command(node, ['CONFIG', 'SET', directive, value]);
    if (reply !== 'OK') throw new Error(text.notSet(directive, (reply as { error: string }).error));
  };
  /** Settles once the page shows what came of it. */
  const set = (directive: string, value: string | number): Promise<unknown> => {
    const sending = send(directive, value);
    controller.attempt(sending);
    return Promise.allSettled([controller.drawn(sending)]);
  };
  const { least, perDoubling, count } = MEMORY_STEPS;
  const memoryStep = Math.round(perDoubling * Math.log2(Math.max(1, census.maxBytes / least)));
  const kilobytesAt = (step: number): number => Math.round((least * 2 ** (step / perDoubling)) / 1024);
  return (
    <>
      {hasPolicy && (
        <select
          className="field"
          aria-label="maxmemory-policy"
          value={census.policy}
          disabled={isFrozen}
          onChange={({ target }) => void set('maxmemory-policy', target.value)}
        >
          {POLICIES.map((policy) => (
            <option key={policy}>{policy}</option>
          ))}
        </select>
      )}
      <Slider
        label="maxmemory"
        range={[0, Math.max(count, memoryStep + perDoubling)]}
        value={memoryStep}
        isDisabled={isFrozen}
        format={(step) =>
          step !== memoryStep
            ? formatBytes(kilobytesAt(step) * 1024)
            : census.maxBytes > 0
              ? formatBytes(census.maxBytes)
              : text.unlimited
        }
        onCommit={(step) => set('maxmemory', `${kilobytesAt(step)}kb`)}
      />
      <Slider
        label="maxmemory-samples"
        range={[1, Math.max(MOST_SAMPLES, census.samples)]}
        value={census.samples}
        isDisabled={isFrozen}
        format={String}
        onCommit={(samples) => set('maxmemory-samples', samples)}
      />
    </>
  );
}

interface SliderProps {
  label: string;
  range: [min: number, max: number];
  value: number;
  format: (value: number) => string;
  isDisabled: boolean;
  onCommit: (value: number) => Promise<unknown>;
}

/** It acts when it is let go, and not at every step of a drag. Then it shows what the server has, whatever was asked. */
function Slider({
  label,
  range: [min, max],
  value,
  format,
  isDisabled,
  onCommit,
}: SliderProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<number>();
  const shown = draft ?? value;
  useEffect(() => {
    const element = input.current;
    const commit = (): void => {
      const asked = Number(element?.value);
      void onCommit(asked).then(() => setDraft((latest) => (latest === asked ? undefined : latest)));
    };
    element?.addEventListener('change', commit);
    return () => element?.removeEventListener('change', commit);
  }, [onCommit]);
  return (
    <label className="eviction-slider">
      <span>
        <code>{label}</code> <b>{format(shown)}</b>
      </span>
      <input
        ref={input}
        type="range"
        min={min}
        max={max}
        value={shown}
        disabled={isDisabled}
        aria-label={label}
        aria-valuetext={format(shown)}
        onChange={({ target }) => setDraft(Number(target.value))}
        onBlur={() => setDraft(undefined)}
      />
    </label>
  );
}

function TrafficButtons(): ReactElement | null {
  const text = useText(EVICTION_TEXT);
  const controller = useController();
  const app = useFrame((frame) => frame.scenario.app);
  const isScanning = (useTrafficSetting(SCAN.traffic, 'rate') ?? 0) > 0;
  const shift = useTrafficSetting(TREND_STREAM, 'shift') ?? 0;
  if (!app?.traffic?.[TREND_STREAM]) return null;
  const offers = [
    [isScanning ? text.endScan : text.scan, isScanning ? { traffic: SCAN.traffic, rate: 0 } : SCAN],
    [text.trend, { traffic: TREND_STREAM, shift: (shift + TREND_SHIFT) % (app.items ?? TREND_SHIFT + 1) }],
  ] as const;
  return (
    <div className="eviction-buttons">
      {offers.map(([label, action], index) => (
        <ActionButton
          key={index}
          className="button"
          title={formatStep(action)}
          onClick={() => controller.act(action)}
        >
          {label}
        </ActionButton>
      ))}
    </div>
  );
}
