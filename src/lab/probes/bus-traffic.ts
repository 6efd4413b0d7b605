import type { Simulation } from '../../sim/simulation.ts';
import { Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import type { ProbeContext } from './probe.ts';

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

const SAMPLES_KEPT = 2000;
const WINDOW_MS = 10_000;

export class BusTrafficRecorder {
  readonly totals = new Track<{ atMs: number; bytes: number; messages: number }>(SAMPLES_KEPT);
  private readonly meter: BusMeter;

  constructor({ world }: Run) {
    this.meter = new BusMeter(world.simulation);
  }

  sample(atMs: number): void {
    this.totals.add({ atMs, bytes: this.meter.bytes, messages: this.meter.messages });
  }
}

/** What this cluster's bus has carried of late. */
export const busTrafficProbe = {
  fromJournal({ history, nowMs }: ProbeContext, _: unknown): { traffic: BusTraffic | undefined } {
    const { totals } = history.recorder(BusTrafficRecorder);
    const [first, last] = [Math.max(0, nowMs - WINDOW_MS), nowMs].map((ms) => totals.at(ms));
    const nodeCount = history.members.at(nowMs).filter(({ cluster }) => cluster).length;
    const nodeSeconds = first && last ? (nodeCount * (last.atMs - first.atMs)) / 1000 : 0;
    if (!first || !last || nodeSeconds === 0) return { traffic: undefined };
    return {
      traffic: {
        nodeCount,
        bytesPerNodeSecond: (last.bytes - first.bytes) / nodeSeconds,
        messagesPerNodeSecond: (last.messages - first.messages) / nodeSeconds,
      },
    };
  },
};
