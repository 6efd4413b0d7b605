import type { FeaturedHeartbeat } from '../../lab/gossip/heartbeats.ts';
import { type Point, TWO_LINE_RADIUS } from './layout.ts';
import { type Box, type Label, placeLabels, type Span, type Spot, widthOf } from './place-labels.ts';
import { distanceBetween, pointOn, type Route, routeBetween } from './route.ts';
import { type Look, type NodeMark, outlineOf, ringWidthOf, type Routed, type Scene } from './scene.ts';
import type { GraphText } from './text.ts';

/** The words of the graph. */
export interface Lettering {
  /** A callout has a leader, the line to its mark. */
  labels: (Label & Box & { leader?: Route })[];
  /** What stands in each node: its name and its tally or, in a crowd, just its hops or its tally. */
  insides: { node: NodeMark; lines: string[] }[];
}

const MOST_MENTIONS_NAMED = 3;
/** Of the nodes that are down besides the subject, a crowd labels no more than this. */
const MOST_DOWN_LABELS = 3;

/** In em. In a narrower box, a label that many nodes would share stands beside just one, and the label for agreeing is left to the legend. */
const NARROW_WIDTH = 32;
const UP = { x: 0, y: -1 };
const DOWN = { x: 0, y: 1 };
const LEFT = { x: -1, y: 0 };
const RIGHT = { x: 1, y: 0 };

export function letteringOf(scene: Scene, text: GraphText): Lettering {
  const { layout, arrows, featured } = scene;
  const nodes = [...scene.nodes.values()];
  const callouts = calloutsOf(scene, text);
  const calledOut = new Set(callouts.map(({ key }) => key));
  const others = nodes.filter(({ name }) => !calledOut.has(name));
  const down = others.filter(({ look }) => look === 'down');
  const labelled = others.filter(
    ({ look }) =>
      layout.isNamed || look === 'outside' || (look === 'down' && down.length <= MOST_DOWN_LABELS),
  );
  const hasRoomToSay = (node: NodeMark): boolean =>
    layout.width >= NARROW_WIDTH * layout.em ||
    node.look === 'knows' ||
    (node.look !== 'agrees' && node === others.find(({ look }) => look === node.look));
  const wanted = [
    ...callouts,
    ...labelled.flatMap((node) => statusLabelOf(node, scene, text, hasRoomToSay(node))),
    ...(featured ? cardOf(featured, scene, text) : []),
  ];
  const outlines = nodes.map((node) => outlineOf(node));
  const envelope = featured ? [{ ...pointOn(featured.route, 0.5), radius: layout.em * 0.9 }] : [];
  const arrowPoints = [...arrows, ...(featured ? [featured] : [])].flatMap(({ route }) => route);
  const labels = placeLabels(wanted, [...outlines, ...envelope], arrowPoints, layout).map((label) => {
    const { x, y, pointsAt } = label;
    if (!pointsAt) return label;
    const others = outlines.filter((outline) => distanceBetween(outline, pointsAt) > 0);
    return { ...label, leader: routeBetween({ x, y, radius: 0 }, pointsAt, others, layout) };
  });
  return { labels, insides: nodes.map((node) => ({ node, lines: insideOf(node, scene) })) };
}

function fits(text: string, { radius }: NodeMark, { layout: { em } }: Scene): boolean {
  return radius >= em * 0.62 && widthOf(text) * em <= radius * 2.05;
}

function hasNameInside(node: NodeMark, scene: Scene): boolean {
  const isNamed = scene.layout.isNamed || node.isInMargin === true;
  return isNamed && node.look !== 'down' && fits(node.name, node, scene);
}

function insideOf(node: NodeMark, scene: Scene): string[] {
  const { name, radius, hops, hasTally, doubt } = node;
  if (hasNameInside(node, scene)) {
    const tally = hasTally && doubt ? `${doubt.tally}/${doubt.majority}` : '';
    const hasRoom =
      radius >= TWO_LINE_RADIUS * scene.layout.em && widthOf(tally) * scene.layout.em < radius * 1.7;
    return tally && hasRoom ? [name, tally] : [name];
  }
  const figure = String(hops ?? ((hasTally && doubt?.tally) || ''));
  return figure && !scene.layout.isNamed && fits(figure, node, scene) ? [figure] : [];
}

/** Above or below, on the side away from the others, and failing that to one side. */
function spotsRound(node: NodeMark, { layout: { em, isUpright }, story, nodes }: Scene): Spot[] {
  const { x, y, outward, radius } = node;
  const [near, far] = outward.y < -0.1 ? [UP, DOWN] : [DOWN, UP];
  const [outer, inner] = outward.x < -0.1 ? [LEFT, RIGHT] : [RIGHT, LEFT];
  const corners = [near, far].flatMap(({ y: upright }) =>
    [outer, inner].map(({ x: across }) => ({ x: across * 0.6, y: upright * 0.8 })),
  );
  const sides = isUpright && node.isInMargin ? [LEFT, RIGHT, DOWN] : [near, outer, far, inner];
  // A label keeps its place when a ring appears.
  const clearance = outlineOf(node).radius;
  const gap = radius - clearance + (story?.kind === 'failure' ? ringWidthOf(radius) + em * 0.2 : em * 0.42);
  const isUnderNewcomer =
    isUpright && outward.y < -0.99 && [...nodes.values()].some(({ isInMargin }) => isInMargin);
  const directions = isUnderNewcomer ? [...corners, ...sides] : [...sides, ...corners];
  return directions.map((direction) => ({ x, y, clearance, gap, direction }));
}

/** The nodes that the story turns on. */
function calloutsOf(scene: Scene, text: GraphText): Label[] {
  const { story, nodes } = scene;
  const callout = (name: string | undefined, span: Span): Label[] => {
    const node = nodes.get(name ?? '');
    if (!node) return [];
    return [{ key: node.name, lines: [[span]], spots: spotsRound(node, scene), pointsAt: outlineOf(node) }];
  };
  if (!story) return [];
  if (story.kind === 'arrival') {
    const met = story.stances.filter(({ hops }) => hops === 0);
    const first = story.phase === 'meeting' ? story.contact : met.length === 1 ? met[0].name : undefined;
    const farthest = story.stances.find(({ hops }) => hops === story.mostHops)?.name;
    const hasChain = story.phase === 'known' && !scene.layout.isNamed && story.mostHops > 0;
    return [
      ...callout(story.subject, { text: text.newcomer }),
      ...callout(first, { text: story.phase === 'meeting' ? text.isTold(story.contact) : text.toldFirst }),
      ...(hasChain ? callout(farthest, { text: text.longestWay(story.mostHops), tone: 'recovery' }) : []),
    ];
  }
  const { subject, trouble, leader, declarer, phase } = story;
  const state: Span = trouble
    ? { text: text.trouble[trouble](subject), tone: 'fault' }
    : { text: text.isBack(subject), tone: 'recovery' };
  const isLeading = leader && (phase === 'reported' || phase === 'tallyFull' || phase === 'noMajority');
  const hasDeclared =
    leader && !leader.metStranger && declarer && (phase === 'declared' || phase === 'agreed');
  return [
    ...callout(subject, state),
    ...(isLeading
      ? callout(leader.name, { text: text.tally(leader.tally, leader.majority), tone: 'vote' })
      : []),
    ...(hasDeclared ? callout(declarer, { text: text.declares(leader.tally), tone: 'vote' }) : []),
  ];
}

function statusLabelOf(node: NodeMark, scene: Scene, text: GraphText, hasRoomToSay: boolean): Label[] {
  const { name, look, hops, doubt, status } = node;
  const subject = scene.story?.subject ?? '';
  const spots = spotsRound(node, scene);
  if (status !== 'up')
    return [{ key: name, lines: [[{ text: text.trouble[status](name), tone: 'fault' }]], spots }];
  const sayings: Partial<Record<Look, Span>> = {
    plain: doubt?.waitingSinceMs === undefined ? undefined : { text: text.waits(subject), tone: 'plain' },
    mentioned: { text: text.mentioned, tone: 'plain' },
    outside: { text: text.outside, tone: 'plain' },
    knows: { text: hops ? text.hops(hops) : text.knows(subject), tone: 'recovery' },
    suspects: { text: text.suspects(subject), tone: 'suspicion' },
    agrees: { text: text.agrees(subject), tone: 'fault' },
  };
  const said = hasRoomToSay ? sayings[look] : undefined;
  const lines = [...(hasNameInside(node, scene) ? [] : [[{ text: name }]]), ...(said ? [[said]] : [])];
  return lines.length > 0 ? [{ key: name, lines, spots }] : [];
}

/** What the featured heartbeat says, beside its way. */
function cardOf(
  { from, to, mentions, route }: Routed<FeaturedHeartbeat>,
  scene: Scene,
  text: GraphText,
): Label[] {
  const { story, layout } = scene;
  const [start, end] = [route[0], route[route.length - 1]];
  const length = distanceBetween(start, end) || 1;
  const normal: Point = { x: (start.y - end.y) / length, y: (end.x - start.x) / length };
  const spots = [1, 2.5, 4.5].flatMap((gap) =>
    [0.5, 0.35, 0.65, 0.2, 0.8].flatMap((progress) =>
      [1, -1].map((side) => ({
        ...pointOn(route, progress),
        clearance: 0,
        gap: gap * layout.em,
        direction: { x: normal.x * side, y: normal.y * side },
      })),
    ),
  );
  const others = mentions.filter((name) => name !== story?.subject);
  const named = others.slice(0, MOST_MENTIONS_NAMED - Number(!!story));
  const list = text.list(named, others.length - named.length);
  const says: Span[] = !story
    ? [{ text: text.mentions + list }]
    : story.kind === 'failure'
      ? [{ text: text.iSuspect(story.subject), tone: 'vote' }]
      : [
          { text: text.mentions },
          { text: story.subject, tone: 'recovery' },
          { text: list && text.comma + list },
        ];
  const heading: Span = { text: text.heartbeat(from, to), tone: 'plain' };
  return [
    {
      key: 'featured heartbeat',
      lines: [[heading], says],
      spots,
      pointsAt: { ...pointOn(route, 0.5), radius: 0 },
    },
  ];
}
