import type { ReactElement } from 'react';
import type { CacheState } from '../../lab/probes/cache.ts';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { type FigureName, formatFigure, perSecond, toneOf } from './figures.ts';
import { Flow } from './flow.tsx';
import { CACHE_TEXT } from './text.ts';
import { useSides } from './use-sides.ts';

const LANE_FIGURES: FigureName[] = [
  'hitRatio',
  'queries',
  'peakQueries',
  'p50Ms',
  'p99Ms',
  'refused',
  'errors',
  'stale',
  'fallbacks',
  'falsePositiveRate',
  'memoryBytes',
];
/** Shown once they are more than nothing. */
const OCCASIONAL_FIGURES = new Set<FigureName>(['refused', 'fallbacks', 'falsePositiveRate']);

/** The scenario above, and a remedy below, drawn to one scale. */
export function Lanes(): ReactElement {
  const text = useText(CACHE_TEXT);
  const sides = useSides('cache', {});
  const isLesson = useFrame(({ scenario }) => scenario.lesson !== undefined);
  const rates = sides.flatMap(({ answer }) =>
    answer ? perSecond(answer.recent.attempts, answer.recent) : [],
  );
  const fullRate = Math.max(1, ...rates);
  return (
    <div className="cache-lanes">
      {sides.map(({ run, answer }, index) => (
        <Lane key={index} label={run.label} state={answer} fullRate={fullRate} />
      ))}
      {sides.length === 1 && !isLesson && <p className="cache-invitation muted">{text.chooseHint}</p>}
    </div>
  );
}

interface LaneProps {
  label: string;
  state: CacheState | undefined;
  fullRate: number;
}

function Lane({ label, state, fullRate }: LaneProps): ReactElement {
  const text = useText(CACHE_TEXT);
  const total = state?.total;
  const names = LANE_FIGURES.filter((name) => !OCCASIONAL_FIGURES.has(name) || total?.[name]);
  return (
    <section className="cache-lane" aria-label={label}>
      <header>
        <h2>{label}</h2>
        <dl className="cache-figures">
          {names.map((name) => (
            <div key={name} data-figure={name} data-tone={toneOf(name, total?.[name])}>
              <dt>{text.figures[name]}</dt>
              <dd>{formatFigure(name, total?.[name])}</dd>
            </div>
          ))}
        </dl>
      </header>
      {state ? <Flow state={state} fullRate={fullRate} /> : <p className="muted">{text.catchingUp}</p>}
    </section>
  );
}
