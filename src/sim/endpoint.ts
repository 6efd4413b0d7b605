import { assert, broken } from './assert.ts';
import type { Bytes } from './bytes.ts';
import type { CloseReason, Keepalive, Payload, Socket, SocketHandler } from './host.ts';
import type { Process, Ready } from './process.ts';
import type { Segment, SegmentKind } from './segment.ts';
import type { Route } from './stacks.ts';
import { LARGEST_BUFFER_BYTES } from './tcp-timing.ts';
import { MILLISECOND } from './time.ts';

/** Waiting bytes are joined up to this size, then other sockets get their turn. */
const READ_BYTES = 16 * 1024;

const UNOWNED: SocketHandler<Payload> = { onData() {}, onClose() {} };

/**
 * One end of a connection. A thousand-node cluster has two million of these, so every field counts.
 * What both ends have in common is stored in the caller alone, and unread segments are linked to each
 * other instead of being kept in an array.
 */
export abstract class Endpoint implements Socket<Payload>, Ready {
  abstract readonly purpose: string;
  abstract readonly localPort: number;
  abstract readonly remoteIp: string;
  abstract readonly remotePort: number;
  /** When anything last crossed the connection, in either direction. */
  abstract lastDeliveryMs: number;
  tag = 0;
  keepalive: Keepalive | undefined;
  /** The size of the kernels' buffers, less what was sent and the peer's program has not yet read. */
  roomBytes = LARGEST_BUFFER_BYTES;
  /** The last segment sent and not yet delivered. Later ones may not overtake it. */
  lastSent: Segment | undefined;
  /** Unread segments form a ring from oldest to newest. This is the newest, so its `next` is the oldest. */
  private lastUnread: Segment | undefined;
  /** Its index in its process's `endpoints`. */
  private slot = 0;

  constructor(
    readonly process: Process,
    public peer: Endpoint | undefined,
    /** It is `aborted` once the kernel has dropped it, until the program hears of that. */
    public state: 'dialling' | 'open' | 'readingPaused' | 'aborted' | 'closed',
    public handler: SocketHandler<Payload>,
  ) {
    this.slot = process.endpoints.push(this) - 1;
  }

  get isOpen(): boolean {
    return this.state === 'open' || this.state === 'readingPaused';
  }

  /** Its kernel answers data with a reset. */
  get isGone(): boolean {
    return this.state === 'closed' || this.state === 'aborted';
  }

  /** The peer, for code that runs only once the dial has been answered. */
  get otherEnd(): Endpoint {
    if (this.peer === undefined) broken('only a dial travels before the other end exists');
    return this.peer;
  }

  get isBridged(): boolean {
    return this.peer?.process.machine === this.process.simulation.outside;
  }

  send(payload: Payload): void {
    if (this.isGone) return;
    const { network } = this.process.simulation;
    const segment = network.segments.make('data', this, this.process.nowNs(), payload);
    this.roomBytes -= segment.sizeBytes;
    if (this.state === 'dialling') network.hold(segment);
    else network.transmit(segment);
  }

  setKeepalive(keepalive: Keepalive | undefined): void {
    this.keepalive = keepalive;
    this.process.simulation.network.reviewKeepalive(this);
  }

  /** Whole milliseconds are stored in the object itself, where nanoseconds would need an allocation each. */
  noteDelivery(nowNs: number): void {
    this.lastDeliveryMs = Math.floor(nowNs / MILLISECOND);
  }

  pauseReading(): void {
    if (this.isOpen) this.state = 'readingPaused';
  }

  resumeReading(): void {
    if (this.isOpen) this.state = 'open';
    if (this.lastUnread) this.process.offer(this);
  }

  endSending(): void {
    if (this.isOpen) this.signal('closed');
  }

  close(): void {
    const wasOpen = this.isOpen;
    const { hasUnreadData } = this;
    this.release();
    if (!wasOpen) return;
    if (this.process.machine.isOn) this.signal(hasUnreadData ? 'reset' : 'closed');
    // A machine that lost power says nothing, so the peer has to find out for itself.
    else this.process.simulation.network.reviewKeepalive(this.otherEnd);
  }

  /** The kernel has dropped the connection. */
  abort(reason: CloseReason): void {
    if (this.isGone) return;
    if (this.state === 'readingPaused') this.lastUnread = undefined;
    this.state = 'aborted';
    this.fail(reason);
  }

  /** Sends a segment without data. The kernel does this, so it needs no turn of the thread. */
  signal(kind: Exclude<SegmentKind, 'data'>, atNs = this.process.nowNs()): void {
    const { network } = this.process.simulation;
    network.transmit(network.segments.make(kind, this, atNs));
  }

  /** Takes delivery; the program hears of it when its thread is free. */
  receive(segment: Segment): void {
    if (segment.isSpare || segment.next !== undefined) broken('a segment is delivered once');
    if (this.state === 'closed') return;
    const last = this.lastUnread;
    this.lastUnread = segment;
    segment.next = last?.next ?? segment;
    if (last) last.next = segment;
    else this.process.offer(this);
  }

  /** Tells the program that the connection, or the attempt to make it, has failed. */
  fail(reason: CloseReason): void {
    this.receive(this.process.simulation.network.segments.make(reason, this, this.process.nowNs()));
  }

  takeTurn(): void {
    if (this.state === 'readingPaused') return;
    const segment = this.takeUnread();
    if (!segment) return;
    const { kind, from, sizeBytes, payload: first } = segment;
    const payload = kind === 'data' && typeof first === 'string' ? this.joinUnread(first) : first;
    this.process.simulation.network.segments.recycle(segment);
    if (this.lastUnread) this.process.offer(this);
    if (kind === 'data') {
      from.wasRead(typeof payload === 'string' ? payload.length : sizeBytes);
      this.handler.onData(payload, this);
    } else if (kind === 'answer') {
      this.handler.onOpen?.(this);
    } else if (kind === 'dial') {
      this.accept();
    } else {
      const { handler } = this;
      // A peer that closed only its sending side waits to hear this one close.
      if (this.peer?.isOpen) this.close();
      else this.release();
      handler.onClose(kind, this);
    }
  }

  private accept(): void {
    const listener = this.process.listeners.get(this.localPort);
    if (listener) this.handler = listener.accept(this);
    else this.close();
  }

  private get hasUnreadData(): boolean {
    return this.lastUnread?.next?.kind === 'data';
  }

  private takeUnread(): Segment | undefined {
    const last = this.lastUnread;
    if (!last) return undefined;
    const first = last.next;
    if (first === undefined || first.isSpare)
      broken('unread segments form a ring, and none of them is recycled');
    if (first === last) this.lastUnread = undefined;
    else last.next = first.next;
    return first;
  }

  private joinUnread(first: Bytes): Bytes {
    let bytes = first;
    while (this.hasUnreadData && bytes.length < READ_BYTES) {
      const more = this.takeUnread()?.payload;
      if (typeof more !== 'string') broken('a sender sends bytes or messages, never both');
      bytes += more;
    }
    return bytes;
  }

  /** The peer's program has read this much. */
  wasRead(sizeBytes: number): void {
    const wasFull = this.roomBytes <= 0;
    this.roomBytes += sizeBytes;
    if (this.roomBytes > LARGEST_BUFFER_BYTES) broken('no more is read than was sent');
    if (wasFull && this.roomBytes > 0) {
      this.process.timer(() => this.isOpen && this.handler.onDrain?.(this)).start(0);
    }
  }

  private release(): void {
    if (this.state === 'closed') return;
    const { network } = this.process.simulation;
    if (this.state === 'dialling') network.endDial(this);
    else network.stopKeepalive(this);
    this.state = 'closed';
    this.lastUnread = undefined;
    this.handler = UNOWNED;
    const { endpoints } = this.process;
    assert(endpoints[this.slot] === this, 'an open endpoint is in its slot');
    const last = endpoints.pop();
    if (last && last !== this) endpoints[(last.slot = this.slot)] = last;
  }
}

/** The end that dialled. */
export class Caller extends Endpoint {
  lastDeliveryMs = 0;

  constructor(
    process: Process,
    readonly purpose: string,
    readonly localPort: number,
    readonly remoteIp: string,
    readonly remotePort: number,
    handler: SocketHandler<Payload>,
  ) {
    super(process, undefined, 'dialling', handler);
  }
}

/** The end that answered. */
export class Callee extends Endpoint {
  declare peer: Caller;

  constructor(process: Process, caller: Caller) {
    super(process, caller, 'open', UNOWNED);
  }

  get purpose(): string {
    return this.peer.purpose;
  }

  get lastDeliveryMs(): number {
    return this.peer.lastDeliveryMs;
  }

  set lastDeliveryMs(atMs: number) {
    this.peer.lastDeliveryMs = atMs;
  }

  get localPort(): number {
    const { remoteIp, remotePort } = this.peer;
    return this.process.machine.publishedPortAt(remoteIp, remotePort) ?? remotePort;
  }

  get remoteIp(): string {
    const { process, remoteIp } = this.peer;
    return process.ipSeenOn(this.process.machine, remoteIp);
  }

  get remotePort(): number {
    return this.peer.localPort;
  }
}

/** The end that answered in a network stack, where the route says how the connection looks. */
export class RoutedCallee extends Callee {
  constructor(
    process: Process,
    caller: Caller,
    private readonly route: Route,
  ) {
    super(process, caller);
  }

  override get localPort(): number {
    return this.route.port;
  }

  override get remoteIp(): string {
    return this.route.sourceIp;
  }
}
