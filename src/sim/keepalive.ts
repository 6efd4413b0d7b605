import type { Endpoint } from './endpoint.ts';
import type { Keepalive } from './host.ts';
import type { Network } from './network.ts';
import { task } from './scheduler.ts';
import { msToNs } from './time.ts';

/**
 * The keepalive timer of one socket. While its path is clear and its peer is there, every probe would be
 * answered and nothing would come of it. So a socket gets this timer only once a probe could fail.
 */
export class KeepaliveTimer {
  readonly alarm = task(() => this.ring());
  private answeredNs: number;
  private unansweredCount = 0;

  constructor(
    private readonly network: Network,
    private readonly endpoint: Endpoint,
    private readonly settings: Keepalive,
  ) {
    const { nowNs } = endpoint.process.scheduler;
    // Until now there has been a probe after each idle period, and each was answered.
    this.answeredNs = nowNs - ((nowNs - msToNs(endpoint.lastDeliveryMs)) % settings.idleNs);
    this.ringAt(this.answeredNs + settings.idleNs);
  }

  private ring(): void {
    const { network, endpoint } = this;
    const { idleNs, intervalNs, probeCount } = this.settings;
    const { nowNs } = endpoint.process.scheduler;
    const heardNs = Math.max(this.answeredNs, msToNs(endpoint.lastDeliveryMs));
    // While data is unacknowledged, retransmission alone decides when to give up.
    const quietSinceNs = network.stalls.has(endpoint) ? nowNs : heardNs;
    if (nowNs < quietSinceNs + idleNs) {
      this.unansweredCount = 0;
      return this.ringAt(quietSinceNs + idleNs);
    }
    if (this.unansweredCount >= probeCount) return network.giveUp(endpoint, 'keepalive');
    const peer = endpoint.otherEnd;
    if (![endpoint, peer].every((each) => network.carries(each) && !network.losesPacket(each))) {
      this.unansweredCount++;
      return this.ringAt(nowNs + intervalNs);
    }
    if (peer.isGone && !network.stalls.has(peer)) peer.signal('reset', nowNs);
    this.answeredNs = nowNs;
    this.unansweredCount = 0;
    this.ringAt(nowNs + idleNs);
    if (network.isSound(endpoint) && !peer.isGone) network.stopKeepalive(endpoint);
  }

  private ringAt(dueNs: number): void {
    this.endpoint.process.scheduler.schedule(this.alarm, dueNs);
  }
}
