import { easeCubicInOut } from 'd3';
import { keyCountsOf, nameOfNode, NOBODY, type Placement } from '../../sharding/placement.ts';
import { formatShare } from '../common/format.ts';
import type { Size } from '../common/use-size.ts';
import type { Palette } from '../theme/palette.ts';

export interface SchemeScene {
  size: Size;
  palette: Palette;
  positions: Float64Array;
  /** 1 for each key that has moved. Those are drawn strong. */
  moved: Uint8Array;
  from: Placement;
  to: Placement;
  /** Every node that has a pile, the dead included. */
  nodeIds: readonly number[];
  /** The tallest pile that there must be room for. */
  mostKeys: number;
  capacity: number;
  hubLabel: string;
  capacityLabel: string;
}

const CIRCLE_SHARE = 0.5;
const LABELS_PX = 40;
/** For the words that say which nodes fell. */
const FALLEN_PX = 24;
/** Dots and type grow in a picture wider than this. */
const USUAL_WIDTH_PX = 400;
const TURN = 2 * Math.PI;
/** Keys set off one after another, over this share of the flight. */
const STAGGER = 0.45;
const RESTING_ALPHA = 0.3;

/** Returns a function that draws the scene with its keys that far on their way, from 0 to 1. */
export function schemePainter(
  scene: SchemeScene,
): (context: CanvasRenderingContext2D, progress: number) => void {
  const piles = pilesFor(scene);
  const [starts, ends] = [scene.from, scene.to].map((placement) => spotsIn(placement, scene, piles));
  const hasMoves = scene.moved.includes(1);
  return (context, progress) => {
    const { from, to, moved, positions, size } = scene;
    const radius = Math.min(size.width / 2, (size.height * CIRCLE_SHARE) / 2) - 8;
    const hub = { x: size.width / 2, y: radius + 8 };
    const dotPx = 2 * zoomOf(size);
    drawRim(context, progress < 0.5 ? from : to, hub, radius, scene);
    for (let key = 0; key < positions.length; key++) {
      const scatter = (key * 0.618034) % 1;
      const flown = easeCubicInOut(Math.min(1, Math.max(0, (progress - scatter * STAGGER) / (1 - STAGGER))));
      const owner = (flown < 0.5 ? from : to).owners[key];
      context.fillStyle = colourOf(owner, scene.palette);
      context.globalAlpha = hasMoves && !moved[key] ? RESTING_ALPHA : 1;
      const [angle, reach] = [positions[key] * TURN, (radius - 12) * (0.56 + 0.44 * scatter)];
      context.fillRect(
        hub.x + reach * Math.sin(angle) - dotPx / 2,
        hub.y - reach * Math.cos(angle) - dotPx / 2,
        dotPx,
        dotPx,
      );

      const lift = from.owners[key] === to.owners[key] ? 0 : Math.sin(flown * Math.PI) * (24 + 40 * scatter);
      const x = starts[key * 2] + (ends[key * 2] - starts[key * 2]) * flown;
      const y = starts[key * 2 + 1] + (ends[key * 2 + 1] - starts[key * 2 + 1]) * flown - lift;
      if (owner !== NOBODY) context.fillRect(x, y, piles.dotPx, piles.dotPx);
    }
    context.globalAlpha = 1;
    drawLabels(context, scene, piles);
  };
}

function zoomOf({ width, height }: Size): number {
  return Math.max(1, Math.min(width, height) / USUAL_WIDTH_PX);
}

function colourOf(owner: number, palette: Palette): string {
  return owner === NOBODY ? palette.fault : palette.shards[owner % palette.shards.length];
}

interface Piles {
  columnPx: number;
  keysPerRow: number;
  pitchPx: number;
  dotPx: number;
  floorY: number;
  leftOf(id: number): number;
}

function pilesFor({ size, nodeIds, mostKeys, capacity }: SchemeScene): Piles {
  const columnPx = size.width / nodeIds.length;
  const floorY = size.height - LABELS_PX;
  const heightPx = floorY - size.height * CIRCLE_SHARE - 10 - (capacity === Infinity ? 0 : FALLEN_PX);
  const keysPerRow = Math.max(1, Math.ceil(Math.sqrt((mostKeys * columnPx * 0.8) / heightPx)));
  const pitchPx = Math.min((columnPx * 0.8) / keysPerRow, heightPx / Math.ceil(mostKeys / keysPerRow));
  const leftOf = (id: number): number => (nodeIds.indexOf(id) + 0.5) * columnPx - (keysPerRow * pitchPx) / 2;
  return { columnPx, keysPerRow, pitchPx, dotPx: pitchPx > 2.5 ? pitchPx * 0.8 : pitchPx, floorY, leftOf };
}

/** x and y of each key in its owner's pile. Newcomers lie on top. */
function spotsIn({ owners }: Placement, { moved }: SchemeScene, piles: Piles): Float32Array {
  const spots = new Float32Array(owners.length * 2);
  const heights = new Map<number, number>();
  for (const isNewcomer of [false, true]) {
    owners.forEach((owner, key) => {
      if (Boolean(moved[key]) !== isNewcomer) return;
      const place = heights.get(owner) ?? 0;
      heights.set(owner, place + 1);
      spots[key * 2] = piles.leftOf(owner) + (place % piles.keysPerRow) * piles.pitchPx;
      spots[key * 2 + 1] = piles.floorY - (Math.floor(place / piles.keysPerRow) + 1) * piles.pitchPx;
    });
  }
  return spots;
}

function drawRim(
  context: CanvasRenderingContext2D,
  { arcs }: Placement,
  hub: { x: number; y: number },
  radius: number,
  scene: SchemeScene,
): void {
  const gap = arcs.length <= 60 ? 1 / radius : 0;
  context.lineWidth = arcs.length > 0 ? 10 : 1.5;
  for (const { from, to, owner } of arcs.length > 0 ? arcs : [{ from: 0, to: 1, owner: undefined }]) {
    const [start, end] = [from, to].map((position) => position * TURN - TURN / 4);
    context.beginPath();
    context.arc(hub.x, hub.y, radius, start, Math.max(start, end - (to < 1 ? gap * 2 : 0)));
    context.strokeStyle = owner === undefined ? scene.palette['line-strong'] : colourOf(owner, scene.palette);
    context.stroke();
  }
  context.font = `600 ${14 * zoomOf(scene.size)}px ${scene.palette.font}`;
  context.textAlign = 'center';
  context.fillStyle = scene.palette.ink;
  context.fillText(scene.hubLabel, hub.x, hub.y + 5, radius - 14);
}

function drawLabels(
  context: CanvasRenderingContext2D,
  { nodeIds, to, palette, size, capacity, capacityLabel }: SchemeScene,
  piles: Piles,
): void {
  const counts = keyCountsOf(to);
  const every = Math.ceil(30 / piles.columnPx);
  const sizePx = piles.columnPx > 110 ? 16 : piles.columnPx > 40 ? 14 : 12;
  context.fillStyle = palette['line-strong'];
  context.fillRect(0, piles.floorY + 1, size.width, 1);
  nodeIds.forEach((id, index) => {
    if (index % every !== 0) return;
    const x = Math.min(size.width - 15, Math.max(12, (index + 0.5) * piles.columnPx));
    const count = counts.get(id);
    context.font = `650 ${sizePx}px ${palette.font}`;
    context.fillStyle = count === undefined ? palette.fault : colourOf(id, palette);
    context.fillText(nameOfNode(id), x, piles.floorY + 18);
    context.font = `400 ${sizePx}px ${palette.font}`;
    context.fillStyle = count === undefined ? palette.fault : palette.muted;
    context.fillText(count === undefined ? '×' : formatShare(count / to.owners.length), x, piles.floorY + 35);
  });
  if (capacity === Infinity) return;
  const heightOf = (weight: number): number =>
    piles.floorY - ((capacity * weight) / piles.keysPerRow) * piles.pitchPx;
  context.fillStyle = palette.fault;
  for (const [index, id] of nodeIds.entries()) {
    context.fillRect(
      index * piles.columnPx,
      heightOf(to.nodes.find((node) => node.id === id)?.weight ?? 1),
      piles.columnPx,
      1.5,
    );
  }
  Object.assign(context, {
    textAlign: 'right',
    lineWidth: 4,
    lineJoin: 'round',
    strokeStyle: palette.surface,
  });
  context.strokeText(capacityLabel, size.width, heightOf(1) - 5);
  context.fillText(capacityLabel, size.width, heightOf(1) - 5);
}
