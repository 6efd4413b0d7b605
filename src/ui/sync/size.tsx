import type { ReactElement } from 'react';
import { SYNC_LAB, SYNC_SIZES, syncSettings } from '../../lessons/sync.ts';
import { SizeSlider } from '../picture/size-slider.tsx';
import { useRerun } from '../picture/use-rerun.ts';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { SYNC_TEXT } from './text.ts';

/** Only this lab's own scenario has sizes. */
export default function SyncSize(): ReactElement | undefined {
  const text = useText(SYNC_TEXT);
  const { title, load, steps: opening = [] } = useFrame(({ kept }) => kept.scenario);
  const rerun = useRerun();
  if (title !== SYNC_LAB.title || opening.length !== SYNC_LAB.steps.length) return undefined;
  const resize = (rate: number): Promise<void> => {
    const settings = syncSettings(rate);
    // The recording has the steps that fill the servers too, at their old size.
    const resized = new Map(opening.map((step, index) => [JSON.stringify(step), settings.steps[index]]));
    return rerun(settings, (step) => resized.get(JSON.stringify(step)) ?? step);
  };
  return <SizeSlider label={text.size} stops={SYNC_SIZES} value={load?.[0]?.rate ?? 0} onChange={resize} />;
}
