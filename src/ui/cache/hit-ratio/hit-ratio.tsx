import type { ReactElement } from 'react';
import type { HitRatio } from '../../../lab/app/pictures/hit-ratio.ts';
import { ALERT_BELOW } from '../../../shared/cache.ts';
import { formatShare } from '../../common/format.ts';
import { BigFigure } from '../../picture/big-figure.tsx';
import { useText } from '../../text/text.ts';
import { COLOURS } from '../marks.tsx';
import { Sides } from '../sides.tsx';
import { useSides } from '../use-sides.ts';
import { Readings } from './readings.tsx';
import { HIT_RATIO_TEXT } from './text.ts';
import './hit-ratio.css';

export default function HitRatioPicture(): ReactElement {
  const { legend } = useText(HIT_RATIO_TEXT);
  const sides = useSides('hitRatio', {});
  return (
    <Sides
      name="hit-ratio"
      sides={sides}
      plot={(hitRatio, box, { remedies: { alert } }) => (
        <Readings
          hitRatio={hitRatio}
          box={box}
          threshold={(typeof alert === 'object' ? alert.below : undefined) ?? ALERT_BELOW}
        />
      )}
      figure={(hitRatio) => <LatestRatio {...hitRatio} />}
      legend={[
        { mark: 'area', colour: 'var(--sound-ratio)', label: legend.recent },
        { mark: 'area', colour: COLOURS.stale, label: legend.low },
        { mark: 'line', colour: 'var(--ink)', label: legend.total },
      ]}
    />
  );
}

function LatestRatio({ periods }: HitRatio): ReactElement {
  const text = useText(HIT_RATIO_TEXT);
  const latest = periods.at(-1);
  if (!latest || Number.isNaN(latest.ratio))
    return <p className="muted">{latest ? text.noRatio : text.noReading}</p>;
  return (
    <BigFigure
      value={formatShare(latest.ratio)}
      tone={latest.isLow ? 'suspicion' : 'recovery'}
      note={text.total(formatShare(latest.totalRatio))}
    >
      {text.figure(latest.isLow)}
    </BigFigure>
  );
}
