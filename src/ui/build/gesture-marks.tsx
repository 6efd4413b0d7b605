import type { ReactElement } from 'react';
import { Named } from '../common/named.tsx';
import { along } from '../stage/geometry.ts';
import type { Layout, Point } from '../stage/layout.ts';
import { Fence } from '../stage/links.tsx';
import { hostTabOf } from './drops.ts';
import type { Gesture } from './gesture.ts';
import { isPossible } from './move.ts';
import { cardOf, edgeOf, styleOf } from './strokes.ts';
import type { BuildText } from './text.ts';
import type { Press } from './use-gestures.ts';

interface GestureMarksProps {
  drag: Press;
  gesture: Gesture;
  layout: Layout;
  text: BuildText;
}

/** A drag as it goes: its line, loop or card, and a sentence that says what a release would do. */
export function GestureMarks(props: GestureMarksProps): ReactElement {
  const { drag, gesture, layout, text } = props;
  const { move, stroke, isAimed } = gesture;
  const tone = isPossible(move) ? (move.isHarmful ? 'fault' : 'recovery') : isAimed ? 'suspicion' : 'plain';
  const isLow = drag.path[drag.path.length - 1].y > layout.height * 0.62;
  return (
    <div className="build-gesture" data-tone={tone}>
      {stroke ? <DrawnCut {...props} /> : <CarriedCard {...props} />}
      <p className="build-note panel" data-side={isLow ? 'top' : 'bottom'} role="status">
        <Named>{isPossible(move) ? text.release(move.sentence) : move.sentence}</Named>{' '}
        {stroke && isPossible(move) && !drag.isOneWay && (
          <span className="build-keys">{text.releaseKeys}</span>
        )}
      </p>
    </div>
  );
}

function DrawnCut({
  drag: { path, isOneWay },
  gesture: { stroke, move },
  layout,
}: GestureMarksProps): ReactElement {
  const from = stroke?.names ?? [];
  const to = [...layout.places.keys()].filter((name) => !from.includes(name));
  const [first, last] = [path[0], path[path.length - 1]];
  const spell = (points: readonly Point[]): string => points.map(({ x, y }) => `${x},${y}`).join(' ');
  return (
    <svg className="stage-layer" aria-hidden="true">
      {isPossible(move) && <Fence cut={{ from, to, isOneWay }} layout={layout} />}
      {stroke?.shape === 'loop' ? (
        <polygon className="build-trail" points={spell(path)} />
      ) : (
        <>
          <polyline className="build-trail" points={spell(path)} />
          {/* A straight cut runs right across the stage, so it is drawn past both ends of the drag. */}
          <polyline
            className="build-stroke"
            points={spell([along(first, last, -50), along(first, last, 50)])}
          />
        </>
      )}
    </svg>
  );
}

function CarriedCard({ drag: { card = '', drop, path }, layout, text }: GestureMarksProps): ReactElement {
  const [home, pointer] = [cardOf(layout, card), path[path.length - 1]];
  const [target, tab] = [cardOf, hostTabOf].map((boxOf) => drop && boxOf(layout, drop.target));
  const [from, to] = [home && edgeOf(home, pointer), target && home ? edgeOf(target, home) : pointer];
  return (
    <>
      <svg className="stage-layer" aria-hidden="true">
        {from && <line className="build-stroke" x1={from.x} y1={from.y} x2={to.x} y2={to.y} />}
      </svg>
      {target && <div className="build-ring" style={styleOf(target)} />}
      {tab && (
        <div className="build-host-tab" data-active={drop?.isOnHostTab} style={styleOf(tab)}>
          {text.sameHost}
        </div>
      )}
      {/* Over a target, the line and the ring say enough, and the target's name must stay in sight. */}
      <div className="build-ghost" style={{ left: pointer.x, top: pointer.y }} hidden={target !== undefined}>
        <Named>{card}</Named>
      </div>
    </>
  );
}
