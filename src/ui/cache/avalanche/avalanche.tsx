import type { ReactElement } from 'react';
import type { Avalanche } from '../../../lab/app/pictures/avalanche.ts';
import { formatRate } from '../../common/format.ts';
import { BigFigure } from '../../picture/big-figure.tsx';
import type { LegendEntry } from '../../picture/legend.tsx';
import { useText } from '../../text/text.ts';
import { COLOURS } from '../marks.tsx';
import { Sides } from '../sides.tsx';
import { KeysAndLoad } from './keys-and-load.tsx';
import { AVALANCHE_TEXT } from './text.ts';
import { isOverloaded, useAvalanche } from './use-avalanche.ts';
import './avalanche.css';

/** The chart reaches at least this many times the database's limit, so that a spike has somewhere to go. */
const HEADROOM = 3;
/** A peak of less than this many times the limit is called just over it. */
const FAR_OVER = 1.5;

export default function AvalanchePicture(): ReactElement {
  const text = useText(AVALANCHE_TEXT).legend;
  const sides = useAvalanche();
  const answers = sides.flatMap(({ answer }) => answer ?? []);
  const topRate = Math.max(
    1,
    ...answers.flatMap(({ peakRate, capacity }) => [peakRate, capacity < Infinity ? HEADROOM * capacity : 0]),
  );
  const { keys = [], keyCount = 0 } = answers.at(0) ?? {};
  const hasStale = answers.some((answer) =>
    answer.keys.some(({ spans }) => spans.some(({ state }) => state === 'stale')),
  );
  const legend: (LegendEntry | false)[] = [
    {
      mark: 'bar',
      colour: COLOURS.hit,
      label: keyCount > keys.length ? text.sample(keys.length, keyCount) : text.life,
    },
    !answers.every(({ isOver }) => isOver) && {
      mark: 'bar',
      colour: 'var(--life-to-come)',
      label: text.toCome,
    },
    { mark: 'area', colour: 'var(--key-missing)', label: text.missing },
    hasStale && { mark: 'bar', colour: COLOURS.waiting, label: text.stale },
    { mark: 'area', colour: COLOURS.harm, label: text.excess },
    answers.some(({ outages }) => outages.length > 0) && {
      mark: 'area',
      colour: 'var(--line)',
      label: text.down,
    },
  ];
  return (
    <Sides
      name="avalanche"
      sides={sides}
      plot={(avalanche, box, { remedies }) => (
        <KeysAndLoad avalanche={avalanche} box={box} topRate={topRate} hasJitter={Boolean(remedies.jitter)} />
      )}
      figure={(avalanche) => <Peak avalanche={avalanche} />}
      legend={legend}
    />
  );
}

function Peak({ avalanche }: { avalanche: Avalanche }): ReactElement {
  const text = useText(AVALANCHE_TEXT);
  const { peakRate, capacity, failed, refused, stale, collapses, peakQueue } = avalanche;
  const { notes } = text;
  const harms = [
    collapses > 0 && notes.collapsed,
    failed > 0 && notes.failed(failed),
    refused > 0 && notes.refused(refused),
    stale > 0 && notes.stale(stale),
  ].filter(Boolean);
  const times = peakRate / capacity;
  const isOver = isOverloaded(avalanche);
  return (
    <BigFigure
      value={formatRate(peakRate)}
      tone={times >= FAR_OVER ? 'fault' : isOver || failed > 0 ? 'suspicion' : 'recovery'}
      note={
        harms.length > 0 ? (
          <strong>{harms.slice(0, 2).join(' ')}</strong>
        ) : isOver && peakQueue > 1 ? (
          notes.queued(peakQueue)
        ) : (
          notes.calm
        )
      }
    >
      {!isOver
        ? text.figure(undefined)
        : times < FAR_OVER
          ? text.justOver
          : text.figure(times.toFixed(times < 10 ? 1 : 0))}
    </BigFigure>
  );
}
