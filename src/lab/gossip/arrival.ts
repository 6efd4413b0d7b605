import type { Segment } from '../../sim/segment.ts';
import { acquaintanceWith, gossipAbout, type Heartbeat } from '../../redis/cluster/inspect-gossip.ts';
import type { History } from '../history/history.ts';
import type { Run } from '../run.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { FeaturedHeartbeat } from './heartbeats.ts';
import { awakeIdentityOf, type Stance, Story } from './story.ts';

export interface Knowledge extends Stance {
  /** Absent while it does not know the newcomer. */
  learnedAtMs?: number;
  /** Whose gossip told it. The newcomer itself, for a node that met it. */
  from?: string;
  /** How many heartbeats the news took to get here from a node that met the newcomer. */
  hops?: number;
}

export interface ArrivalTotals {
  atMs: number;
  nodeCount: number;
  knowingCount: number;
}

/** The news of a newcomer, at one moment. */
export interface Arrival extends ArrivalTotals {
  kind: 'arrival';
  phase: 'meeting' | 'met' | 'spreading' | 'known';
  subject: string;
  /** The node that the MEET joined it to. */
  contact: string;
  /** When the MEET was ordered. */
  atMs: number;
  /** Since when every node has known. */
  settledAtMs: number | undefined;
  mostHops: number;
  stances: Knowledge[];
  curve: ArrivalTotals[];
  featured: FeaturedHeartbeat | undefined;
}

/** Auto follows the first few tellings one by one, and plays the rest at half speed. */
const TELLINGS_FEATURED = 3;
const SPREAD_MS = 8000;
/** A heartbeat stays open until the next is featured, and the last for this long after it has arrived. */
const FEATURED_FOR_MS = 400;
const MOST_CURVE_POINTS = 250;

/** How the nodes come to know a newcomer that one of them has met. */
export class ArrivalStory extends Story<Knowledge, ArrivalTotals> {
  private hasConcluded = false;

  constructor(
    run: Run,
    history: History,
    newcomer: RedisNode,
    id: string,
    private readonly contact: RedisNode,
  ) {
    super(run, history, newcomer, id);
    this.review();
    this.dwell();
  }

  onLearned(node: RedisNode, tellerId: string): void {
    const isMeeting = tellerId === this.subjectId;
    const from = this.history.names.ofId(tellerId);
    const tellersHops = isMeeting ? -1 : this.stanceOf(from)?.hops;
    const hops = tellersHops === undefined ? undefined : tellersHops + 1;
    const { nowMs } = this;
    this.note({ atMs: nowMs, name: node.name, isCounted: true, learnedAtMs: nowMs, from, hops });
    this.count();
    const isFeatured = this.featured.some(
      (heartbeat) => heartbeat.to === node.name && heartbeat.from === from,
    );
    if (!this.hasConcluded && (isFeatured || this.totals.last?.knowingCount === 1)) this.dwell();
    if (!this.hasConcluded && !isMeeting) this.slowDown(SPREAD_MS, 2 * SPREAD_MS);
  }

  onHeartbeat(segment: Segment, heartbeat: Heartbeat): void {
    if (this.hasConcluded || this.featured.length >= TELLINGS_FEATURED) return;
    const receiver = this.stanceOf(segment.from.otherEnd.process.name);
    if (receiver?.isCounted && receiver.learnedAtMs === undefined && gossipAbout(heartbeat, this.subjectId))
      this.feature(segment, heartbeat);
  }

  at(ms: number): Arrival {
    const curve = this.curveUpTo(ms);
    const { nodeCount, knowingCount } = curve[curve.length - 1];
    const stances = this.stancesAt(ms).filter(({ isCounted }) => isCounted);
    const mostHops = Math.max(0, ...stances.map(({ hops = 0 }) => hops));
    const isKnown = knowingCount > 0 && knowingCount === nodeCount;
    const featured = this.featuredAt(ms);
    const isOpen =
      featured &&
      (ms < featured.arrivalMs + FEATURED_FOR_MS ||
        (knowingCount <= TELLINGS_FEATURED && ms < featured.arrivalMs + SPREAD_MS));
    const isJustMet = knowingCount === 1 && stances.some(({ hops }) => hops === 0);
    const isMeeting = curve.every((totals) => totals.knowingCount === 0);
    return {
      kind: 'arrival',
      phase: isKnown ? 'known' : isMeeting ? 'meeting' : isJustMet ? 'met' : 'spreading',
      subject: this.subject.name,
      contact: this.contact.name,
      atMs: this.atMs,
      settledAtMs: isKnown ? Math.max(...stances.map(({ learnedAtMs = 0 }) => learnedAtMs)) : undefined,
      nodeCount,
      knowingCount,
      mostHops,
      stances,
      curve,
      featured: !isKnown && isOpen ? featured : undefined,
    };
  }

  /** The totals up to that time, thinned to what a chart can show. The last is always there. */
  private curveUpTo(ms: number): ArrivalTotals[] {
    const points = this.totals.between(-Infinity, ms);
    const stride = Math.ceil(points.length / MOST_CURVE_POINTS);
    return points.filter((_, index) => index % stride === 0 || index === points.length - 1);
  }

  protected read(node: RedisNode): void {
    const { name } = node;
    const [atMs, before, identity] = [this.nowMs, this.stanceOf(name), awakeIdentityOf(node)];
    if (!identity) return this.note({ ...before, atMs, name, isCounted: false });
    const isCounted = !identity.isAlone || identity.hasSlots || node === this.contact;
    if (acquaintanceWith(identity.server, this.subjectId))
      this.note({ ...before, atMs, name, isCounted, learnedAtMs: before?.learnedAtMs ?? atMs });
    else this.note({ atMs, name, isCounted, learnedAtMs: undefined });
  }

  protected count(): void {
    const counted = this.latestStances().filter(({ isCounted }) => isCounted);
    const knowingCount = counted.filter(({ learnedAtMs }) => learnedAtMs !== undefined).length;
    this.noteTotals({ atMs: this.nowMs, nodeCount: counted.length, knowingCount });
    if (this.hasConcluded || knowingCount === 0 || knowingCount < counted.length) return;
    this.hasConcluded = true;
    this.stopSlowing();
    this.dwell();
  }
}
