import type { Arrival } from '../../lab/gossip/arrival.ts';
import type { Doubt, Failure } from '../../lab/gossip/failure.ts';
import type { FeaturedHeartbeat } from '../../lab/gossip/heartbeats.ts';
import type { MemberState } from '../../lab/history/member-state.ts';
import type { GossipAnswer } from '../../lab/probes/gossip.ts';
import { type Circle, type Layout, type Place, TWO_LINE_RADIUS } from './layout.ts';
import { type Route, routeBetween } from './route.ts';

export type Look =
  'plain' | 'mentioned' | 'outside' | 'newcomer' | 'knows' | 'suspects' | 'agrees' | 'down' | 'cutOff';

export interface NodeMark extends Place {
  name: string;
  look: Look;
  status: MemberState['status'];
  hops?: number;
  doubt?: Doubt;
  /** It shows its tally as a ring. */
  hasTally?: boolean;
  /** It is drawn pale, so that the longest way that the news took stands out. */
  isFaint?: boolean;
}

export interface Arrow {
  from: string;
  to: string;
  kind: 'meet' | 'news' | 'fail';
  /** A MEET that has yet to be answered. */
  isPending?: boolean;
}

export type Routed<T> = T & { route: Route };

/** What the graph shows, apart from the messages that move. */
export interface Scene {
  layout: Layout;
  story: Arrival | Failure | undefined;
  nodes: ReadonlyMap<string, NodeMark>;
  arrows: Routed<Arrow>[];
  featured: Routed<FeaturedHeartbeat> | undefined;
}

/** What the picture needs of a member. */
export type Presence = Pick<MemberState, 'name' | 'role' | 'status'>;

/** Between a node and the end of an arrow, in pixels. */
const ARROW_GAP = 2;

/** Every node has the news. The heartbeats go on, but are no longer drawn. */
export function isSettled(story: Scene['story']): boolean {
  return story?.settledAtMs !== undefined;
}

/** How far a tally's ring reaches beyond its node. */
export function ringWidthOf(radius: number): number {
  return Math.max(2, radius * 0.24) * 1.5;
}

/** A node with its tally, if it shows one. */
export function outlineOf({ x, y, radius, hasTally }: NodeMark, gap = 0): Circle {
  return { x, y, radius: radius + gap + (hasTally ? ringWidthOf(radius) : 0) };
}

/** A replica is smaller than a master but, where it can, keeps room for its name and its tally. */
function replicaRadiusOf({ radius }: Place, { em }: Layout): number {
  return Math.max(radius * 0.78, Math.min(radius * 0.88, radius > 1.5 * em ? TWO_LINE_RADIUS * em : 0));
}

export function sceneOf({ story, calm }: GossipAnswer, members: readonly Presence[], layout: Layout): Scene {
  const nodes = new Map<string, NodeMark>();
  const isSubjectRemoved = story && !members.some(({ name }) => name === story.subject);
  const removed: Presence[] = isSubjectRemoved
    ? [{ name: story.subject, role: 'master', status: 'removed' }]
    : [];
  for (const { name, role, status } of [...members, ...removed]) {
    const place = layout.places.get(name);
    if (!place) continue;
    const isMentioned = calm?.example?.mentions.includes(name);
    const look =
      status !== 'up' ? 'down' : role === 'spare' ? 'outside' : isMentioned ? 'mentioned' : 'plain';
    nodes.set(name, {
      ...place,
      radius: role === 'replica' ? replicaRadiusOf(place, layout) : place.radius,
      name,
      look,
      status,
    });
  }
  const arrows = !story
    ? []
    : story.kind === 'arrival'
      ? markArrival(story, nodes, !layout.isNamed)
      : markFailure(story, nodes, !layout.isNamed);
  const routed = <T extends { from: string; to: string }>(message: T): Routed<T>[] => {
    const [from, to] = [nodes.get(message.from), nodes.get(message.to)];
    if (!from || !to) return [];
    const others = [...nodes.values()]
      .filter((node) => node !== from && node !== to)
      .map((node) => outlineOf(node));
    return [
      {
        ...message,
        route: routeBetween(outlineOf(from, ARROW_GAP), outlineOf(to, ARROW_GAP), others, layout),
      },
    ];
  };
  const featured = story ? story.featured : calm?.example;
  return {
    layout,
    story,
    nodes,
    arrows: arrows.flatMap(routed),
    featured: featured && routed(featured).at(0),
  };
}

function markArrival(
  { subject, contact, phase, stances, mostHops }: Arrival,
  nodes: Map<string, NodeMark>,
  isCrowd: boolean,
): Arrow[] {
  const newcomer = nodes.get(subject);
  if (newcomer?.status === 'up') newcomer.look = 'newcomer';
  const arrows = new Map<string, Arrow>();
  if (phase === 'meeting') arrows.set(contact, { from: subject, to: contact, kind: 'meet', isPending: true });
  for (const { name, learnedAtMs, from, hops } of stances) {
    const node = nodes.get(name);
    if (!node || learnedAtMs === undefined) continue;
    Object.assign(node, { look: 'knows', hops });
    if (from) arrows.set(name, { from, to: name, kind: from === subject ? 'meet' : 'news' });
  }
  if (!isCrowd || phase === 'meeting') return [...arrows.values()];

  // Every telling in a crowd would be a tangle, so it shows only the longest way so far.
  const chain = new Map<string, Arrow>();
  const farthest = stances.find(({ hops }) => hops === mostHops);
  for (
    let arrow = arrows.get(farthest?.name ?? '');
    arrow && !chain.has(arrow.to);
    arrow = arrows.get(arrow.from)
  )
    chain.set(arrow.to, arrow);
  if (phase === 'known')
    for (const name of arrows.keys()) Object.assign(nodes.get(name) ?? {}, { isFaint: !chain.has(name) });
  return [...chain.values()];
}

function markFailure(
  { subject, trouble, stances, leader }: Failure,
  nodes: Map<string, NodeMark>,
  isCrowd: boolean,
): Arrow[] {
  const suspect = nodes.get(subject);
  if (suspect?.status === 'up' && (trouble === 'cutOff' || trouble === 'late')) suspect.look = 'cutOff';
  const arrows = stances.flatMap((doubt): Arrow[] => {
    const { name, opinion, failedBy, tally } = doubt;
    const node = nodes.get(name);
    if (!node) return [];
    node.doubt = doubt;
    node.look = opinion === 'fail' ? 'agrees' : opinion === 'pfail' ? 'suspects' : 'plain';
    node.hasTally = opinion === 'fail' ? failedBy === name : tally > 0 || (!!trouble && !!leader?.tally);
    return failedBy && failedBy !== name ? [{ from: failedBy, to: name, kind: 'fail' }] : [];
  });
  // A node outside the cluster has no part in this story.
  for (const { name, look } of nodes.values()) if (look === 'outside' && name !== subject) nodes.delete(name);
  return isCrowd ? [] : arrows;
}
