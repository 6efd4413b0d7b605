import type { ReactElement } from 'react';
import type { Step } from '../../lab/scenario/action-schema.ts';
import { ADDER, scan, SCANNER, SHELF_SIZES, shelfLab, shelfSizeOf, valuesOf } from '../../lessons/shelf.ts';
import { SizeSlider } from '../picture/size-slider.tsx';
import { useRerun } from '../picture/use-rerun.ts';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { EVICTION_TEXT } from './text.ts';

/** Only the lab's own scenario can be grown. In any other, More has `maxmemory`. */
export default function Size(): ReactElement | null {
  const text = useText(EVICTION_TEXT);
  const rerun = useRerun();
  const size = shelfSizeOf(useFrame((frame) => frame.scenario));
  if (size === undefined) return null;
  const grow = (wanted: number): Promise<void> => {
    const lab = shelfLab(wanted);
    const values = valuesOf(lab);
    const adapt = (step: Step): Step | Step[] => {
      if ('run' in step && /^config set maxmemory /i.test(step.run)) return [];
      if (!('load' in step) || !step.requests) return step;
      return {
        ...step,
        ...(step.load === SCANNER ? scan(wanted, values) : step.load === ADDER && values),
      } as Step;
    };
    return rerun(
      { load: lab.load, topology: { config: { maxmemory: lab.topology.config?.maxmemory } } },
      adapt,
    );
  };
  return <SizeSlider label={text.keysFit} stops={SHELF_SIZES} value={size} onChange={grow} />;
}
