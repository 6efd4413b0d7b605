import type { MessageMark } from '../../lab/history/messages.ts';
import { type Palette, canvasShardColour } from '../theme/palette.ts';
import { isLabelled } from './flight-labels.ts';
import { BLOCKED_AT, type Flight } from './flights.ts';
import type { Manner } from './floor.tsx';
import { along, arrowheadOf, pathOf, pointOn, type Route, routeBetween } from './geometry.ts';
import { hasWords, type Layout, type Point } from './layout.ts';
import { KIND_TONES } from './message-tones.ts';

export interface FlightScene {
  layout: Layout;
  manner: Manner;
  palette: Palette;
  hues: ReadonlyMap<string, number>;
  /** Where the console's commands come from. */
  offStage: Point;
  inspected: number | undefined;
  landingOf: (message: MessageMark) => Point | undefined;
}

export interface DrawnFlight extends Point {
  flight: Flight;
  route: Route;
  /** How far along its route it is. */
  share: number;
  colour: string;
}

const RADIUS_PX = { routine: 2.5, traffic: 3, notable: 5, decisive: 6 };
/** With more than this under way, their arrows would be a tangle. */
const MOST_ARROWS = 8;
const TOSS_PX = 50;

/** Requests are filled and replies hollow; routine ones are dim. Returns where each was drawn. */
export function drawFlights(
  context: CanvasRenderingContext2D,
  flights: readonly Flight[],
  scene: FlightScene,
): DrawnFlight[] {
  const { layout, palette } = scene;
  const scale = hasWords(layout) ? 1 : 0.62;
  const drawn = flights.flatMap((flight) => {
    const { message, progress } = flight;
    const route = routeOf(message, scene);
    if (!route) return [];
    const share = message.isBlocked ? Math.min(progress, BLOCKED_AT) : progress;
    const point = pointOn(route, share, isLabelled(message) ? 0 : 3.5);
    return { ...point, flight, route, share, colour: colourOf(message, scene) };
  });
  const decisive = drawn.filter(
    ({ flight: { message } }) => message.weight === 'decisive' && isLabelled(message),
  );
  const arrows =
    decisive.length <= MOST_ARROWS ? decisive.filter(({ flight }) => !flight.message.isBlocked) : [];
  for (const { route, colour, flight } of arrows) {
    context.globalAlpha = flight.message.isRefusal ? 0.3 : 0.6;
    context.lineWidth = 2;
    context.fillStyle = context.strokeStyle = colour;
    context.stroke(new Path2D(pathOf(route)));
    context.fill(new Path2D(arrowheadOf(route, 11 * scale)));
  }
  // Only the detailed stage has a legend for dots. Elsewhere an arrow and its label are enough.
  const dots = scene.manner === 'detailed' ? drawn : drawn.filter((each) => !arrows.includes(each));
  for (const { x, y, flight, colour } of dots) {
    const { weight, isReply, isBlocked, id } = flight.message;
    const fade = isBlocked && flight.progress > BLOCKED_AT ? (1 - flight.progress) / (1 - BLOCKED_AT) : 1;
    context.globalAlpha = fade * (weight === 'routine' ? 0.75 : 1);
    context.beginPath();
    context.arc(x, y, RADIUS_PX[weight] * scale, 0, 2 * Math.PI);
    context.fillStyle = isReply ? palette.surface : colour;
    context.fill();
    context.lineWidth = weight === 'decisive' ? 2.5 * scale : 1.25;
    context.strokeStyle = colour;
    context.stroke();
    if (id !== scene.inspected) continue;
    context.beginPath();
    context.arc(x, y, RADIUS_PX[weight] * scale + 6, 0, 2 * Math.PI);
    context.lineWidth = 2;
    context.strokeStyle = palette.ink;
    context.stroke();
  }
  context.globalAlpha = 1;
  return drawn;
}

function routeOf(message: MessageMark, { layout, offStage, landingOf }: FlightScene): Route | undefined {
  const [from, to] = [layout.places.get(message.from), layout.places.get(message.to)];
  if (!from && !to) return undefined;
  const landing = from && landingOf(message);
  if (landing) {
    // A ballot leaves by the nearer edge of its voter's card, and is tossed in an arc.
    const side = landing.y > from.y ? 1 : -1;
    const start = { x: from.x, y: from.y + (side * from.height) / 2 };
    const y = side < 0 ? landing.y - TOSS_PX : Math.max(start.y + TOSS_PX / 2, landing.y);
    return { from: start, bend: { x: along(start, landing, 0.3).x, y }, to: landing };
  }
  if (
    from &&
    to &&
    from.y === to.y &&
    message.weight === 'decisive' &&
    Math.abs(from.x - to.x) > from.width
  ) {
    // Neighbours in a row talk over their heads, where a label has room.
    const [start, end] = [from, to].map(({ x, y, height }) => ({ x, y: y - height / 2 - 2 }));
    const rise =
      Math.min(TOSS_PX + Math.abs(from.x - to.x) / 5, 2 * start.y - TOSS_PX) * (from.x < to.x ? 1 : 0.7);
    return { from: start, bend: { x: (from.x + to.x) / 2, y: start.y - rise }, to: end };
  }
  const [start, end] = [from ?? offStage, to ?? offStage];
  return (
    routeBetween(layout, message.from, message.to) ?? { from: start, bend: along(start, end, 0.5), to: end }
  );
}

function colourOf(message: MessageMark, { palette, hues }: FlightScene): string {
  const tone = KIND_TONES[message.kind];
  if (message.isRefusal) return palette.muted;
  if (message.write && message.isBlocked) return palette.fault;
  if (tone) return palette[tone];
  if (message.kind === 'command') return palette.ink;
  const hue = hues.get(message.to) ?? hues.get(message.from);
  if (message.weight === 'routine') return palette['line-strong'];
  return hue === undefined ? palette.muted : canvasShardColour(palette, hue);
}
