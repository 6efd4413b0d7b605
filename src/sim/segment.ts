import { assert } from './assert.ts';
import type { Endpoint } from './endpoint.ts';
import type { CloseReason, Payload } from './host.ts';
import { NOT_SCHEDULED, type Task } from './scheduler.ts';

/** `dial` and `answer` are TCP's handshake; a close reason is its FIN or RST. */
export type SegmentKind = 'data' | 'dial' | 'answer' | CloseReason;

/** Marks a recycled segment in place of its size, which saves a field. */
const SPARE = -1;

/**
 * One thing on its way from an endpoint to its peer. It is recycled once it has been read, so an observer
 * copies what it needs and does not keep the segment.
 */
export class Segment implements Task {
  ticket = NOT_SCHEDULED;
  kind: SegmentKind = 'data';
  payload: Payload = '';
  sizeBytes = 0;
  sentNs = Infinity;
  arrivalNs = Infinity;
  /** The next one that waits to be read at the same endpoint, or the next spare one. */
  next: Segment | undefined;

  constructor(public from: Endpoint) {}

  /** It has been recycled, and belongs to the pool. */
  get isSpare(): boolean {
    return this.sizeBytes === SPARE;
  }

  run(): void {
    this.from.process.simulation.network.arrive(this);
  }
}

/**
 * A pool of segments. In a burst, new ones would live long enough to reach the garbage collector's
 * old generation, and memory would grow until that is swept.
 */
export class Segments {
  private spare: Segment | undefined;

  make(kind: SegmentKind, from: Endpoint, sentNs: number, payload: Payload = ''): Segment {
    const segment = this.spare ?? new Segment(from);
    assert(
      segment !== this.spare || (segment.isSpare && segment.ticket === NOT_SCHEDULED),
      'nobody uses a segment that is in the pool',
    );
    this.spare = segment.next;
    segment.next = undefined;
    segment.kind = kind;
    segment.from = from;
    segment.payload = payload;
    segment.sizeBytes = typeof payload === 'string' ? payload.length : payload.sizeBytes;
    segment.sentNs = sentNs;
    return segment;
  }

  recycle(segment: Segment): void {
    assert(!segment.isSpare, 'a segment is recycled once');
    assert(
      segment.ticket === NOT_SCHEDULED && segment.from.lastSent !== segment,
      'a segment is recycled only after it has arrived',
    );
    segment.sizeBytes = SPARE;
    segment.payload = '';
    segment.next = this.spare;
    this.spare = segment;
  }
}
