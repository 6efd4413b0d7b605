import type { Arrival } from '../../lab/gossip/arrival.ts';
import type { Doubt, Failure } from '../../lab/gossip/failure.ts';
import type { FeaturedHeartbeat } from '../../lab/gossip/heartbeats.ts';
import type { MemberState } from '../../lab/history/member-state.ts';
import type { GossipAnswer } from '../../lab/probes/gossip.ts';
import { type Layout, type Place, TWO_LINE_RADIUS } from './layout.ts';

export type Look =
  'plain' | 'mentioned' | 'outside' | 'newcomer' | 'knows' | 'suspects' | 'agrees' | 'down' | 'cutOff';

export interface NodeMark extends Place {
  name: string;
  look: Look;
  isReplica: boolean;
  status: MemberState['status'];
  hops?: number;
  doubt?: Doubt;
  /** It shows its tally as a ring. */
  hasTally?: boolean;
  /** It gives way to the longest way that the news took. */
  isFaint?: boolean;
}

export interface Arrow {
  from: string;
  to: string;
  kind: 'meet' | 'news' | 'fail';
  /** When the message arrived. Infinity for a MEET that has yet to. */
  atMs: number;
  /** It lies on the longest way that the news took. */
  isOnChain?: boolean;
}

/** What the graph shows, apart from the messages that move. */
export interface Scene {
  layout: Layout;
  story: Arrival | Failure | undefined;
  nodes: ReadonlyMap<string, NodeMark>;
  arrows: Arrow[];
  featured: FeaturedHeartbeat | undefined;
}

/** What the picture needs of a member. */
export type Presence = Pick<MemberState, 'name' | 'role' | 'status'>;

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
    const isReplica = role === 'replica';
    const isMentioned = calm?.example?.mentions.includes(name);
    const look =
      status !== 'up' ? 'down' : role === 'spare' ? 'outside' : isMentioned ? 'mentioned' : 'plain';
    nodes.set(name, {
      ...place,
      radius: isReplica ? replicaRadiusOf(place, layout) : place.radius,
      name,
      look,
      isReplica,
      status,
    });
  }
  const arrows = !story
    ? []
    : story.kind === 'arrival'
      ? markArrival(story, nodes, !layout.isNamed)
      : markFailure(story, nodes);
  return { layout, story, nodes, arrows, featured: story ? story.featured : calm?.example };
}

function markArrival(
  { subject, contact, phase, stances, mostHops }: Arrival,
  nodes: Map<string, NodeMark>,
  isCrowd: boolean,
): Arrow[] {
  const newcomer = nodes.get(subject);
  if (newcomer?.status === 'up') newcomer.look = 'newcomer';
  const arrows = new Map<string, Arrow>();
  if (phase === 'meeting') arrows.set(contact, { from: subject, to: contact, kind: 'meet', atMs: Infinity });
  for (const { name, learnedAtMs, from, hops } of stances) {
    const node = nodes.get(name);
    if (!node || learnedAtMs === undefined) continue;
    Object.assign(node, { look: 'knows', hops });
    if (from)
      arrows.set(name, { from, to: name, kind: from === subject ? 'meet' : 'news', atMs: learnedAtMs });
  }
  const farthest = phase === 'known' && isCrowd ? stances.find(({ hops }) => hops === mostHops) : undefined;
  for (
    let arrow = arrows.get(farthest?.name ?? '');
    arrow && !arrow.isOnChain;
    arrow = arrows.get(arrow.from)
  )
    arrow.isOnChain = true;
  if (farthest)
    for (const { to, isOnChain } of arrows.values())
      Object.assign(nodes.get(to) ?? {}, { isFaint: !isOnChain });
  return [...arrows.values()];
}

function markFailure({ subject, trouble, stances, leader }: Failure, nodes: Map<string, NodeMark>): Arrow[] {
  const suspect = nodes.get(subject);
  if (suspect?.status === 'up' && (trouble === 'cutOff' || trouble === 'late')) suspect.look = 'cutOff';
  return stances.flatMap((doubt) => {
    const { name, opinion, failedBy, failedAtMs = 0, tally } = doubt;
    const node = nodes.get(name);
    if (!node) return [];
    node.doubt = doubt;
    node.look = opinion === 'fail' ? 'agrees' : opinion === 'pfail' ? 'suspects' : 'plain';
    node.hasTally = opinion === 'fail' ? failedBy === name : tally > 0 || (!!trouble && !!leader?.tally);
    return failedBy && failedBy !== name ? { from: failedBy, to: name, kind: 'fail', atMs: failedAtMs } : [];
  });
}
