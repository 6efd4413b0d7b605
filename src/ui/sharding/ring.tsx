import { groups } from 'd3';
import type { CSSProperties, ReactElement } from 'react';
import { NAMED_KEYS } from '../../sharding/keys.ts';
import { type Arc, keyCountsOf, nameOfNode, NOBODY, ownerAt } from '../../sharding/placement.ts';
import { walkFrom } from '../../sharding/ring.ts';
import { useText } from '../text/text.ts';
import { KeyChips, KeyDots, Pin, scatterOf } from './key-marks.tsx';
import { arcPath, chipSpots, onCircle } from './ring-geometry.ts';
import { DISC, type RingHandlers, RingNodes } from './ring-nodes.tsx';
import { CHIP, coloursOfNode, hasNamedKeys, nodeIdsOf, type Scene, stateOfNode } from './scene.ts';
import { SHARDING_TEXT } from './text.ts';

/** More nodes than this would hide the ring. */
const MOST_DISCS = 13;
/** In em. */
const BAND = { from: 0.7, to: 2.3 };
const LEAST_STORY_RADIUS = 5;

/** The stretches whose owner is not the one that they had before. */
function changedArcs(before: readonly Arc[], after: readonly Arc[]): Arc[] {
  const ends = [...new Set([0, ...[...before, ...after].map(({ to }) => to)])].sort((a, b) => a - b);
  return ends
    .slice(1)
    .map((to, index) => ({ from: ends[index], to, owner: ownerAt(after, ends[index]) }))
    .filter(({ from, owner }) => owner !== ownerAt(before, from));
}

/** Consistent hashing: keys and nodes on one circle. */
export function Ring({ scene, ...handlers }: RingHandlers & { scene: Scene }): ReactElement {
  const text = useText(SHARDING_TEXT);
  const { box, before, stage, positions, route, comparison } = scene;
  const { width, height, em } = box;
  const { arcs, owners } = stage.placement;
  const isNamed = hasNamedKeys(scene);
  const hasDiscs = comparison.points === 1 && nodeIdsOf(scene).length <= MOST_DISCS;
  const [sideEm, topEm] = isNamed
    ? [1.25 + CHIP.width, 1.4 + CHIP.height]
    : [BAND.to + 0.2, hasDiscs ? 3 * DISC : BAND.to + 0.2];
  const radius = Math.max(2 * em, Math.min(width / 2 - sideEm * em, height / 2 - topEm * em));
  const keySpots = isNamed
    ? chipSpots(positions, radius, em)
    : Array.from(positions, (position, key) => {
        const { x, y } = onCircle(
          position,
          radius + (BAND.from + (BAND.to - BAND.from) * scatterOf(key)) * em,
        );
        return { x: x + width / 2, y: y + height / 2 };
      });

  // One key's walk stands for all: the typed one, or else the first that misses.
  const example = Math.max(0, stage.fates.indexOf('miss'));
  const walker = route?.place ?? (isNamed && hasDiscs ? positions[example] : undefined);
  const tellsStory = isNamed && hasDiscs && arcs.length > 0;
  const walkRadius = radius - (hasDiscs ? DISC + 0.7 : 0.9) * em;
  const pathOf = (each: readonly Arc[], reach: number): string =>
    each.map(({ from, to }) => arcPath(from, to, reach)).join('');
  return (
    <>
      <svg
        role="img"
        aria-label={text.pictures.ring}
        viewBox={`${-width / 2} ${-height / 2} ${width} ${height}`}
      >
        <circle className="ring-track" r={radius} />
        {hasDiscs && <path className="ring-changed" d={pathOf(changedArcs(before.arcs, arcs), radius)} />}
        {groups(arcs, ({ owner }) => owner).map(([id, owned]) => (
          <path key={id} className="ring-arc" style={coloursOfNode(scene, id)} d={pathOf(owned, radius)} />
        ))}
        {isNamed &&
          keySpots.map((spot, key) => {
            const { x, y } = onCircle(positions[key], radius);
            const isMiss = stage.fates[key] === 'miss';
            const walk = { '--turn': `${walkFrom(arcs, positions[key])}turn` } as CSSProperties;
            return (
              <g key={key} className="ring-key" style={coloursOfNode(scene, isMiss ? NOBODY : owners[key])}>
                <line x1={x} y1={y} x2={spot.x} y2={spot.y} />
                <circle cx={x} cy={y} r={0.27 * em} />
                {isMiss && <circle className="ring-walker" cx={x} cy={y} r={0.5 * em} style={walk} />}
              </g>
            );
          })}
        {isNamed && <KeyChips scene={scene} from={keySpots} to={keySpots} />}
        {walker !== undefined && arcs.length > 0 && (
          <Walk
            from={walker}
            length={walkFrom(arcs, walker)}
            radius={walkRadius}
            em={em}
            isMiss={!route && stage.fates[example] === 'miss'}
          />
        )}
        {route && <Pin {...onCircle(route.place, walkRadius)} em={em} />}
        {!tellsStory && arcs.length > 0 && (
          <Shares scene={scene} radius={radius - (hasDiscs ? DISC : 0.5) * em} />
        )}
      </svg>
      {!isNamed && (
        <KeyDots
          scene={scene}
          from={keySpots}
          to={keySpots}
          dotPx={Math.max(1.6, (5.5 * em) / Math.sqrt(positions.length + 60))}
        />
      )}
      {tellsStory && !route && radius >= LEAST_STORY_RADIUS * em && (
        <Story
          scene={scene}
          example={example}
          widthPx={Math.max(7 * em, 2 * (radius - 3 * em))}
          isBrief={radius < 7 * em}
        />
      )}
      {hasDiscs && <RingNodes scene={scene} radius={radius} {...handlers} />}
    </>
  );
}

/** An arrow inside the ring, from a key to the next point clockwise. */
function Walk({
  from,
  length,
  radius,
  em,
  isMiss,
}: {
  from: number;
  length: number;
  radius: number;
  em: number;
  isMiss: boolean;
}): ReactElement {
  const [start, foot] = [onCircle(from, radius + 0.8 * em), onCircle(from, radius)];
  return (
    <g className="ring-walk" data-tone={isMiss ? 'fault' : undefined}>
      <path d={`M${start.x},${start.y}L${foot.x},${foot.y}${arcPath(from, from + length, radius)}`} />
      <polygon
        transform={`rotate(${(from + length) * 360}) translate(0 ${-radius}) scale(${0.4 * em})`}
        points="0.6,0 -1.3,-1 -1.3,1"
      />
    </g>
  );
}

function Story({
  scene,
  example,
  widthPx,
  isBrief,
}: {
  scene: Scene;
  example: number;
  widthPx: number;
  isBrief: boolean;
}): ReactElement {
  const { story } = useText(SHARDING_TEXT);
  const { before, stage } = scene;
  const [was, owner] = [before, stage.placement].map(({ owners }) => owners[example]);
  const isMiss = stage.fates[example] === 'miss' && was !== NOBODY && was !== owner;
  const isLost = stateOfNode(scene, was) !== undefined;
  return (
    <p className="ring-story" style={{ width: widthPx }}>
      <b>{(isMiss ? story.walksNow : story.walks)(NAMED_KEYS[example], nameOfNode(owner))}</b>
      {isMiss ? (
        <span data-tone="fault">{(isLost ? story.lost : story.left)(nameOfNode(was))}</span>
      ) : (
        !isBrief && <span className="muted">{story.drag}</span>
      )}
    </p>
  );
}

/** How many keys each node has, as bars in the middle of the ring. */
function Shares({ scene, radius }: { scene: Scene; radius: number }): ReactElement {
  const text = useText(SHARDING_TEXT);
  const { box, before, stage, comparison } = scene;
  const { em } = box;
  const ids = nodeIdsOf(scene);
  const counts = keyCountsOf(stage.placement);
  const { capacity } = comparison;
  const most = Math.max(
    capacity < Infinity ? capacity : 1,
    ...counts.values(),
    ...keyCountsOf(before).values(),
  );
  const columnPx = Math.min(2.8 * em, (1.5 * radius) / ids.length);
  const [floor, tallestPx] = [0.62 * radius - 1.3 * em, Math.max(em, 1.2 * radius - 2.6 * em)];
  const half = (columnPx * ids.length) / 2;
  const capacityY = floor - (capacity / most) * tallestPx;
  return (
    <g>
      {radius >= 4.5 * em && (
        <text className="muted-ink" y={floor - tallestPx - em}>
          {text.keysPerNode}
        </text>
      )}
      {ids.map((id, index) => {
        const heightPx = ((counts.get(id) ?? 0) / most) * tallestPx;
        const x = (index + 0.5) * columnPx - half;
        return (
          <g
            key={id}
            className="ring-share"
            data-state={stateOfNode(scene, id)}
            style={coloursOfNode(scene, id)}
          >
            <rect x={x - 0.38 * columnPx} y={floor - heightPx} width={0.76 * columnPx} height={heightPx} />
            {columnPx >= 1.75 * em && id < 9 && (
              <text x={x} y={floor + 0.8 * em}>
                {nameOfNode(id)}
              </text>
            )}
            {!counts.has(id) && columnPx >= em && (
              <text className="node-state" x={x} y={floor - 0.6 * em}>
                ×
              </text>
            )}
          </g>
        );
      })}
      <line className="gridline" x1={-half} x2={half} y1={floor} y2={floor} />
      {capacity < Infinity && (
        <line className="capacity" x1={-half} x2={half} y1={capacityY} y2={capacityY} />
      )}
    </g>
  );
}
