import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { EvictionStory } from '../../lab/probes/eviction.ts';
import { POLICIES, SCAN, TREND_STREAM } from '../../lessons/eviction.ts';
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

/** Each control sends a CONFIG SET, which is recorded like any other action. */
export function Controls({
  story: { node, census },
  hasPolicy,
}: {
  story: EvictionStory;
  hasPolicy?: boolean;
}): ReactElement {
  const controller = useController();
  const set = (directive: string, value: string | number): void =>
    controller.attempt(controller.session.command(node, ['CONFIG', 'SET', directive, value]));
  const { least, perDoubling, count } = MEMORY_STEPS;
  const memoryStep = Math.round(perDoubling * Math.log2(Math.max(1, census.maxBytes / least)));
  const kilobytesAt = (step: number): number => Math.round((least * 2 ** (step / perDoubling)) / 1024);
  return (
    <header className="eviction-controls">
      {hasPolicy && (
        <select
          className="field"
          aria-label="maxmemory-policy"
          value={census.policy}
          onChange={({ target }) => set('maxmemory-policy', target.value)}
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
        format={(step) => formatBytes(step === memoryStep ? census.maxBytes : kilobytesAt(step) * 1024)}
        onCommit={(step) => set('maxmemory', `${kilobytesAt(step)}kb`)}
      />
      <Slider
        label="maxmemory-samples"
        range={[1, Math.max(MOST_SAMPLES, census.samples)]}
        value={census.samples}
        format={String}
        onCommit={(samples) => set('maxmemory-samples', samples)}
      />
      <TrafficButtons />
    </header>
  );
}

interface SliderProps {
  label: string;
  range: [min: number, max: number];
  value: number;
  format: (value: number) => string;
  onCommit: (value: number) => void;
}

/** It acts when it is let go, and not at every step of a drag. */
function Slider({ label, range: [min, max], value, format, onCommit }: SliderProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<{ value: number; over: number }>();
  if (draft && draft.over !== value) setDraft(undefined);
  const shown = draft?.value ?? value;
  useEffect(() => {
    const element = input.current;
    const commit = (): void => onCommit(Number(element?.value));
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
        aria-label={label}
        aria-valuetext={format(shown)}
        onChange={({ target }) => setDraft({ value: Number(target.value), over: value })}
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
        <button
          key={index}
          className="button"
          title={formatStep(action)}
          onClick={() => controller.act(action)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
