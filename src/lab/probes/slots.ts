import { type Bytes, fromText, toText } from '../../sim/bytes.ts';
import { crc16, hashTag, SLOT_COUNT, slotOf } from '../../sharding/slots.ts';
import { Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import type { ProbeContext } from './probe.ts';

interface Sample {
  atMs: number;
  spanMs: number;
  /** Only slots that had requests, and how many each. */
  slots: Uint16Array;
  counts: Uint32Array;
  /** The key last asked for in the busiest slot. */
  busiestKey: Bytes | undefined;
}

export interface SlotTraffic {
  /** Requests a second, by slot. */
  rates: Float32Array;
  total: number;
  busiest: { slot: number; key: string; rate: number } | undefined;
  /** How the key that was asked about finds its slot. */
  marked: { hashed: string; crc: number; slot: number };
}

const SAMPLE_MS = 500;
const WINDOW_SAMPLES = 4;
const SAMPLES_KEPT = 400;

export class SlotRecorder {
  readonly samples = new Track<Sample>(SAMPLES_KEPT);
  private readonly counts = new Uint32Array(SLOT_COUNT);
  private touched: number[] = [];
  private busiest = { count: 0, key: undefined as Bytes | undefined };

  constructor({ world, scenario }: Run) {
    if (scenario.topology.mode !== 'cluster') return;
    for (const signal of [world.requestDone, world.callDone])
      signal.on((_, { key }) => {
        // A visit to a shop, or a query to its database, has no key.
        if (key === '') return;
        const slot = slotOf(key);
        const count = ++this.counts[slot];
        if (count === 1) this.touched.push(slot);
        if (count <= this.busiest.count) return;
        this.busiest.count = count;
        this.busiest.key = key;
      });
  }

  sample(atMs: number): void {
    const spanMs = atMs - (this.samples.last?.atMs ?? 0);
    if (spanMs < SAMPLE_MS) return;
    const slots = Uint16Array.from(this.touched);
    const counts = Uint32Array.from(slots, (slot) => this.counts[slot]);
    this.samples.add({ atMs, spanMs, slots, counts, busiestKey: this.busiest.key });
    for (const slot of slots) this.counts[slot] = 0;
    this.touched = [];
    this.busiest = { count: 0, key: undefined };
  }
}

export const slotsProbe = {
  fromJournal({ history, nowMs }: ProbeContext, query: { key: string }): SlotTraffic {
    const asked = fromText(query.key);
    const samples = history.recorder(SlotRecorder).samples.between(-1, nowMs, WINDOW_SAMPLES);
    const seconds = samples.reduce((sum, { spanMs }) => sum + spanMs, 0) / 1000;
    const rates = new Float32Array(SLOT_COUNT);
    let total = 0;
    for (const { slots, counts } of samples) {
      slots.forEach((slot, index) => {
        rates[slot] += counts[index] / seconds;
        total += counts[index] / seconds;
      });
    }
    const key = samples.at(-1)?.busiestKey;
    return {
      rates,
      total,
      marked: { hashed: hashTag(query.key), crc: crc16(hashTag(asked)), slot: slotOf(asked) },
      busiest:
        key === undefined ? undefined : { slot: slotOf(key), key: toText(key), rate: rates[slotOf(key)] },
    };
  },
};
