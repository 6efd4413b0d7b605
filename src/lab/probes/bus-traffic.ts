import type { Simulation } from '../../sim/simulation.ts';

export interface BusTraffic {
  nodeCount: number;
  bytesPerNodeSecond: number;
  messagesPerNodeSecond: number;
}

/** Counts what is sent on the cluster bus from time 0 on. */
export class BusMeter {
  bytes = 0;
  messages = 0;

  constructor({ network }: Simulation) {
    network.sent.on(({ from, sizeBytes, sentNs }) => {
      if (from.purpose !== 'cluster-bus' || sentNs < 0) return;
      this.bytes += sizeBytes;
      this.messages++;
    });
  }
}
