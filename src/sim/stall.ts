import type { Endpoint } from './endpoint.ts';
import type { Network } from './network.ts';
import { Queue } from './queue.ts';
import { type Scheduler, task } from './scheduler.ts';
import type { Segment } from './segment.ts';
import {
  CLOSED_PATIENCE_NS,
  FIRST_WINDOW_PACKETS,
  OPEN_PATIENCE_NS,
  PACKET_BYTES,
  retryWaitNs,
} from './tcp-timing.ts';

/**
 * One direction of a connection whose sender has had no acknowledgement, and the timer on which it tries
 * again. It exists only until the sender has caught up, so a healthy connection has no timer.
 *
 * Nobody tells TCP that a cut has healed. Suppose that a segment meets a cut at 0 s. It is sent again at
 * 0.2, 0.4, 0.8 s and so on, and all that follows it waits in order. If the cut heals at 30 s, the retry
 * at 26 s has just failed, and nothing moves until the next, at 52 s.
 *
 * A cut in the other direction stalls it too: the first few segments arrive, but their acknowledgements
 * do not come back. A packet that is lost by chance is noticed within a round trip if others follow it,
 * and otherwise only by the timer.
 */
export class Stall {
  private readonly alarm = task(() => this.ring());
  /** When the sender last made progress. */
  sinceNs: number;
  nextTryNs = Infinity;
  failedRetries = 0;
  /** The sender has dropped its data, and what was still on the wire must not arrive after the gap. */
  isAbandoned = false;
  private readonly waiting = new Queue<Segment>();
  private readonly scheduler: Scheduler;
  /** Segments that have arrived, and whose acknowledgements have not. */
  private unacknowledgedCount = 0;
  /** How much of the first waiting segment has arrived. */
  private arrivedBytes = 0;
  /** What the timer is set for. */
  private step: 'timeout' | 'fastRetry' | 'resending' = 'timeout';
  /** What waits never reached the other machine, and needs the link's bandwidth again. */
  private wasBlocked = false;

  constructor(
    private readonly network: Network,
    readonly sender: Endpoint,
  ) {
    this.scheduler = sender.process.scheduler;
    this.sinceNs = this.scheduler.nowNs;
  }

  /** The sender lets out nothing new, and waits for its timer alone. */
  get isBackingOff(): boolean {
    return this.failedRetries > 1 && !this.isAbandoned;
  }

  /** Data is waiting, and not just the news that the sender has closed. */
  get hasData(): boolean {
    return this.waiting.peek()?.kind === 'data';
  }

  /** The segment is due at the receiver now. */
  add(segment: Segment): void {
    if (this.isAbandoned) return this.endOnceWireIsEmpty();
    this.waiting.push(segment);
    if (this.nextTryNs === Infinity) return this.send(false);
    if (this.isBackingOff || this.step !== 'timeout' || !this.reachesReceiver) return;
    if (this.hearsReceiver) {
      if (this.unacknowledgedCount > 0) this.acknowledge();
      else if (!this.network.losesPacket(this.sender)) this.setTimer('fastRetry', this.roundTripNs);
    } else if (this.unacknowledgedCount > 0 && this.unacknowledgedCount < FIRST_WINDOW_PACKETS) {
      this.deliverFirst();
      this.unacknowledgedCount++;
    }
  }

  /** Every packet from the receiver also acknowledges what has arrived there. */
  acknowledge(): void {
    if (this.unacknowledgedCount === 0 || this.isAbandoned) return;
    this.noteProgress();
    this.setTimer('resending', this.roundTripNs);
  }

  /** Drops all that waits. */
  abandon(): void {
    this.isAbandoned = true;
    this.scheduler.cancel(this.alarm);
    while (this.waiting.length > 0) this.waiting.shift();
    this.endOnceWireIsEmpty();
  }

  private ring(): void {
    const patienceNs = this.sender.state === 'closed' ? CLOSED_PATIENCE_NS : OPEN_PATIENCE_NS;
    if (this.scheduler.nowNs - this.sinceNs >= patienceNs) return this.network.giveUp(this.sender, 'retries');
    if (this.step === 'timeout') this.failedRetries++;
    this.send(this.step !== 'resending');
  }

  private get reachesReceiver(): boolean {
    return this.network.carries(this.sender);
  }

  private get hearsReceiver(): boolean {
    return this.network.carries(this.sender.otherEnd);
  }

  private get roundTripNs(): number {
    return this.network.roundTripNs(this.sender);
  }

  /** Sends packet after packet, until one gets no answer or nothing is left. */
  private send(isRetry: boolean): void {
    const { network, sender, waiting } = this;
    if (!this.reachesReceiver) {
      this.wasBlocked = true;
      return this.backOff();
    }
    if (!this.hearsReceiver) {
      if (this.unacknowledgedCount === 0 && waiting.length > 0) {
        this.unacknowledgedCount = 1;
        this.deliverFirst();
      }
      return this.backOff();
    }
    if (this.unacknowledgedCount > 0 && sender.otherEnd.isGone) sender.otherEnd.signal('reset');
    for (let isFirstTry = !isRetry; waiting.length > 0; isFirstTry = true) {
      if (network.losesPacket(sender)) {
        const isFollowed = waiting.length > 1 || waiting.at(0).sizeBytes - this.arrivedBytes > PACKET_BYTES;
        return isFirstTry && isFollowed ? this.setTimer('fastRetry', this.roundTripNs) : this.backOff();
      }
      this.noteProgress();
      const transferNs = this.deliverPacket();
      if (this.wasBlocked && transferNs > 0) return this.setTimer('resending', transferNs);
    }
    if (this.isAbandoned) return;
    this.scheduler.cancel(this.alarm);
    network.endStall(this);
  }

  /** Small segments that waited together share a packet. Returns how long the packet occupies a slow link. */
  private deliverPacket(): number {
    const { waiting } = this;
    this.arrivedBytes += PACKET_BYTES;
    while (waiting.length > 0 && waiting.at(0).sizeBytes <= this.arrivedBytes) {
      this.arrivedBytes -= waiting.at(0).sizeBytes;
      this.deliverFirst();
    }
    if (waiting.length > 0) return this.network.packetTransferNs(this.sender);
    this.arrivedBytes = 0;
    return 0;
  }

  private deliverFirst(): void {
    const segment = this.waiting.shift();
    if (segment) this.network.deliver(segment);
  }

  private noteProgress(): void {
    this.sinceNs = this.scheduler.nowNs;
    this.failedRetries = this.unacknowledgedCount = 0;
  }

  private backOff(): void {
    if (!this.sender.process.machine.isOn) this.abandon();
    if (!this.isAbandoned) this.setTimer('timeout', retryWaitNs(this.failedRetries, this.roundTripNs));
  }

  private setTimer(step: Stall['step'], waitNs: number): void {
    this.step = step;
    this.nextTryNs = this.scheduler.nowNs + waitNs;
    this.scheduler.schedule(this.alarm, this.nextTryNs);
  }

  private endOnceWireIsEmpty(): void {
    if (!this.sender.lastSent) this.network.endStall(this);
  }
}
