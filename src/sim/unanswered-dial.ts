import type { Endpoint } from './endpoint.ts';
import { task } from './scheduler.ts';
import { DIAL_WAITS_NS } from './tcp-timing.ts';

/** An attempt to connect whose SYN had no answer, and the timer on which it is sent again. */
export class UnansweredDial {
  readonly alarm = task(() => this.ring());
  readonly sinceNs: number;
  nextTryNs = Infinity;
  private failedTries = 0;

  constructor(readonly sender: Endpoint) {
    this.sinceNs = sender.process.scheduler.nowNs;
  }

  /** Its last SYN is lost. */
  backOff(): void {
    const { scheduler } = this.sender.process;
    this.nextTryNs = scheduler.nowNs + DIAL_WAITS_NS[this.failedTries++];
    scheduler.schedule(this.alarm, this.nextTryNs);
  }

  private ring(): void {
    if (this.failedTries < DIAL_WAITS_NS.length) this.sender.signal('dial', this.nextTryNs);
    else this.sender.fail('timeout');
  }
}
