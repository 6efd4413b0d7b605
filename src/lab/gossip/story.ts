import type { Segment } from '../../sim/segment.ts';
import { nsToMs } from '../../sim/time.ts';
import type { Server } from '../../redis/server/server.ts';
import { clusterIdentity, type Heartbeat, type Identity } from '../../redis/cluster/inspect-gossip.ts';
import { isAwake } from '../account/reachability.ts';
import type { History } from '../history/history.ts';
import type { Moment } from '../history/moments.ts';
import { type Timed, Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import type { RedisNode } from '../world/redis-node.ts';
import { type FeaturedHeartbeat, mentionsOf } from './heartbeats.ts';

/** Where one node stands on the news, from `atMs` on. */
export interface Stance extends Timed {
  name: string;
  /** A node that is down, frozen or outside the cluster is not counted. */
  isCounted: boolean;
}

/** The probe whose views Auto slows down for. */
const PROBE = 'gossip';
const TOTALS_KEPT = 3000;
/** Beyond one for each report that a node can get. */
const SPARE_STANCES = 64;
/** A turn in the story takes no time, so a sliver at the player's slowest speed stands for it. */
const TURN_SPEED = 1e-4;
const TURN_REAL_MS = 2000;
const FLIGHT_REAL_MS = 1700;

/** A node that is running and not frozen, with who it takes itself to be. */
export function awakeIdentityOf(node: RedisNode): (Identity & { server: Server }) | undefined {
  const { server } = node;
  const identity = server && isAwake(node) ? clusterIdentity(server) : undefined;
  return server && identity && { ...identity, server };
}

/**
 * One piece of news about one node, its subject, as it crosses a cluster.
 *
 * A stance is read from the node itself whenever it announces a change, and again at every sample. So
 * what nobody announces, such as a report that lapses or a restart that forgets, is recorded too.
 */
export abstract class Story<S extends Stance, T extends Timed> {
  readonly atMs: number;
  /** When another story took its place. */
  private untilMs = Infinity;
  protected readonly totals = new Track<T>(TOTALS_KEPT);
  /** The heartbeats that Auto slows down for. */
  protected readonly featured: FeaturedHeartbeat[] = [];
  private readonly stances = new Map<string, Track<S>>();
  private slowStretch: Moment | undefined;

  constructor(
    protected readonly run: Run,
    protected readonly history: History,
    readonly subject: RedisNode,
    readonly subjectId: string,
  ) {
    this.atMs = this.nowMs;
  }

  /** Reads every node again. */
  review(): void {
    for (const node of this.run.world.nodes.values()) if (node !== this.subject) this.read(node);
    for (const stance of this.latestStances())
      if (stance.isCounted && !this.run.world.nodes.has(stance.name))
        this.note({ ...stance, atMs: this.nowMs, isCounted: false });
    this.count();
  }

  /** It had not ended by then, and has not forgotten that far back. */
  canTell(ms: number): boolean {
    return ms < this.untilMs && this.totals.at(ms) !== undefined;
  }

  end(): void {
    this.untilMs = this.nowMs;
    this.stopSlowing();
  }

  abstract onHeartbeat(segment: Segment, heartbeat: Heartbeat): void;

  /** Notes where that node stands now. */
  protected abstract read(node: RedisNode): void;

  /** Notes the totals as they are now. */
  protected abstract count(): void;

  protected get nowMs(): number {
    return nsToMs(this.run.nowNs);
  }

  protected stanceOf(name: string): S | undefined {
    return this.stances.get(name)?.last;
  }

  protected latestStances(): S[] {
    return this.stancesAt(Infinity);
  }

  protected stancesAt(ms: number): S[] {
    return [...this.stances.values()].flatMap((track) => track.at(ms) ?? []);
  }

  protected note(stance: S): void {
    let track = this.stances.get(stance.name);
    if (!track) this.stances.set(stance.name, (track = new Track(this.run.world.nodes.size + SPARE_STANCES)));
    addIfChanged(track, stance);
  }

  protected noteTotals(totals: T): void {
    addIfChanged(this.totals, totals);
  }

  protected featuredAt(ms: number): FeaturedHeartbeat | undefined {
    return this.featured.findLast(({ atMs }) => atMs <= ms);
  }

  /** Has Auto show that heartbeat cross the picture. False if it is held up, or another is crossing. */
  protected feature({ from, sentNs, arrivalNs }: Segment, heartbeat: Heartbeat): boolean {
    const receiver = from.otherEnd.process;
    const [atMs, arrivalMs] = [Math.max(this.nowMs, nsToMs(sentNs)), nsToMs(arrivalNs)];
    const isBlocked = this.run.world.simulation.network.cuts.blocks(from.process, receiver);
    if (isBlocked || atMs < (this.featured.at(-1)?.arrivalMs ?? 0)) return false;
    const mentions = mentionsOf(heartbeat, this.history.names);
    this.featured.push({ from: from.process.name, to: receiver.name, atMs, arrivalMs, mentions });
    this.history.moments.stretch(atMs, arrivalMs, FLIGHT_REAL_MS, PROBE);
    return true;
  }

  /** Has Auto wait here while the caption is read. */
  protected dwell(): void {
    this.history.moments.stretch(this.nowMs, this.nowMs + TURN_REAL_MS * TURN_SPEED, TURN_REAL_MS, PROBE);
  }

  protected slowDown(forMs: number, realMs: number): void {
    this.slowStretch ??= this.history.moments.stretch(this.nowMs, this.nowMs + forMs, realMs, PROBE);
  }

  protected stopSlowing(): void {
    if (this.slowStretch) this.history.moments.endEarly(this.slowStretch, this.nowMs);
  }
}

function addIfChanged<T extends Timed>(track: Track<T>, item: T): void {
  const { last } = track;
  for (const key in item) if (!last || (key !== 'atMs' && last[key] !== item[key])) return track.add(item);
}
