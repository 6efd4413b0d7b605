import type { ReactElement } from 'react';
import { SizeSlider } from '../picture/size-slider.tsx';
import { useFrame } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import { useResize } from './use-resize.ts';

const TEXT = defineText({
  en: { replicas: 'replicas', masters: 'shards' },
  zh: { replicas: '个从节点', masters: '个分片' },
});

const STOPS = { replicas: [2, 3, 4, 6, 12, 24], masters: [3, 4, 6, 12, 24, 48] };

/** Grows the labs that follow a counter: more replicas under Sentinel, and more shards in a cluster. */
export default function StageSize(): ReactElement | null {
  const text = useText(TEXT);
  const resize = useResize();
  const { topology, load } = useFrame((frame) => frame.scenario);
  const field = topology.mode === 'cluster' ? 'masters' : 'replicas';
  const value = topology[field] ?? STOPS[field][0];
  const hasCounter = load?.some(({ counter }) => counter !== undefined);
  if (!resize || !hasCounter || typeof value !== 'number' || !['cluster', 'sentinel'].includes(topology.mode))
    return null;
  return (
    <SizeSlider
      label={text[field]}
      stops={STOPS[field]}
      value={value}
      onChange={(count) => resize({ [field]: count })}
    />
  );
}
