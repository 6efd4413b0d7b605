import type { Silence } from '../../shared/diagnosis.ts';
import { Caller, type Endpoint } from '../../sim/endpoint.ts';
import { task } from '../../sim/scheduler.ts';
import { Signal } from '../../sim/signal.ts';
import { MILLISECOND, nsToMs } from '../../sim/time.ts';
import { Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import type { World } from '../world/world.ts';

/** A shorter wait is over before anyone could read of it. */
const NOTABLE_WAIT_NS = 500 * MILLISECOND;

interface Wait {
  readonly sender: Endpoint;
  readonly retryNs: number;
  readonly silence: Silence;
}

/**
 * Connections whose path is clear again, and which stay silent because TCP's next retry is not yet due.
 * They can only begin when a cut heals or a machine gets its power back, so only then is the network searched.
 */
export class Silences {
  /** The silent replication link that resumes first, through time. */
  readonly ofReplication = new Track<{ atMs: number; silence: Silence | undefined }>();
  /** By the member that shows it: the replica of a replication link, and otherwise the sender. */
  private firstByMember = new Map<string, Silence>();
  readonly began = new Signal<Silence>();
  /** A retry on a silent replication link has got through. */
  readonly ended = new Signal<Silence>();
  private readonly world: World;
  private waits: Wait[] = [];
  private readonly review = task(() => this.sample());

  constructor(run: Run) {
    this.world = run.world;
    // As a task, so that the news follows that of the heal itself.
    const search = task(() => this.search());
    const searchSoon = (): void => run.scheduler.schedule(search, run.nowNs);
    run.world.simulation.healed.on(searchSoon);
    run.world.simulation.poweredOn.on(searchSoon);
  }

  /** The one that a member's card tells of. For a replica, its master's stream comes first. */
  of(name: string): Silence | undefined {
    return this.firstByMember.get(name);
  }

  /** Among sentinels or on the cluster bus, where it holds up a failover. */
  get amongWatchers(): Silence | undefined {
    return this.waits.find(
      ({ sender }) => sender.purpose.startsWith('sentinel') || sender.purpose === 'cluster-bus',
    )?.silence;
  }

  sample(): void {
    if (this.waits.length === 0) return;
    const before = this.waits;
    this.update(before.filter(({ sender, retryNs }) => this.retryNsOf(sender) === retryNs));
    const { stalls } = this.world.simulation.network;
    const resumed = before.find(
      ({ sender, silence }) =>
        silence.replica && !this.of(silence.replica) && sender.isOpen && !stalls.get(sender)?.isBackingOff,
    );
    if (resumed) this.ended.emit(resumed.silence);
  }

  private search(): void {
    const { network, scheduler } = this.world.simulation;
    const known = new Set(this.waits.map(({ sender }) => sender));
    const waits = [...network.stalls.keys(), ...network.unansweredDials.keys()].flatMap((sender) => {
      const retryNs = this.retryNsOf(sender);
      const isNotable = retryNs && (known.has(sender) || retryNs - scheduler.nowNs >= NOTABLE_WAIT_NS);
      const silence = isNotable && this.describe(sender, retryNs);
      return silence ? { sender, retryNs, silence } : [];
    });
    this.update(waits.sort((a, b) => a.retryNs - b.retryNs));
    const news = waits.find(({ sender, silence }) => silence.replica && !known.has(sender));
    if (news) this.began.emit(news.silence);
  }

  /** Undefined unless that sender waits for nothing but its timer. */
  private retryNsOf(sender: Endpoint): number | undefined {
    const { network, scheduler } = this.world.simulation;
    const stall = network.stalls.get(sender);
    const dial = network.unansweredDials.get(sender);
    if (dial)
      return dial.nextTryNs > scheduler.nowNs && network.canHandshake(sender) ? dial.nextTryNs : undefined;
    const isWaiting = stall?.isBackingOff && sender.isOpen;
    return isWaiting && network.carries(sender) && network.carries(sender.otherEnd)
      ? stall.nextTryNs
      : undefined;
  }

  private describe(sender: Endpoint, retryNs: number): Silence | undefined {
    const from = sender.process.name;
    const { network } = this.world.simulation;
    const machine = network.destinationOf(sender);
    const to = sender.peer?.process.name ?? (machine && network.calleeNameOf(sender, machine));
    if (to === undefined || !this.world.member(from) || !this.world.member(to)) return undefined;
    // A master's retry to a replica that has hung up will bring only a reset.
    const isReplication =
      sender.purpose === 'replication' && (sender instanceof Caller || !sender.otherEnd.isGone);
    const replica = isReplication ? (sender instanceof Caller ? from : to) : undefined;
    return { from, to, retryAtMs: nsToMs(retryNs), replica };
  }

  private update(waits: Wait[]): void {
    const { world, ofReplication, firstByMember: before } = this;
    const { scheduler } = world.simulation;
    this.waits = waits;
    this.firstByMember = new Map();
    const onReplication = waits.filter(({ silence }) => silence.replica);
    const onStreams = onReplication.filter(({ silence }) => silence.to === silence.replica);
    for (const { silence } of [...onStreams, ...onReplication, ...waits]) {
      const name = silence.replica ?? silence.from;
      if (!this.firstByMember.has(name)) this.firstByMember.set(name, silence);
    }
    const first = onReplication.at(0);
    if (first?.silence !== ofReplication.last?.silence)
      ofReplication.add({ atMs: nsToMs(scheduler.nowNs), silence: first?.silence });
    if (first) scheduler.schedule(this.review, first.retryNs + 1);
    for (const member of world.members)
      if (before.get(member.name) !== this.of(member.name)) world.troubleChanged.emit(member);
  }
}
