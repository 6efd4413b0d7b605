import type { ReactElement, ReactNode } from 'react';
import type { CacheState } from '../../lab/probes/cache.ts';
import { useFrame, useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { type FigureName, formatFigure, MAIN_FIGURES, perSecond, toneOf } from './figures.ts';
import { Flow } from './flow.tsx';
import { RemedyPicker } from './remedy-picker.tsx';
import { type Side, useSides } from './rivals.ts';
import { CACHE_TEXT } from './text.ts';

/** The scenario above, and a remedy below, drawn to one scale. */
export function Lanes(): ReactElement {
  const text = useText(CACHE_TEXT);
  const [own, rival] = useSides() as [Side, Side | undefined];
  const ownState = useProbe('cache', {});
  const rivalState = useProbe('cache', rival && {}, rival?.variant);
  // Until it is there, the last answer is that of other remedies.
  const isCatchingUp = useFrame(({ playback }) => playback.job?.kind === 'replaying');
  const rates = [ownState, rival && rivalState].flatMap((state) =>
    state ? perSecond(state.recent.attempts, state.recent) : [],
  );
  const fullRate = Math.max(1, ...rates);
  return (
    <div className="cache-lanes">
      <Lane label={own.label} state={ownState} fullRate={fullRate}>
        <h2>{own.label}</h2>
      </Lane>
      {rival ? (
        <Lane label={rival.label} state={isCatchingUp ? undefined : rivalState} fullRate={fullRate}>
          <RemedyPicker label={rival.label} remedies={rival.remedies} />
        </Lane>
      ) : (
        <div className="cache-invitation">
          <RemedyPicker label={text.choose} remedies={own.remedies} />
          <p className="muted">{text.chooseHint}</p>
        </div>
      )}
    </div>
  );
}

interface LaneProps {
  label: string;
  state: CacheState | undefined;
  fullRate: number;
  children: ReactNode;
}

function Lane({ label, state, fullRate, children }: LaneProps): ReactElement {
  const text = useText(CACHE_TEXT);
  const total = state?.total;
  const names: FigureName[] = [...MAIN_FIGURES];
  if (total?.fallbacks) names.push('fallbacks');
  else if (total?.falsePositives) names.push('falsePositiveRate');
  return (
    <section className="cache-lane" aria-label={label}>
      <header>
        {children}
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
