import type { ReactElement } from 'react';
import { SizeSlider } from '../../picture/size-slider.tsx';
import { useRerun } from '../../picture/use-rerun.ts';
import { useText } from '../../text/text.ts';
import { useVisitors } from '../offers.tsx';
import { CACHE_TEXT } from '../text.ts';

const RATES = [16, 40, 100, 200, 500, 1000];

export default function StampedeSize(): ReactElement {
  const text = useText(CACHE_TEXT);
  const rerun = useRerun();
  const { name, rate } = useVisitors();
  const resize = (wanted: number): Promise<void> => rerun({ app: { traffic: { [name]: { rate: wanted } } } });
  return <SizeSlider label={text.callersASecond} stops={RATES} value={rate} onChange={resize} />;
}
