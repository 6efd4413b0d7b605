import type { ReactElement } from 'react';
import { SizeSlider } from '../../picture/size-slider.tsx';
import { useRerun } from '../../picture/use-rerun.ts';
import { useText } from '../../text/text.ts';
import { botRateFor, useVisitors } from '../offers.tsx';
import { CACHE_TEXT } from '../text.ts';

/** At the last, the bot alone sends more than the database can take. */
const RATES = [4, 20, 100, 300, 1000];

export default function PenetrationSize(): ReactElement {
  const text = useText(CACHE_TEXT);
  const rerun = useRerun();
  const { name, rate } = useVisitors();
  const resize = (wanted: number): Promise<void> =>
    rerun({ app: { traffic: { [name]: { rate: wanted } } } }, (step) =>
      'traffic' in step && step.absent && step.rate ? { ...step, rate: botRateFor(wanted) } : step,
    );
  return <SizeSlider label={text.callersASecond} stops={RATES} value={rate} onChange={resize} />;
}
