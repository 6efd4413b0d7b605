import type { Endpoint } from './endpoint.ts';
import type { CloseReason, Payload } from './host.ts';
import { NOT_SCHEDULED, type Task } from './scheduler.ts';

/** `dial` and `answer` are TCP's handshake; a close reason is its FIN or RST. */
export type SegmentKind = 'data' | 'dial' | 'answer' | CloseReason;

/** One thing on its way from an endpoint to its peer. */
export class Segment implements Task {
  ticket = NOT_SCHEDULED;
  /** The next one that waits to be read at the same endpoint. */
  next: Segment | undefined;
  arrivalNs = Infinity;

  constructor(
    readonly kind: SegmentKind,
    readonly from: Endpoint,
    readonly payload: Payload,
    readonly sizeBytes: number,
    readonly sentNs: number,
  ) {}

  run(): void {
    this.from.process.simulation.network.arrive(this);
  }
}
