import type { Lane } from '../../lab/probes/hot-key.ts';
import { type Palette, canvasShardColour } from '../theme/palette.ts';
import { type LanePlace, type Layout, pack } from './layout.ts';

type Point = { x: number; y: number };

/** Of a request's way from the client, the share that the bend takes. */
const BEND_SHARE = 0.2;
/** Smaller than this, a dot is drawn as a square, which looks the same and costs far less. */
const LEAST_ROUND_RADIUS = 2.3;

/** The roads, the requests on their way along them, and the queues at their ends. */
export function drawRequests(
  context: CanvasRenderingContext2D,
  lanes: readonly Lane[],
  layout: Layout,
  palette: Palette,
): void {
  lanes.forEach((_, index) => drawRoad(context, layout, layout.lanes[index], palette));
  lanes.forEach((lane, index) => {
    const place = layout.lanes[index];
    const { road } = place;
    const { queue, trail } = lane;
    const { radius, tailX, centreOf } = pack(queue, road, layout.em);
    const ownColour = canvasShardColour(palette, lane.shard ?? 0);
    const bend = bendOf(layout, place);
    for (const { age, isHot } of trail) {
      const along = (age - BEND_SHARE) / (1 - BEND_SHARE);
      const point =
        along < 0 ? pointOn(bend, age / BEND_SHARE) : { x: road.x + along * road.width, y: bend[3].y };
      if (point.x < tailX - layout.em * 0.3)
        fill(context, [point], layout.em * 0.3, isHot ? palette.fault : ownColour, isHot);
    }
    const others = new Set(queue.otherPlaces);
    const hot = Array.from({ length: queue.length }, (__, at) => at).filter((at) => !others.has(at));
    fill(context, hot.map(centreOf), radius, palette.fault, true);
    fill(context, queue.otherPlaces.map(centreOf), radius, ownColour, false);
  });
}

/** A cubic curve from the client to the start of a road. */
function bendOf({ fork, isNarrow }: Layout, { road }: LanePlace): Point[] {
  const end = { x: road.x, y: road.y + road.height / 2 };
  const middle = (fork.x + end.x) / 2;
  const corner = { x: fork.x, y: end.y };
  return isNarrow
    ? [fork, corner, corner, end]
    : [fork, { x: middle, y: fork.y }, { x: middle, y: end.y }, end];
}

function pointOn(curve: Point[], t: number): Point {
  const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
  const mix = (axis: keyof Point): number =>
    curve.reduce((sum, point, index) => sum + point[axis] * weights[index], 0);
  return { x: mix('x'), y: mix('y') };
}

function drawRoad(
  context: CanvasRenderingContext2D,
  layout: Layout,
  place: LanePlace,
  palette: Palette,
): void {
  const [start, first, second, end] = bendOf(layout, place);
  const { road, card } = place;
  context.beginPath();
  context.moveTo(start.x, start.y);
  context.bezierCurveTo(first.x, first.y, second.x, second.y, end.x, end.y);
  if (card.y > road.y + road.height) {
    // The road runs above its card, and turns down to it.
    const turnX = road.x + road.width - layout.em * 0.7;
    context.lineTo(turnX, end.y);
    context.lineTo(turnX, card.y);
  } else {
    context.lineTo(card.x, end.y);
  }
  Object.assign(context, { strokeStyle: palette.line, lineWidth: layout.em * 0.18, lineJoin: 'round' });
  context.stroke();
}

/** Requests for the hot key are round and the others square, so that they differ in more than colour. */
function fill(
  context: CanvasRenderingContext2D,
  centres: Point[],
  radius: number,
  colour: string,
  isRound: boolean,
): void {
  context.fillStyle = colour;
  if (!isRound || radius < LEAST_ROUND_RADIUS) {
    for (const { x, y } of centres) context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    return;
  }
  context.beginPath();
  for (const { x, y } of centres) {
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
  context.fill();
}
