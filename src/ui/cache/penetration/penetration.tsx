import type { ReactElement } from 'react';
import type { Penetration } from '../../../lab/app/pictures/penetration.ts';
import { formatCount } from '../../common/format.ts';
import { BigFigure } from '../../picture/big-figure.tsx';
import type { LegendEntry } from '../../picture/legend.tsx';
import { useText } from '../../text/text.ts';
import { COLOURS } from '../marks.tsx';
import { Sides } from '../sides.tsx';
import type { ComparedRun } from '../variants.ts';
import { IdRoutes } from './id-routes.tsx';
import { PENETRATION_TEXT } from './text.ts';
import { usePenetration } from './use-penetration.ts';
import './penetration.css';

const ARROW = <path d="M0 6h14V2.5L22 7l-8 4.5V8H0z" fill="currentColor" />;
const STOPPED = <path d="M0 7h19M19 1v12" stroke="currentColor" strokeWidth="2.4" />;
const HOLE = (
  <rect
    x="1"
    y="1"
    width="20"
    height="12"
    rx="3"
    fill="none"
    stroke="currentColor"
    strokeWidth="1.5"
    strokeDasharray="3 2"
  />
);

export default function PenetrationPicture(): ReactElement {
  const text = useText(PENETRATION_TEXT).legend;
  const sides = usePenetration();
  const answers = sides.flatMap(({ answer }) => answer ?? []);
  const rows = answers.flatMap(({ real, absent }) => [...real, ...absent]);
  const legend: (LegendEntry | false)[] = [
    { mark: ARROW, colour: COLOURS.hit, label: text.hit },
    { mark: ARROW, colour: COLOURS.harm, label: text.wasted },
    { mark: HOLE, colour: 'var(--muted)', label: text.hole },
    rows.some(({ stops }) => stops.app + stops.pastRedis > 0) && {
      mark: STOPPED,
      colour: 'var(--muted)',
      label: text.stopped,
    },
    answers.some(({ real }) => real.some(({ stops }) => stops.database > 0)) && {
      mark: ARROW,
      colour: COLOURS.query,
      label: text.query,
    },
  ];
  return (
    <Sides
      name="penetration"
      sides={sides}
      plot={(penetration, box, { remedies }) => (
        <IdRoutes penetration={penetration} box={box} remedies={remedies} />
      )}
      figure={(penetration, run) => <WastedQueries penetration={penetration} run={run} />}
      legend={legend}
    />
  );
}

function WastedQueries({
  penetration,
  run: { remedies },
}: {
  penetration: Penetration;
  run: ComparedRun;
}): ReactElement {
  const text = useText(PENETRATION_TEXT);
  const { absentStops, absentCount, nullsStored, falseNegatives } = penetration;
  const { database, redis, pastRedis } = absentStops;
  const noteOf = ({ notes } = text): string => {
    if (falseNegatives > 0) return notes.falseNegatives(falseNegatives);
    if (absentCount === 0) return '';
    if (nullsStored > 0) return notes.nulls(redis, nullsStored);
    if ((remedies.bloom || remedies.allowList) && pastRedis > 0) return notes.filter(pastRedis, database);
    return Object.values(remedies).some(Boolean) || database < absentCount
      ? notes.stopped(absentCount - database, absentCount)
      : notes.none;
  };
  return (
    <BigFigure
      value={formatCount(database)}
      tone={database > absentCount / 2 ? 'fault' : falseNegatives > 0 ? 'suspicion' : 'recovery'}
      note={noteOf()}
    >
      {text.figure(database)}
    </BigFigure>
  );
}
