import type { ReactElement } from 'react';
import type { Consistency } from '../../../lab/app/pictures/consistency.ts';
import { formatCount, formatDuration } from '../../common/format.ts';
import { BigFigure } from '../../picture/big-figure.tsx';
import { useText } from '../../text/text.ts';
import { COLOURS, CROSS_SWATCH } from '../marks.tsx';
import { Sides } from '../sides.tsx';
import { useSides } from '../use-sides.ts';
import { CONSISTENCY_TEXT } from './text.ts';
import { VersionLanes } from './version-lanes.tsx';
import './consistency.css';

export default function ConsistencyPicture(): ReactElement {
  const { legend, plain, update, read } = useText(CONSISTENCY_TEXT);
  const asked = useSides('consistency', {}, { variantQuery: (own) => ({ fromMs: own?.fromMs }) });
  // Without a remedy, this picture names the usual way to update in place of "No remedy".
  const sides = asked.map(({ run, answer }) => ({
    answer,
    run: run.variant === undefined && !run.does ? { ...run, ...plain } : run,
  }));
  return (
    <Sides
      name="consistency"
      sides={sides}
      areAlternatives
      plot={(consistency, box) => <VersionLanes consistency={consistency} box={box} />}
      figure={(consistency) => !consistency.isForgotten && <StaleAnswers {...consistency} />}
      legend={[
        { mark: 'bar', colour: 'var(--vote)', label: update },
        { mark: 'bar', colour: COLOURS.query, label: read },
        { mark: 'area', colour: 'var(--no-key)', label: legend.noKey },
        { mark: 'area', colour: COLOURS.harm, label: legend.old },
        { mark: 'dot', colour: COLOURS.hit, label: legend.right },
        { mark: CROSS_SWATCH, colour: COLOURS.harm, label: legend.stale },
      ]}
    />
  );
}

function StaleAnswers({ answers, staleCount, oldMs }: Consistency): ReactElement {
  const text = useText(CONSISTENCY_TEXT);
  return (
    <BigFigure
      value={formatCount(staleCount)}
      tone={staleCount > 0 ? 'fault' : 'recovery'}
      note={oldMs > 0 ? text.oldFor(formatDuration(oldMs)) : text.neverOld}
    >
      {text.figure(staleCount, answers.length)}
    </BigFigure>
  );
}
