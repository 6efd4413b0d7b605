import { type CSSProperties, type ReactElement, useEffect, useRef, useState } from 'react';
import { type Comparison, type Outcome, schemeNamed } from '../../sharding/comparison.ts';
import { bucketsOf, nameIn, NOBODY } from '../../sharding/placement.ts';
import { type Route, routeOf } from '../../sharding/route.ts';
import type { SchemeName } from '../../sharding/schemes.ts';
import { useReducedMotion } from '../common/use-media-query.ts';
import { usePictureBox } from '../picture/use-picture-box.ts';
import { useText } from '../text/text.ts';
import { Buckets } from './buckets.tsx';
import { Cost } from './cost.tsx';
import type { RingHandlers } from './ring-nodes.tsx';
import { Ring } from './ring.tsx';
import type { Scene } from './scene.ts';
import { SlotTable } from './slot-table.tsx';
import { SHARDING_TEXT, type ShardingText } from './text.ts';

const FLIGHT_MS = 1100;
/** A long cascade goes faster, so as to be over in about this long. */
const CASCADE_MS = 8000;
const LONGEST_SHOWN_KEY = 12;

/** Which of the outcome's stages is on show. A cascade moves on by itself. */
function useStage(outcome: Outcome, stageMs: number): number {
  const isCalm = useReducedMotion();
  const [reached, setReached] = useState({ outcome, stage: 0 });
  const last = outcome.stages.length - 1;
  const stage = isCalm ? last : reached.outcome === outcome ? reached.stage : 0;
  useEffect(() => {
    if (stage === last) return undefined;
    const timer = setTimeout(() => setReached({ outcome, stage: stage + 1 }), stageMs * 1.6);
    return () => clearTimeout(timer);
  }, [outcome, stage, last, stageMs]);
  return stage;
}

interface SchemePanelProps extends RingHandlers {
  name: SchemeName;
  comparison: Comparison;
  typedKey: string;
}

/** One scheme: its rule, its drawing, and what the last change cost it. */
export function SchemePanel({ name, comparison, typedKey, ...handlers }: SchemePanelProps): ReactElement {
  const text = useText(SHARDING_TEXT);
  const drawing = useRef<HTMLDivElement>(null);
  const box = usePictureBox(drawing);
  const { outcomes, lastChange, keyCount, nextId, nodes } = comparison;
  const { before, stages } = outcomes[name];
  const flightMs = Math.min(FLIGHT_MS, CASCADE_MS / 1.6 / stages.length);
  const index = useStage(outcomes[name], flightMs);
  const stage = stages[index];
  const scene: Scene = {
    box,
    comparison,
    before,
    from: stages[index - 1]?.placement ?? before,
    stage,
    positions: schemeNamed(name, keyCount).positions,
    route:
      typedKey && stage.placement.nodes.length > 0 ? routeOf(typedKey, name, stage.placement) : undefined,
    flightMs,
  };
  // A new React key restarts the animation of the marks. The ring has none, as the user may be dragging one of its nodes.
  const journey = JSON.stringify([lastChange, nextId, nodes.length, index]);
  return (
    <section className="scheme" aria-label={text.names[name]} data-scheme={name}>
      <h3>{text.names[name]}</h3>
      <p className="scheme-rule">
        {scene.route ? (
          <RouteWords name={name} scene={scene} route={scene.route} />
        ) : (
          ruleOf(name, scene, text)
        )}
      </p>
      <div ref={drawing} className="scheme-drawing" style={{ '--flight': `${flightMs}ms` } as CSSProperties}>
        {box.em > 0 && box.height > 0 && (
          <>
            {name === 'modulo' && <Buckets key={journey} scene={scene} />}
            {name === 'ring' && <Ring scene={scene} {...handlers} />}
            {name === 'slots' && <SlotTable key={journey} scene={scene} />}
          </>
        )}
      </div>
      <Cost name={name} scene={scene} />
    </section>
  );
}

function ruleOf(name: SchemeName, { before, stage, comparison }: Scene, { rules }: ShardingText): string {
  if (name === 'slots') return rules.slots;
  if (name === 'ring') return comparison.points === 1 ? rules.ring : rules.virtual(comparison.points);
  const [was, count] = [before, stage.placement].map(({ nodes }) => bucketsOf(nodes).length);
  return count === 0
    ? rules.none
    : was === count || was === 0
      ? rules.modulo(count)
      : rules.moduloChanged(was, count);
}

function RouteWords({ name, scene, route }: { name: SchemeName; scene: Scene; route: Route }): ReactElement {
  const { routes, states } = useText(SHARDING_TEXT);
  const { placement } = scene.stage;
  const { hashed, hash, place, owner } = route;
  const letters = Array.from(hashed);
  const key =
    letters.length > LONGEST_SHOWN_KEY ? `${letters.slice(0, LONGEST_SHOWN_KEY - 1).join('')}…` : hashed;
  return (
    <span className="scheme-route">
      {routes[name](key, hash, place, bucketsOf(placement.nodes).length)}{' '}
      <b>{owner === NOBODY ? states.unserved : nameIn(placement, owner)}</b>
    </span>
  );
}
