import type { MessageKind } from '../../lab/history/message-kinds.ts';
import type { Palette } from '../theme/palette.ts';
import { BLOCKED_AT, type Flight } from './flights.ts';
import { along, pointOn, routeBetween } from './geometry.ts';
import type { Layout, Point } from './layout.ts';
import { KIND_TONES } from './message-tones.ts';

export interface FlightScene {
  layout: Layout;
  palette: Palette;
  hues: ReadonlyMap<string, number>;
  labels: Record<MessageKind, string>;
  /** Where the console's commands come from. */
  offStage: Point;
  inspected: number | undefined;
}

export interface DrawnFlight extends Point {
  flight: Flight;
}

const RADIUS_PX = { routine: 2.5, traffic: 3, notable: 5, decisive: 8 };
const UNLABELLED: MessageKind[] = ['handshake', 'snapshot', 'command'];
const LABEL_HEIGHT_PX = 20;

/** Requests are filled and replies hollow; routine ones are dim. Returns where each was drawn. */
export function drawFlights(
  context: CanvasRenderingContext2D,
  flights: readonly Flight[],
  scene: FlightScene,
): DrawnFlight[] {
  const { layout, palette } = scene;
  const scale = layout.density === 'full' ? 1 : layout.density === 'compact' ? 0.85 : 0.62;
  const drawn = flights.flatMap((flight) => {
    const place = placeOf(flight, scene);
    return place ? [{ ...place, flight }] : [];
  });
  for (const { x, y, flight } of drawn) {
    const { weight, isReply, isBlocked, id } = flight.message;
    const fade = isBlocked && flight.progress > BLOCKED_AT ? (1 - flight.progress) / (1 - BLOCKED_AT) : 1;
    const colour = colourOf(flight, scene);
    context.globalAlpha = fade * (weight === 'routine' ? 0.75 : 1);
    context.beginPath();
    context.arc(x, y, RADIUS_PX[weight] * scale, 0, 2 * Math.PI);
    context.fillStyle = isReply ? palette.surface : colour;
    context.fill();
    context.lineWidth = weight === 'decisive' ? 3 * scale : 1.25;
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
  drawLabels(context, drawn, scene);
  return drawn;
}

function placeOf({ message, progress }: Flight, { layout, offStage }: FlightScene): Point | undefined {
  const [from, to] = [layout.centres.get(message.from), layout.centres.get(message.to)];
  if (!from && !to) return undefined;
  const share = message.isBlocked ? Math.min(progress, BLOCKED_AT) : progress;
  const route = routeBetween(layout, message.from, message.to);
  return route
    ? pointOn(route, share, message.weight === 'decisive' ? 0 : 3.5)
    : along(from ?? offStage, to ?? offStage, share);
}

function colourOf({ message }: Flight, { palette, hues }: FlightScene): string {
  const tone = KIND_TONES[message.kind];
  if (tone) return palette[tone === 'suspicion' ? 'suspicion-mark' : tone];
  if (message.kind === 'command') return palette.ink;
  const hue = hues.get(message.to) ?? hues.get(message.from);
  return message.weight === 'routine' || hue === undefined
    ? palette['line-strong']
    : palette.shards[hue % palette.shards.length];
}

/** A label that would cover another is left out. */
function drawLabels(
  context: CanvasRenderingContext2D,
  drawn: readonly DrawnFlight[],
  scene: FlightScene,
): void {
  const { palette, labels } = scene;
  const taken: (Point & { width: number })[] = [];
  context.font = `620 14px ${palette.font}`;
  context.textAlign = 'center';
  context.lineJoin = 'round';
  for (const { x, y, flight } of drawn) {
    const { kind, weight } = flight.message;
    if (weight === 'routine' || weight === 'traffic' || UNLABELLED.includes(kind) || taken.length >= 8)
      continue;
    const { width } = context.measureText(labels[kind]);
    const covers = (other: (typeof taken)[0]): boolean =>
      Math.abs(other.x - x) < (other.width + width) / 2 + 6 && Math.abs(other.y - y) < LABEL_HEIGHT_PX;
    if (taken.some(covers)) continue;
    taken.push({ x, y, width });
    context.lineWidth = 5;
    context.strokeStyle = palette.surface;
    context.strokeText(labels[kind], x, y - 15);
    context.fillStyle = KIND_TONES[kind] === 'suspicion' ? palette.suspicion : colourOf(flight, scene);
    context.fillText(labels[kind], x, y - 15);
  }
}
