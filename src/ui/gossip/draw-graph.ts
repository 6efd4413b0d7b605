import type { BusMark } from '../../lab/gossip/heartbeats.ts';
import type { Palette } from '../theme/palette.ts';
import type { Point } from './layout.ts';
import { distanceBetween, pointOn, type Route, routeBetween } from './route.ts';
import {
  type Arrow,
  isSettled,
  type NodeMark,
  outlineOf,
  ringWidthOf,
  type Routed,
  type Scene,
} from './scene.ts';

type Context = CanvasRenderingContext2D;

const TURN = 2 * Math.PI;
const TOP = -Math.PI / 2;
/** The example heartbeat is there to be read, so its mark trails it for longer than the others. */
const EXAMPLE_TRAIL_MS = 1800;
/** The other heartbeats stay faint for this long after the featured one has arrived. */
const AFTER_ARRIVAL_MS = 1;
/** The share of its way at which a message is drawn as stopped by a cut. */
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
  // In slow motion the other heartbeats hang in the air, and would draw the eye from the one that matters.
  const isFeaturing = scene.story && scene.featured && nowMs <= scene.featured.arrivalMs + AFTER_ARRIVAL_MS;
  const opacity = isFeaturing || marks.some(({ kind }) => kind === 'fail') ? 0.3 : 1;
  for (const mark of marks)
    if (mark.kind === 'fail') drawMessage(context, mark, scene, palette, 1);
    else if (!isSettled(scene.story)) drawMessage(context, mark, scene, palette, opacity);
  for (const node of scene.nodes.values()) drawNode(context, node, scene.layout.em, nowMs, palette);
  for (const arrow of scene.arrows) drawArrow(context, arrow, scene.layout.em, palette);
  drawFeatured(context, scene, nowMs, palette);
}

function newsColourOf({ story }: Scene, palette: Palette): string {
  return !story ? palette.ink : story.kind === 'failure' ? palette.vote : palette.recovery;
}

function drawArrow(
  context: Context,
  { kind, route, isPending }: Routed<Arrow>,
  em: number,
  palette: Palette,
): void {
  context.strokeStyle = context.fillStyle = {
    fail: palette.fault,
    meet: palette.ink,
    news: palette.recovery,
  }[kind];
  context.lineWidth = em * 0.17;
  context.setLineDash(isPending ? [em * 0.3, em * 0.5] : []);
  strokeArrow(context, route, em * 0.85);
  context.setLineDash([]);
}

function strokeArrow(context: Context, route: Route, headSize: number): void {
  const end = route[route.length - 1];
  const neckIndex = Math.max(
    0,
    route.findLastIndex((point) => distanceBetween(point, end) >= headSize * 0.8),
  );
  const angle = Math.atan2(end.y - route[neckIndex].y, end.x - route[neckIndex].x);
  const back = (turn: number, distance: number): [number, number] => [
    end.x - distance * Math.cos(angle + turn),
    end.y - distance * Math.sin(angle + turn),
  ];
  context.beginPath();
  for (const { x, y } of route.slice(0, neckIndex + 1)) context.lineTo(x, y);
  context.lineTo(...back(0, headSize * 0.8));
  context.stroke();
  context.beginPath();
  context.moveTo(end.x, end.y);
  context.lineTo(...back(0.42, headSize));
  context.lineTo(...back(-0.42, headSize));
  context.fill();
}

function drawMessage(context: Context, mark: BusMark, scene: Scene, palette: Palette, opacity: number): void {
  const [from, to] = [scene.nodes.get(mark.from), scene.nodes.get(mark.to)];
  if (!from || !to) return;
  const route = routeBetween(outlineOf(from), outlineOf(to), [], scene.layout);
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
  const tail = pointOn(route, Math.max(0, progress - (radius * 7) / distanceBetween(from, to)));
  context.globalAlpha = 0.35 * opacity;
  context.lineWidth = radius;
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
  if (!featured) return;
  const { route } = featured;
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
  fillDisc(context, node, outlineOf(node).radius);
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
