import type { ReactElement } from 'react';
import type { Stampede } from '../../../lab/app/pictures/stampede.ts';
import { formatCount, formatDuration } from '../../common/format.ts';
import { BigFigure } from '../../picture/big-figure.tsx';
import type { LegendEntry } from '../../picture/legend.tsx';
import { useText } from '../../text/text.ts';
import { COLOURS, CROSS_SWATCH } from '../marks.tsx';
import { Sides } from '../sides.tsx';
import type { Side } from '../use-sides.ts';
import type { ComparedRun } from '../variants.ts';
import { RequestRows } from './request-rows.tsx';
import { STAMPEDE_TEXT } from './text.ts';
import { shapeOf, useStampede } from './use-stampede.ts';
import './stampede.css';

/** The crowd has room for this many more than are expected, so that its rows seldom have to close up. */
const SPARE_ROOM = 1.15;

export default function StampedePicture(): ReactElement {
  return <StampedeSides sides={useStampede()} />;
}

export function StampedeSides({ sides }: { sides: Side<Stampede>[] }): ReactElement {
  const text = useText(STAMPEDE_TEXT).legend;
  const answers = sides.flatMap(({ answer }) => answer ?? []);
  const scale = {
    toMs: Math.max(...answers.map(({ toMs }) => toMs)),
    rowCount: Math.max(1, ...answers.flatMap(({ crowd }) => [crowd.count, crowd.expected * SPARE_ROOM])),
  };
  const has = (ending: string): boolean =>
    answers.some(({ rows }) => rows.some((row) => row.ending === ending));
  const legend: (LegendEntry | false)[] = [
    { mark: 'dot', colour: COLOURS.hit, label: text.hit },
    { mark: 'bar', colour: COLOURS.query, label: text.query },
    { mark: 'bar', colour: COLOURS.harm, label: text.repeat },
    { mark: 'bar', colour: COLOURS.waiting, label: text.waiting },
    has('stale') && { mark: 'dot', colour: COLOURS.stale, label: text.stale },
    has('fallback') && { mark: 'ring', colour: 'var(--suspicion)', label: text.fallback },
    has('refused') && { mark: CROSS_SWATCH, colour: 'var(--muted)', label: text.refused },
    has('failed') && { mark: CROSS_SWATCH, colour: COLOURS.harm, label: text.failed },
    {
      mark: <path d="M1 2h10M6 7h10M11 12h10" stroke="currentColor" strokeWidth="2" />,
      colour: 'var(--muted)',
      label: text.row,
    },
  ];
  return (
    <Sides
      name="stampede"
      sides={sides}
      plot={(stampede, box) => <RequestRows stampede={stampede} box={box} scale={scale} />}
      figure={(stampede, run) => <Queries stampede={stampede} run={run} />}
      legend={legend}
    />
  );
}

function Queries({ stampede, run }: { stampede: Stampede; run: ComparedRun }): ReactElement | undefined {
  const text = useText(STAMPEDE_TEXT);
  if (stampede.isForgotten) return undefined;
  const { queries, repeats, meanMissMs, stale, fallbacks, failed, misses, local, requests } =
    stampede.figures;
  const shape = shapeOf(stampede);
  const { notes } = text;
  const price = run.price && notes.price(run.price);
  const waited = notes.waited(misses, formatDuration(meanMissMs));
  const note = {
    calm: requests > 0 && misses + local === 0 ? notes.calm : '',
    first: '',
    failing: '',
    stampede: misses > 0 ? waited : '',
    waiting: waited,
    stale: notes.stale(stale),
    fallback: notes.fallback(fallbacks),
    ahead: price,
    kept: price,
  }[shape];
  return (
    <BigFigure
      value={formatCount(queries)}
      tone={shape === 'stampede' || failed > 0 ? 'fault' : repeats > 0 ? 'suspicion' : 'recovery'}
      note={failed > 0 ? notes.failed(failed) : note}
    >
      {shape === 'stampede' ? text.allTheSame : text.queries(queries)}
    </BigFigure>
  );
}
