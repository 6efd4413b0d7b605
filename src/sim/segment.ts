import { broken } from './assert.ts';
import type { Endpoint } from './endpoint.ts';
import type { CloseReason, Payload } from './host.ts';
import { NOT_SCHEDULED, type Task } from './scheduler.ts';

/** `dial` and `answer` are TCP's handshake; a close reason is its FIN or RST. */
export type SegmentKind = 'data' | 'dial' | 'answer' | CloseReason;

/**
 * One thing on its way from an endpoint to its peer. It is recycled once it has been read, so an observer
 * copies what it needs and does not keep the segment.
 */
export class Segment implements Task {
  ticket = NOT_SCHEDULED;
  /** It belongs to the pool: nobody may send, deliver or read it. */
  isSpare = true;
  kind: SegmentKind = 'data';
  payload: Payload = '';
  sizeBytes = 0;
  sentNs = Infinity;
  arrivalNs = Infinity;
  /** The next one that waits to be read at the same endpoint, or the next spare one. */
  next: Segment | undefined;

  constructor(public from: Endpoint) {}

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
    if (!segment.isSpare || segment.ticket !== NOT_SCHEDULED)
      broken('nobody uses a segment that is in the pool');
    this.spare = segment.next;
    segment.isSpare = false;
    segment.next = undefined;
    segment.kind = kind;
    segment.from = from;
    segment.payload = payload;
    segment.sizeBytes = typeof payload === 'string' ? payload.length : payload.sizeBytes;
    segment.sentNs = sentNs;
    return segment;
  }

  recycle(segment: Segment): void {
    if (segment.isSpare) broken('a segment is recycled once');
    if (segment.ticket !== NOT_SCHEDULED || segment.from.lastSent === segment)
      broken('a segment is recycled only after it has arrived');
    segment.isSpare = true;
    segment.payload = '';
    segment.next = this.spare;
    this.spare = segment;
  }
}
