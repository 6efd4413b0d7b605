import { SLOT_COUNT, slotOf } from '../../../sharding/slots.ts';
import type { Bytes } from '../../../sim/bytes.ts';
import { MICROSECOND, MILLISECOND } from '../../../sim/time.ts';
import { clusterSummary } from '../../cluster/inspect.ts';
import { includes } from '../../cluster/slots/ranges.ts';
import { MapReply, type Reply } from '../../protocol/reply.ts';
import { replyBytes, requestBytes } from '../../protocol/sizes.ts';
import type { Server } from '../../server/server.ts';
import { cpuTimesOf } from '../info-sections.ts';
import type { TrackingOptions } from './options.ts';
import { Ranking } from './ranking.ts';

class Totals {
  cpuNs = 0;
  networkBytes = 0;

  get cpuUs(): number {
    return Math.floor(this.cpuNs / MICROSECOND);
  }

  add(cpuNs: number, networkBytes: number): void {
    this.cpuNs += cpuNs;
    this.networkBytes += networkBytes;
  }
}

interface Reading {
  wallMs: number;
  userNs: number;
  systemNs: number;
}

/** From one HOTKEYS START on: what the commands with keys have cost, in all and for each key. */
export class HotKeySession {
  private readonly all = new Totals();
  private readonly selected = new Totals();
  private readonly sampled = new Totals();
  private readonly byCpu = new Ranking();
  private readonly byNetwork = new Ranking();
  private readonly start: Reading;
  private end: Reading | undefined;
  private readonly listeners: (() => void)[];

  constructor(
    private readonly server: Server,
    private readonly options: TrackingOptions,
  ) {
    this.start = this.read();
    this.listeners = [
      server.hooks.commandCalled.on((client, command, args, durationNs, reply) => {
        // What a script does is put down to the keys that its caller declared.
        const keys = client.link && command.keysIn(args)?.map(({ index }) => args[index]);
        if (keys?.length)
          this.count(keys, durationNs, requestBytes(args) + replyBytes(reply, client.protocol));
      }),
      server.hooks.cron.on(() => {
        if (server.nowMs - this.start.wallMs >= options.durationMs) this.stop();
      }),
    ];
  }

  get isActive(): boolean {
    return this.end === undefined;
  }

  stop(): void {
    this.end = this.read();
    for (const stopListening of this.listeners) stopListening();
  }

  /** As HOTKEYS GET gives it. */
  report(): Reply {
    const { all, selected, sampled, start, end = this.read() } = this;
    const { slots, sampleRatio, tracksCpu, tracksNetwork, count } = this.options;
    const isSampled = slots !== undefined && sampleRatio > 1;
    const shownSlots = slots ?? clusterSummary(this.server)?.slots ?? [[0, SLOT_COUNT - 1]];
    const elapsedMs = (clock: 'userNs' | 'systemNs'): number =>
      Math.max(0, Math.floor((end[clock] - start[clock]) / MILLISECOND));
    const top = (ranking: Ranking, unit: number): Reply =>
      ranking.top(count).flatMap(([key, total]) => [key, Math.floor(total / unit)]);
    return MapReply.of({
      'tracking-active': Number(this.isActive),
      'sample-ratio': sampleRatio,
      'selected-slots': shownSlots.map(([first, last]) => (first === last ? [first] : [first, last])),
      ...(isSampled && { 'sampled-commands-selected-slots-us': sampled.cpuUs }),
      ...(slots && { 'all-commands-selected-slots-us': selected.cpuUs }),
      'all-commands-all-slots-us': all.cpuUs,
      ...(isSampled && { 'net-bytes-sampled-commands-selected-slots': sampled.networkBytes }),
      ...(slots && { 'net-bytes-all-commands-selected-slots': selected.networkBytes }),
      'net-bytes-all-commands-all-slots': all.networkBytes,
      'collection-start-time-unix-ms': start.wallMs,
      'collection-duration-ms': end.wallMs - start.wallMs,
      ...(tracksCpu && {
        'total-cpu-time-user-ms': elapsedMs('userNs'),
        'total-cpu-time-sys-ms': elapsedMs('systemNs'),
      }),
      ...(tracksNetwork && { 'total-net-bytes': sampled.networkBytes }),
      ...(tracksCpu && { 'by-cpu-time-us': top(this.byCpu, MICROSECOND) }),
      ...(tracksNetwork && { 'by-net-bytes': top(this.byNetwork, 1) }),
    });
  }

  private read(): Reading {
    return { wallMs: this.server.host.wallMs(), ...cpuTimesOf(this.server) };
  }

  /** A command's cost is shared equally among its keys. */
  private count(keys: Bytes[], cpuNs: number, networkBytes: number): void {
    const { slots, sampleRatio, tracksCpu, tracksNetwork } = this.options;
    this.all.add(cpuNs, networkBytes);
    if (slots && !includes(slots, slotOf(keys[0]))) return;
    this.selected.add(cpuNs, networkBytes);
    if (sampleRatio > 1 && this.server.host.random('hot keys').below(sampleRatio) > 0) return;
    const shareBytes = Math.floor(networkBytes / keys.length);
    this.sampled.add(cpuNs, shareBytes * keys.length);
    for (const key of keys) {
      if (tracksCpu) this.byCpu.add(key, cpuNs / keys.length);
      if (tracksNetwork) this.byNetwork.add(key, shareBytes);
    }
  }
}
