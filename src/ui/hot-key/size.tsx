import type { ReactElement } from 'react';
import { HOT_KEY_LAB, HOT_KEY_SIZES, hotKeySettings, overloadingRate } from '../../lessons/hot-key.ts';
import { SizeSlider } from '../picture/size-slider.tsx';
import { useRerun } from '../picture/use-rerun.ts';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { HOT_KEY_TEXT } from './text.ts';

/** Only this lab's own scenario has sizes. */
export default function HotKeySize(): ReactElement | undefined {
  const text = useText(HOT_KEY_TEXT);
  const { title, topology } = useFrame((frame) => frame.scenario);
  const rerun = useRerun();
  if (title !== HOT_KEY_LAB.title) return undefined;
  return (
    <SizeSlider
      label={text.size}
      stops={HOT_KEY_SIZES}
      value={overloadingRate(topology.cpu ?? 1)}
      onChange={(rate) =>
        rerun(hotKeySettings(rate), (step) => ('hotKey' in step && step.rate > 0 ? { ...step, rate } : step))
      }
    />
  );
}
