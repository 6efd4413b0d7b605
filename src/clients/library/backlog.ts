import type { Host } from '../../sim/host.ts';
import { Signal } from '../../sim/signal.ts';

export const MOST_HELD = {
  /** The requests that still wait for an answer. Each takes up to a kilobyte of real memory. */
  requests: 500_000,
  /** A connection's buffers keep the last value that it carried. */
  bytes: 512 * 2 ** 20,
};

type Measure = keyof typeof MOST_HELD;

/** The memory that all clients of a run hold. It is counted because callers never slow down, so it can grow without end. */
export class Backlog {
  readonly overflowed = new Signal<Measure>();
  requests = 0;
  bytes = 0;
}

/** One client's part of the backlog, which ends with its process. */
export class BacklogShare {
  private readonly backlog: Backlog;
  private requests = 0;
  private bytes = 0;

  constructor(host: Host) {
    this.backlog = host.shared(Backlog);
    host.onEnded(() => {
      this.addRequests(-this.requests);
      this.addBytes(-this.bytes);
    });
  }

  addRequests(count: number): void {
    this.requests += count;
    if ((this.backlog.requests += count) > MOST_HELD.requests) this.backlog.overflowed.emit('requests');
  }

  addBytes(count: number): void {
    this.bytes += count;
    if ((this.backlog.bytes += count) > MOST_HELD.bytes) this.backlog.overflowed.emit('bytes');
  }
}
