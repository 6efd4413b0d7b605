import type { Bytes } from './bytes.ts';
import type { CloseReason, Payload, Socket, SocketHandler } from './host.ts';
import type { Process, Ready } from './process.ts';
import { Segment, type SegmentKind } from './segment.ts';

/** What the kernels at both ends buffer between a writer and a reader that lags. */
const WINDOW_BYTES = 512 * 1024;
/** Waiting bytes are joined up to this size, then other sockets get their turn. */
const READ_BYTES = 16 * 1024;

export const UNOWNED: SocketHandler<Payload> = { onData() {}, onClose() {} };

/**
 * One end of a connection. A thousand-node cluster has two million of these, so its queues are
 * links between segments and cost nothing while empty.
 */
export class Endpoint implements Socket<Payload>, Ready {
  peer: Endpoint | undefined;
  state: 'dialling' | 'open' | 'closed' = 'dialling';
  tag = 0;
  /** Sent, and not yet read by the peer's program. */
  unreadBytes = 0;
  /** The last segment sent and not yet delivered. Later ones may not overtake it. */
  lastSent: Segment | undefined;
  /** Segments that cannot travel yet: before the handshake ends, or at a cut. */
  held: Segment[] | undefined;
  private firstUnread: Segment | undefined;
  private lastUnread: Segment | undefined;
  private slot: number;
  private isReading = true;

  constructor(
    readonly process: Process,
    readonly purpose: string,
    readonly localPort: number,
    readonly remoteIp: string,
    readonly remotePort: number,
    public handler: SocketHandler<Payload>,
  ) {
    this.slot = process.endpoints.push(this) - 1;
  }

  get isOpen(): boolean {
    return this.state === 'open';
  }

  get isBridged(): boolean {
    return this.peer?.process.machine === this.process.simulation.outside;
  }

  get roomBytes(): number {
    return WINDOW_BYTES - this.unreadBytes;
  }

  send(payload: Payload): void {
    if (this.state === 'closed') return;
    const sizeBytes = typeof payload === 'string' ? payload.length : payload.sizeBytes;
    this.unreadBytes += sizeBytes;
    const segment = new Segment('data', this, payload, sizeBytes, this.process.nowNs());
    if (this.state === 'dialling') (this.held ??= []).push(segment);
    else this.process.simulation.network.transmit(segment);
  }

  pauseReading(): void {
    this.isReading = false;
  }

  resumeReading(): void {
    this.isReading = true;
    if (this.firstUnread) this.process.offer(this);
  }

  close(): void {
    const wasOpen = this.isOpen;
    const hasUnread = this.firstUnread?.kind === 'data';
    this.release();
    // A machine that lost power says nothing.
    if (wasOpen && this.process.machine.isOn) this.signal(hasUnread ? 'reset' : 'closed');
  }

  /** Sends a segment without data. The kernel does this, so it needs no turn of the thread. */
  signal(kind: Exclude<SegmentKind, 'data'>, atNs = this.process.nowNs()): void {
    this.process.simulation.network.transmit(new Segment(kind, this, '', 0, atNs));
  }

  /** Takes delivery; the program hears of it when its thread is free. */
  receive(segment: Segment): void {
    if (this.state === 'closed') return;
    const last = this.lastUnread;
    this.lastUnread = segment;
    if (last) {
      last.next = segment;
    } else {
      this.firstUnread = segment;
      this.process.offer(this);
    }
  }

  takeHeld(): Segment[] {
    const segments = this.held ?? [];
    this.held = undefined;
    return segments;
  }

  /** Ends an attempt to connect that nobody answered. */
  fail(reason: CloseReason): void {
    this.receive(new Segment(reason, this, '', 0, this.process.nowNs()));
  }

  takeTurn(): void {
    if (!this.isReading) return;
    const segment = this.takeUnread();
    if (!segment) return;
    const payload = typeof segment.payload === 'string' ? this.joinUnread(segment) : segment.payload;
    if (this.firstUnread) this.process.offer(this);
    if (segment.kind === 'data') {
      segment.from.wasRead(typeof payload === 'string' ? payload.length : segment.sizeBytes);
      this.handler.onData(payload, this);
    } else if (segment.kind === 'answer') {
      this.handler.onOpen?.(this);
    } else if (segment.kind === 'dial') {
      this.accept();
    } else {
      const { handler } = this;
      // A peer that closed only its sending side waits to hear this one close.
      if (this.peer?.isOpen) this.close();
      else this.release();
      handler.onClose(segment.kind, this);
    }
  }

  private accept(): void {
    const listener = this.process.machine.listeners.get(this.localPort);
    if (listener) this.handler = listener.accept(this);
    else this.close();
  }

  private takeUnread(): Segment | undefined {
    const segment = this.firstUnread;
    this.firstUnread = segment?.next;
    if (!this.firstUnread) this.lastUnread = undefined;
    return segment;
  }

  private joinUnread(first: Segment): Bytes {
    let bytes = first.payload as Bytes;
    while (first.kind === 'data' && this.firstUnread?.kind === 'data' && bytes.length < READ_BYTES) {
      bytes += (this.takeUnread() as Segment).payload as Bytes;
    }
    return bytes;
  }

  /** The peer's program has read this much. */
  wasRead(sizeBytes: number): void {
    const wasFull = this.roomBytes <= 0;
    this.unreadBytes -= sizeBytes;
    if (wasFull && this.roomBytes > 0) {
      this.process.timer(() => this.isOpen && this.handler.onDrain?.(this)).start(0);
    }
  }

  private release(): void {
    if (this.state === 'closed') return;
    if (this.state === 'dialling') this.held = undefined;
    this.state = 'closed';
    this.firstUnread = this.lastUnread = undefined;
    this.handler = UNOWNED;
    const { endpoints } = this.process;
    const last = endpoints.pop() as Endpoint;
    if (last !== this) endpoints[(last.slot = this.slot)] = last;
  }
}
