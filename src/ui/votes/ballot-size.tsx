import type { ReactElement } from 'react';
import { majorityOf } from '../../shared/majority.ts';
import { SizeSlider } from '../picture/size-slider.tsx';
import { useResize } from '../stage/use-resize.ts';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { BALLOT_TEXT } from './ballot-text.ts';

const STOPS = [3, 5, 7, 9];

/** More sentinels, with a quorum of more than half of them, as is usual. */
export default function BallotSize(): ReactElement | null {
  const text = useText(BALLOT_TEXT);
  const resize = useResize();
  const count = useFrame(({ scenario }) => scenario.topology.sentinels ?? STOPS[0]);
  if (!resize) return null;
  return (
    <SizeSlider
      label={text.size}
      stops={STOPS}
      value={count}
      onChange={(sentinels) => resize({ sentinels, quorum: majorityOf(sentinels) })}
    />
  );
}
