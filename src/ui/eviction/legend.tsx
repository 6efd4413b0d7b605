import type { ReactElement } from 'react';
import type { Scene } from '../../lab/eviction/scene.ts';
import type { Contents } from '../../lab/eviction/watch.ts';
import { Legend, type LegendEntry } from '../picture/legend.tsx';
import { useText } from '../text/text.ts';
import { isVictimShown } from './named-keys.ts';
import { hasPool } from './policy.ts';
import { EVICTION_TEXT } from './text.ts';

export const FADING = (
  <g fill="currentColor">
    {[0.7, 0.4, 0.12].map((opacity, index) => (
      <rect key={index} x={index * 7.4} width="7" height="14" rx="1.5" opacity={opacity} />
    ))}
  </g>
);
export const STRUCK = <path d="M1 7h20" stroke="currentColor" strokeWidth="2" />;
export const SCANNED: Omit<LegendEntry, 'label'> = { mark: 'area', colour: 'var(--scanned)' };

/** Only the marks that are on the stage. */
export function ShelfLegend({ scene, contents }: { scene: Scene; contents: Contents }): ReactElement {
  const { legend, yourGuess } = useText(EVICTION_TEXT);
  const { plot, guess } = scene;
  const { census, shelf, pool } = contents;
  const eviction = plot.kind === 'eviction' ? plot : undefined;
  const showsPool = hasPool(census.policy);
  const entries: (LegendEntry | false | undefined)[] = [
    { mark: FADING, colour: 'var(--shard-0)', label: legend.fading[census.measure] },
    plot.kind === 'live' && { mark: 'area', colour: 'var(--shard-0)', label: legend.justRead },
    shelf.states.includes('exempt') && { mark: 'area', colour: 'var(--exempt)', label: legend.exempt },
    shelf.states.includes('scanned') && { ...SCANNED, label: legend.scanned },
    eviction && { mark: 'outline', colour: 'var(--vote)', label: legend.picked },
    showsPool && pool.length > 0 && { mark: 'outline', colour: 'var(--line-strong)', label: legend.earlier },
    showsPool &&
      (eviction?.pool ?? pool).some(({ isGone }) => isGone) && {
        mark: STRUCK,
        colour: 'var(--ink)',
        label: legend.gone,
      },
    eviction?.missed &&
      isVictimShown(eviction) && {
        mark: 'dashedOutline',
        colour: 'var(--suspicion-mark)',
        label: legend.spared(legend.missed[census.measure], eviction.missed.isInPool),
      },
    eviction?.beat === 'done' &&
      shelf.newcomer &&
      shelf.newcomer.key !== eviction.victim.key && {
        mark: 'outline',
        colour: 'var(--recovery)',
        label: legend.entered,
      },
    guess !== undefined && { mark: 'outline', colour: 'var(--ink)', label: yourGuess },
  ];
  return <Legend entries={entries.filter((entry) => typeof entry === 'object')} />;
}
