import { type KeyboardEvent, type PointerEvent, type ReactElement, useId, useRef } from 'react';
import { nameOfNode, type ShardNode } from '../../sharding/placement.ts';
import { pointOf } from '../../sharding/ring.ts';
import { formatShare } from '../common/format.ts';
import { useText } from '../text/text.ts';
import { discSpots, onCircle, positionAt } from './ring-geometry.ts';
import { coloursOfNode, hasNamedKeys, nodeIdsOf, type Scene, stateOfNode } from './scene.ts';
import { SHARDING_TEXT } from './text.ts';

export interface RingHandlers {
  chosenId: number;
  onChoose: (id: number) => void;
  onMove: (node: ShardNode, position: number, isFinal: boolean) => void;
}

/** In em. */
export const DISC = 1.3;
const KEY_STEP = 0.02;
const LEAST_DRAG_PX = 4;

/** The nodes on the ring. Drag one, or choose it with Up and Down and move it with Left and Right. */
export function RingNodes({
  scene,
  radius,
  chosenId,
  onChoose,
  onMove,
}: RingHandlers & { scene: Scene; radius: number }): ReactElement {
  const text = useText(SHARDING_TEXT);
  const prefix = useId();
  const drag = useRef<{ x: number; y: number; position?: number }>(undefined);
  const { before, stage, box } = scene;
  const { width, height, em } = box;
  const running = stage.placement.nodes;
  const nodes = nodeIdsOf(scene).map(
    (id) => [...running, ...before.nodes].find((node) => node.id === id) ?? { id, weight: 1 },
  );
  const spots = discSpots(
    nodes.map((node) => pointOf(node)),
    radius,
    DISC * em,
    hasNamedKeys(scene) ? -1 : 1,
  );
  const chosen = running.find(({ id }) => id === chosenId) ?? running.at(0);

  const press = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -KEY_STEP, ArrowRight: KEY_STEP }[event.key];
    const turn = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!chosen || !(step ?? turn)) return;
    event.preventDefault();
    if (step) onMove(chosen, (pointOf(chosen) + step + 1) % 1, true);
    if (turn) onChoose(running[(running.indexOf(chosen) + turn + running.length) % running.length].id);
  };
  const grab = (event: PointerEvent<SVGGElement>): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { x: event.clientX, y: event.clientY };
  };
  const pull = ({ clientX, clientY, currentTarget }: PointerEvent<SVGGElement>, node: ShardNode): void => {
    const held = drag.current;
    if (
      !held ||
      (held.position === undefined && Math.hypot(clientX - held.x, clientY - held.y) < LEAST_DRAG_PX)
    )
      return;
    const { left, top } = (currentTarget.ownerSVGElement as SVGSVGElement).getBoundingClientRect();
    held.position = positionAt({ x: clientX - left - width / 2, y: clientY - top - height / 2 });
    onMove(node, held.position, false);
  };
  const drop = (node: ShardNode): void => {
    const position = drag.current?.position;
    drag.current = undefined;
    if (position === undefined) onChoose(node.id);
    else onMove(node, position, true);
  };
  return (
    <svg
      className="ring-nodes"
      viewBox={`${-width / 2} ${-height / 2} ${width} ${height}`}
      role="listbox"
      tabIndex={0}
      aria-label={text.ringNodes}
      aria-activedescendant={chosen && `${prefix}${chosen.id}`}
      onKeyDown={press}
    >
      {nodes.map((node, index) => {
        const state = stateOfNode(scene, node.id);
        const isRunning = running.includes(node);
        const [{ x, y }, point] = [spots[index], onCircle(pointOf(node), radius)];
        return (
          <g
            key={node.id}
            id={`${prefix}${node.id}`}
            role="option"
            aria-label={text.nodeAt(nameOfNode(node.id), formatShare(pointOf(node)))}
            aria-selected={node === chosen}
            aria-disabled={!isRunning}
            data-state={state}
            style={coloursOfNode(scene, node.id)}
            {...(isRunning && {
              onPointerDown: grab,
              onPointerMove: (event) => pull(event, node),
              onLostPointerCapture: () => drop(node),
            })}
          >
            <line x1={point.x} y1={point.y} x2={x} y2={y} />
            <circle cx={x} cy={y} r={(state ? 1.3 : 1) * DISC * em} />
            <text className="node-name" x={x} y={y - (state ? 0.55 * em : 0)}>
              {nameOfNode(node.id)}
            </text>
            {state && (
              <text x={x} y={y + 0.5 * em}>
                {text.states[state]}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}
