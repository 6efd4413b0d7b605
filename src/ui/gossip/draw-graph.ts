import type { BusMark } from '../../lab/gossip/heartbeats.ts';
import type { Palette } from '../theme/palette.ts';
import { type Point, pointOn, type Route, routeBetween } from './layout.ts';
import type { Arrow, NodeMark, Scene } from './scene.ts';

type Context = CanvasRenderingContext2D;

const TURN = 2 * Math.PI;
const TOP = -Math.PI / 2;
/** An arrow is bold while its news is this fresh, in the run's time. */
const FRESH_MS = 600;
/** The example heartbeat is there to be read, so its mark trails it for longer than the others. */
const EXAMPLE_TRAIL_MS = 1800;
const EVENT_MS = 1;
const BLOCKED_AT = 0.5;
const MOST_SEGMENTS = 16;

/** Every shape of the graph at one moment. Its words are in a layer above. */
export function drawGraph(
  context: Context,
  scene: Scene,
  marks: readonly BusMark[],
  nowMs: number,
  palette: Palette,
): void {
  context.lineCap = context.lineJoin = 'round';
  for (const arrow of scene.arrows) if (!arrow.isOnChain) drawArrow(context, arrow, scene, nowMs, palette);
  // In slow motion the other heartbeats hang in the air, and would draw the eye from the one that matters.
  const isFeaturing = scene.story && scene.featured && nowMs <= scene.featured.arrivalMs + EVENT_MS;
  const opacity = isFeaturing || marks.some(({ kind }) => kind === 'fail') ? 0.3 : 1;
  for (const mark of marks) drawMessage(context, mark, scene, palette, mark.kind === 'fail' ? 1 : opacity);
  for (const node of scene.nodes.values()) drawNode(context, node, scene.layout.em, nowMs, palette);
  for (const arrow of scene.arrows) if (arrow.isOnChain) drawArrow(context, arrow, scene, nowMs, palette);
  drawFeatured(context, scene, nowMs, palette);
}

/** How far a tally's ring reaches beyond its node. */
export function ringWidthOf(radius: number): number {
  return Math.max(2, radius * 0.24) * 1.5;
}

export function routeIn({ nodes }: Scene, from: string, to: string): Route | undefined {
  const [sender, receiver] = [nodes.get(from), nodes.get(to)];
  const gap = sender?.hasTally || receiver?.hasTally ? ringWidthOf(sender?.radius ?? 0) : 0;
  return sender && receiver && routeBetween(sender, receiver, gap + 2);
}

function newsColourOf({ story }: Scene, palette: Palette): string {
  return !story ? palette.ink : story.kind === 'failure' ? palette.vote : palette.recovery;
}

function drawArrow(context: Context, arrow: Arrow, scene: Scene, nowMs: number, palette: Palette): void {
  const route = routeIn(scene, arrow.from, arrow.to);
  if (!route) return;
  const { isNamed, em } = scene.layout;
  const { kind, atMs, isOnChain } = arrow;
  const freshness = kind === 'fail' ? 0 : Math.max(0, 1 - (nowMs - atMs) / FRESH_MS);
  const faintest = Math.max(0.1, Math.min(0.45, 16 / scene.nodes.size));
  const isBold = isNamed || isOnChain || kind === 'meet';
  context.globalAlpha = isBold ? 1 : Math.min(1, faintest + freshness * 0.6);
  context.strokeStyle = context.fillStyle =
    kind === 'fail' ? palette.fault : kind === 'meet' ? palette.ink : palette.recovery;
  context.lineWidth = em * (isNamed ? 0.17 : isBold ? 0.22 : 0.09);
  context.setLineDash(atMs === Infinity ? [em * 0.3, em * 0.5] : []);
  strokeArrow(context, route, em * (isBold ? 0.85 : 0.55));
  context.setLineDash([]);
  context.globalAlpha = 1;
}

function strokeArrow(context: Context, { start, bend, end }: Route, headSize: number): void {
  const angle = Math.atan2(end.y - bend.y, end.x - bend.x);
  const back = (turn: number, distance: number): [number, number] => [
    end.x - distance * Math.cos(angle + turn),
    end.y - distance * Math.sin(angle + turn),
  ];
  context.beginPath();
  context.moveTo(start.x, start.y);
  context.quadraticCurveTo(bend.x, bend.y, ...back(0, headSize * 0.8));
  context.stroke();
  context.beginPath();
  context.moveTo(end.x, end.y);
  context.lineTo(...back(0.42, headSize));
  context.lineTo(...back(-0.42, headSize));
  context.fill();
}

function drawMessage(context: Context, mark: BusMark, scene: Scene, palette: Palette, opacity: number): void {
  const route = routeIn(scene, mark.from, mark.to);
  if (!route) return;
  const { kind, isBlocked } = mark;
  const { em, isNamed } = scene.layout;
  const colours = { plain: palette['line-strong'], meet: palette.ink, fail: palette.fault };
  context.fillStyle = context.strokeStyle = kind === 'news' ? newsColourOf(scene, palette) : colours[kind];
  const radius = em * { plain: 0.2, news: 0.32, meet: 0.6, fail: 0.45 }[kind] * (isNamed ? 1.15 : 0.9);
  const progress = Math.min(mark.progress, isBlocked ? BLOCKED_AT : 1);
  const head = pointOn(route, progress);
  if (isBlocked && progress === BLOCKED_AT) {
    context.strokeStyle = palette.fault;
    context.lineWidth = em * 0.14;
    return strokeCross(context, head, em * 0.3);
  }
  const length = Math.hypot(route.end.x - route.start.x, route.end.y - route.start.y);
  const tail = kind === 'fail' ? route.start : pointOn(route, Math.max(0, progress - (radius * 7) / length));
  context.globalAlpha = 0.35 * opacity;
  context.lineWidth = kind === 'fail' ? em * 0.1 : radius;
  context.beginPath();
  context.moveTo(tail.x, tail.y);
  context.lineTo(head.x, head.y);
  context.stroke();
  context.globalAlpha = opacity;
  fillDisc(context, head, radius);
  context.globalAlpha = 1;
}

function drawFeatured(context: Context, scene: Scene, nowMs: number, palette: Palette): void {
  const { featured, story, layout } = scene;
  const route = featured && routeIn(scene, featured.from, featured.to);
  if (!route) return;
  const { em } = layout;
  const colour = (context.strokeStyle = context.fillStyle = newsColourOf(scene, palette));
  const crossingMs = Math.max(featured.arrivalMs - featured.atMs, story ? Number.EPSILON : EXAMPLE_TRAIL_MS);
  const progress = Math.min(1, Math.max(0, (nowMs - featured.atMs) / crossingMs));
  context.lineWidth = em * 0.15;
  strokeArrow(context, route, em * 0.85);

  if (progress < 1) drawEnvelope(context, pointOn(route, progress), em, colour, palette.surface);
}

function drawEnvelope(context: Context, { x, y }: Point, em: number, colour: string, paper: string): void {
  const [halfWidth, halfHeight] = [em * 0.95, em * 0.68];
  context.beginPath();
  context.roundRect(x - halfWidth, y - halfHeight, 2 * halfWidth, 2 * halfHeight, em * 0.25);
  context.fillStyle = colour;
  context.fill();
  context.moveTo(x - halfWidth * 0.7, y - halfHeight * 0.5);
  context.lineTo(x, y + halfHeight * 0.2);
  context.lineTo(x + halfWidth * 0.7, y - halfHeight * 0.5);
  context.strokeStyle = paper;
  context.lineWidth = em * 0.12;
  context.stroke();
}

function drawNode(context: Context, node: NodeMark, em: number, nowMs: number, palette: Palette): void {
  const { look, radius, doubt } = node;
  const [fill, tint, outline] = {
    plain: [palette['line-strong'], 0, palette['line-strong']],
    mentioned: [palette.line, 1, palette.ink],
    outside: [palette.ink, 0, palette.ink],
    newcomer: [palette.ink, 1, palette.ink],
    knows: [palette.recovery, node.isFaint ? 0.3 : 1, palette.recovery],
    suspects: [palette['suspicion-mark'], 1, palette['suspicion-mark']],
    agrees: [palette.fault, 0.14, palette.fault],
    down: [palette.fault, 1, palette.fault],
    cutOff: [palette.fault, 1, palette.fault],
  }[look] as [string, number, string];
  context.fillStyle = palette.surface;
  fillDisc(context, node, radius + (node.hasTally ? ringWidthOf(radius) : 0));
  context.fillStyle = fill;
  context.globalAlpha = tint;
  if (tint > 0) fillDisc(context, node, radius);
  if (doubt?.waitingSinceMs !== undefined) {
    context.fillStyle = palette['suspicion-mark'];
    context.globalAlpha = 0.42;
    context.beginPath();
    context.moveTo(node.x, node.y);
    const share = Math.min(1, Math.max(0, (nowMs - doubt.waitingSinceMs) / doubt.timeoutMs));
    context.arc(node.x, node.y, radius, TOP, TOP + share * TURN);
    context.fill();
  }
  context.globalAlpha = 1;
  context.strokeStyle = outline;
  context.lineWidth = Math.min(em * 0.14, radius * 0.2);
  if (look === 'outside') context.setLineDash([em * 0.3, em * 0.35]);
  strokeArc(context, node, radius, 0, TURN);
  if (look === 'cutOff') {
    context.setLineDash([em * 0.3, em * 0.35]);
    strokeArc(context, node, radius + ringWidthOf(radius), 0, TURN);
  }
  context.setLineDash([]);
  if (look === 'down') {
    context.strokeStyle = palette.surface;
    context.lineWidth = radius * 0.2;
    strokeCross(context, node, radius * 0.38);
  }
  if (node.hasTally) drawTally(context, node, palette);
}

/** A ring with a segment for each report that a majority takes. The node's own suspicion is the first. */
function drawTally(context: Context, node: NodeMark, palette: Palette): void {
  const { majority = 1, tally = 0, reportCount = 0 } = node.doubt ?? {};
  const width = ringWidthOf(node.radius);
  const radius = node.radius + width * 0.7;
  context.lineWidth = width * 0.62;
  context.lineCap = 'butt';
  const stroke = (from: number, to: number, colour: string, gap: number): void => {
    context.strokeStyle = colour;
    const [start, end] = [from, Math.min(to, majority)].map((count) => TOP + (count / majority) * TURN);
    if (end > start) strokeArc(context, node, radius, start + gap, end - gap);
  };
  const ownCount = tally - reportCount;
  if (majority <= MOST_SEGMENTS && radius > majority) {
    for (let index = 0; index < majority; index++) {
      const colour =
        index < ownCount ? palette['suspicion-mark'] : index < tally ? palette.vote : palette.line;
      stroke(index, index + 1, colour, 1.4 / radius);
    }
  } else {
    stroke(0, ownCount, palette['suspicion-mark'], 0);
    stroke(ownCount, tally, palette.vote, 0);
    stroke(tally, majority, palette.line, 0);
  }
  context.lineCap = 'round';
}

function fillDisc(context: Context, { x, y }: Point, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fill();
}

function strokeArc(context: Context, { x, y }: Point, radius: number, from: number, to: number): void {
  context.beginPath();
  context.arc(x, y, radius, from, to);
  context.stroke();
}

function strokeCross(context: Context, { x, y }: Point, reach: number): void {
  context.beginPath();
  for (const slope of [1, -1]) {
    context.moveTo(x - reach, y - reach * slope);
    context.lineTo(x + reach, y + reach * slope);
  }
  context.stroke();
}
