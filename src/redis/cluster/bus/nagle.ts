import type { Host, Timer } from '../../../sim/host.ts';
import { MILLISECOND } from '../../../sim/time.ts';
import type { BusMessage, BusSocket } from './messages.ts';
import { sendOrQueue, type SendQueues } from './send-queues.ts';

/** How long Linux waits for a reply that could carry its acknowledgement. */
const DELAYED_ACK_NS = 40 * MILLISECOND;
/** A segment on loopback. A full one is never held back. */
const SEGMENT_BYTES = 65_483;

interface Unacknowledged {
  readonly untilNs: number;
  readonly held: BusMessage[];
  heldBytes: number;
}

/**
 * Redis 7.2 leaves Nagle's algorithm on for the bus links that it dials. After a message that gets
 * no reply on the same link, such as a request for votes, the next waits for the delayed
 * acknowledgement. That is why the cluster hears of an election's winner 40 ms after the win.
 */
export class Nagle {
  /** Oldest first. Every message asks, and nearly always there are none. */
  private links: Map<BusSocket, Unacknowledged> | undefined;
  private readonly timer: Timer;

  constructor(
    private readonly host: Host,
    private readonly queues: SendQueues,
  ) {
    this.timer = host.timer(() => this.releaseDue());
  }

  send(socket: BusSocket, message: BusMessage): void {
    const waiting = this.links?.get(socket);
    if (waiting) {
      waiting.held.push(message);
      waiting.heldBytes += message.sizeBytes;
      if (waiting.heldBytes >= SEGMENT_BYTES) this.acknowledge(socket);
      return;
    }
    sendOrQueue(socket, message, this.queues);
    if (message.type === 'ping' || message.type === 'meet') return;
    this.links ??= new Map();
    this.links.set(socket, { untilNs: this.host.nowNs() + DELAYED_ACK_NS, held: [], heldBytes: 0 });
    if (!this.timer.isRunning) this.timer.start(DELAYED_ACK_NS);
  }

  /** Anything that arrives on the link acknowledges what was sent on it. */
  acknowledge(socket: BusSocket): void {
    const held = this.links?.get(socket)?.held;
    if (!held) return;
    this.links?.delete(socket);
    // Several messages together are enough data to be acknowledged at once.
    if (held.length === 1) this.send(socket, held[0]);
    else for (const message of held) sendOrQueue(socket, message, this.queues);
  }

  private releaseDue(): void {
    for (const [socket, { untilNs }] of this.links ?? []) {
      if (untilNs > this.host.nowNs()) return this.timer.start(untilNs - this.host.nowNs());
      this.acknowledge(socket);
    }
    this.links = undefined;
  }
}
