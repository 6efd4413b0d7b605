import type { Endpoint } from './endpoint.ts';
import type { CloseReason, Payload } from './host.ts';
import { NOT_SCHEDULED, type Task } from './scheduler.ts';

/** `dial` and `answer` are TCP's handshake; a close reason is its FIN or RST. */
export type SegmentKind = 'data' | 'dial' | 'answer' | CloseReason;

/** One thing on its way from an endpoint to its peer. It is used again once read, so observers must not keep it. */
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

  run(): void {
    this.from.process.simulation.network.arrive(this);
  }
}

/** A burst leaves so many segments in flight that they would all end up as old garbage, which is collected late. */
export class Segments {
  private spare: Segment | undefined;

  make(kind: SegmentKind, from: Endpoint, sentNs: number, payload: Payload = ''): Segment {
    const segment = this.spare ?? new Segment(from);
    this.spare = segment.next;
    segment.kind = kind;
    segment.from = from;
    segment.payload = payload;
    segment.sizeBytes = typeof payload === 'string' ? payload.length : payload.sizeBytes;
    segment.sentNs = sentNs;
    return segment;
  }

  recycle(segment: Segment): void {
    segment.payload = '';
    segment.next = this.spare;
    this.spare = segment;
  }
}
