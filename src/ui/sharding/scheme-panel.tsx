import { type ReactElement, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { type Comparison, type Outcome, schemeNamed } from '../../sharding/comparison.ts';
import { imbalanceOf, keyCountsOf, nameOfNode, totalWeightOf } from '../../sharding/placement.ts';
import type { SchemeName } from '../../sharding/schemes.ts';
import { freshContext } from '../common/canvas.ts';
import { formatShare } from '../common/format.ts';
import { useMediaQuery } from '../common/use-media-query.ts';
import { useSize } from '../common/use-size.ts';
import { useText } from '../text/text.ts';
import { usePalette } from '../theme/palette.ts';
import { schemePainter } from './draw-scheme.ts';
import { SHARDING_TEXT } from './text.ts';

const FLIGHT_MS = 1500;
/** A long cascade goes faster, so as to be over in about this long. */
const CASCADE_MS = 8000;
const MOST_NAMED = 6;

/** Which of the outcome's stages is on show. A cascade moves on by itself. */
function useStage(outcome: Outcome, stageMs: number): number {
  const [reached, setReached] = useState({ outcome, stage: 0 });
  const stage = reached.outcome === outcome ? reached.stage : 0;
  useEffect(() => {
    if (stage === outcome.stages.length - 1) return undefined;
    const timer = setTimeout(() => setReached({ outcome, stage: stage + 1 }), stageMs * 1.2);
    return () => clearTimeout(timer);
  }, [outcome, stage, stageMs]);
  return stage;
}

export function SchemePanel({
  name,
  comparison,
}: {
  name: SchemeName;
  comparison: Comparison;
}): ReactElement {
  const text = useText(SHARDING_TEXT);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const palette = usePalette(canvas);
  const isCalm = useMediaQuery('(prefers-reduced-motion: reduce)');
  const { outcomes, capacity, lastChange, points } = comparison;
  const outcome = outcomes[name];
  const flightMs = Math.min(FLIGHT_MS, CASCADE_MS / outcome.stages.length);
  const stage = useStage(outcome, flightMs);
  const from = outcome.stages[stage - 1]?.placement ?? outcome.before;
  const { placement: to, moved, movedShare, fallenIds } = outcome.stages[stage];
  const weight = totalWeightOf(to.nodes);
  const hubLabel = text.hubs[name]({ modulo: weight, ring: weight * points, slots: to.arcs.length }[name]);

  const paint = useMemo(() => {
    if (!palette || size.width === 0) return undefined;
    // One scale for all three, so that their piles compare.
    const shown = [
      from,
      to,
      ...Object.values(outcomes).flatMap(({ before, stages }) => [before, stages[0].placement]),
    ];
    const mostKeys = Math.max(
      capacity === Infinity ? 1 : capacity * 1.1,
      ...shown.flatMap((each) => [...keyCountsOf(each).values()]),
    );
    const [first] = outcome.stages;
    const runningIds = [...outcome.before.nodes, ...first.placement.nodes].map(({ id }) => id);
    const nodeIds = [...new Set([...runningIds, ...first.fallenIds])].sort((a, b) => a - b);
    const { positions } = schemeNamed(name);
    return schemePainter({
      size,
      palette,
      positions,
      moved,
      from,
      to,
      nodeIds,
      mostKeys,
      capacity,
      hubLabel,
      capacityLabel: text.capacity,
    });
  }, [palette, size, from, to, outcome, outcomes, moved, name, capacity, hubLabel, text]);

  useLayoutEffect(() => {
    const startMs = performance.now();
    let request = 0;
    const draw = (): void => {
      const progress = isCalm || from === to ? 1 : Math.min(1, (performance.now() - startMs) / flightMs);
      if (canvas.current) paint?.(freshContext(canvas.current, size), progress);
      if (progress < 1) request = requestAnimationFrame(draw);
    };
    draw();
    return () => cancelAnimationFrame(request);
  }, [paint, size, isCalm, from, to, flightMs]);

  const fallen = fallenIds.toSorted((a, b) => a - b).map(nameOfNode);
  return (
    <section className="scheme panel" aria-label={text.names[name]}>
      <header>
        <h2>{text.names[name]}</h2>
        <p className="muted">{text.formulas[name]}</p>
      </header>
      <div className="scheme-picture">
        <canvas ref={canvas} role="img" aria-label={text.picture(text.names[name])} />
        {fallen.length > 0 && (
          <p className="pill" data-tone="fault">
            {text.fell(fallen.length > MOST_NAMED ? text.nodes(fallen.length) : fallen.join(', '))}
          </p>
        )}
      </div>
      <div className="scheme-figures">
        <p>
          <b>{movedShare === undefined ? formatShare(1) : lastChange ? formatShare(movedShare) : '–'}</b>{' '}
          {movedShare === undefined ? text.homeless : text.moved}
        </p>
        <p>
          <b>{to.nodes.length > 0 ? `${imbalanceOf(to).toFixed(2)}×` : '–'}</b> {text.imbalance}
        </p>
      </div>
    </section>
  );
}
