import { describeBusMessage } from '../../redis/cluster/inspect.ts';
import { gossipAbout, type Heartbeat, isHeartbeat } from '../../redis/cluster/inspect-gossip.ts';
import type { Names } from '../account/names.ts';
import type { History } from '../history/history.ts';
import type { RecordedMessage } from '../history/messages.ts';

/** One heartbeat that is opened up, to show whom its gossip mentions. */
export interface FeaturedHeartbeat {
  from: string;
  to: string;
  atMs: number;
  arrivalMs: number;
  mentions: string[];
}

/** A bus message as the picture draws it. */
export interface BusMark {
  from: string;
  to: string;
  /** From 0 to 1. */
  progress: number;
  /** A heartbeat is `news` if its gossip carries what the story is about. */
  kind: 'plain' | 'news' | 'meet' | 'fail';
  isBlocked: boolean;
}

/** Which gossip counts as news. */
export interface News {
  subjectId: string;
  isFailure: boolean;
}

/**
 * A heartbeat arrives in a fraction of a millisecond, which no eye could follow. So its mark trails it, and
 * takes this much of the run's time to cross. A mark is never ahead of its message.
 */
const TRAIL_MS = 500;
/** Of a large cluster's heartbeats, about this many are drawn at once. */
const MARKS_WANTED = 70;
/** At most one heartbeat in ten mentions a given node, so a sample takes those this many times as often. */
const NEWCOMER_EMPHASIS = 4;
/** While there is no news, one heartbeat is opened up in each stretch of this length. */
const EXAMPLE_EVERY_MS = 3000;
const MOST_BROADCAST_MARKS = 400;

export function mentionsOf(heartbeat: Heartbeat, names: Names): string[] {
  return describeBusMessage(heartbeat).gossip.map(({ id }) => names.ofId(id));
}

/** The recent heartbeats, or a sample of them, and every MEET and FAIL that is under way. */
export function busMarksAt({ messages }: History, nowMs: number, nodeCount: number, news?: News): BusMark[] {
  // The traffic grows with the square of the cluster, up to what the journal keeps of it.
  const share = Math.max(MARKS_WANTED / 1500, Math.min(1, MARKS_WANTED / (0.3 * nodeCount ** 2)));
  const newsShare = share * (news && !news.isFailure ? NEWCOMER_EMPHASIS : 1);
  const heartbeats = messages.routine.between(nowMs - TRAIL_MS, nowMs).flatMap((message) => {
    const draw = scatter(message.id);
    if (message.kind !== 'gossip' || draw >= newsShare) return [];
    if (carries(message, news)) return markOf(message, nowMs, TRAIL_MS, 'news');
    return draw < share ? markOf(message, nowMs, TRAIL_MS, 'plain') : [];
  });
  const others = messages
    .during(nowMs, nowMs, MOST_BROADCAST_MARKS)
    .flatMap((message) =>
      message.kind === 'meet' || message.kind === 'fail' ? markOf(message, nowMs, 0, message.kind) : [],
    );
  return [...heartbeats, ...others];
}

/** The first heartbeat of the latest stretch that has had one. */
export function exampleAt({ messages, names }: History, nowMs: number): FeaturedHeartbeat | undefined {
  const latestStartMs = nowMs - (nowMs % EXAMPLE_EVERY_MS);
  for (const startMs of [latestStartMs, latestStartMs - EXAMPLE_EVERY_MS]) {
    for (const { from, to, atMs, arrivalMs, payload, isBlocked } of messages.routine.between(
      startMs,
      nowMs,
    )) {
      const mentions = isHeartbeat(payload) && !isBlocked ? mentionsOf(payload, names) : [];
      // One that tells its receiver of itself is real, but makes a puzzling first example.
      if (mentions.length > 0 && !mentions.includes(to)) return { from, to, atMs, arrivalMs, mentions };
    }
  }
  return undefined;
}

function carries({ payload }: RecordedMessage, news: News | undefined): boolean {
  const gossip = news && isHeartbeat(payload) ? gossipAbout(payload, news.subjectId) : undefined;
  return news?.isFailure ? gossip === 'report' : gossip !== undefined;
}

function markOf(message: RecordedMessage, nowMs: number, trailMs: number, kind: BusMark['kind']): BusMark {
  const { from, to, atMs, arrivalMs, isBlocked } = message;
  const progress = Math.min(1, (nowMs - atMs) / Math.max(trailMs, arrivalMs - atMs, Number.EPSILON));
  return { from, to, progress, kind, isBlocked };
}

/** From 0 to 1, and evenly spread over any run of ids. */
function scatter(id: number): number {
  return (Math.imul(id, 0x9e3779b1) >>> 0) / 2 ** 32;
}
