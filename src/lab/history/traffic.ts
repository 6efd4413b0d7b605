import { toText } from '../../sim/bytes.ts';
import { nsToMs } from '../../sim/time.ts';
import type { ReplyError } from '../../redis/protocol/reply.ts';
import type { Address, Request } from '../../clients/library/request.ts';
import type { World } from '../world/world.ts';
import type { Names } from '../account/names.ts';
import { Track } from './track.ts';

/** Requests a second. `failed` includes those of unknown outcome. */
export interface Rates {
  ok: number;
  failed: number;
  /** The mean of those that succeeded, as their callers saw it; undefined if none did. */
  latencyMs: number | undefined;
}

/** Counts since time 0, so that any stretch is a subtraction and thinning loses no request. */
export interface Totals {
  atMs: number;
  ok: number;
  failed: number;
  unknown: number;
}

const NO_TRAFFIC: Rates = { ok: 0, failed: 0, latencyMs: undefined };
const TOTALS_KEPT = 10_000;
/** Rates are taken over this many samples, to hold still enough to read. */
export const WINDOW_SAMPLES = 5;

/** The last few sampling intervals of one stream of requests. */
class Meter {
  private readonly ok = new Float64Array(WINDOW_SAMPLES);
  private readonly failed = new Float64Array(WINDOW_SAMPLES);
  private readonly latencyNs = new Float64Array(WINDOW_SAMPLES);
  rates = NO_TRAFFIC;

  count(slot: number, isOk: boolean, latencyNs: number): void {
    (isOk ? this.ok : this.failed)[slot]++;
    if (isOk) this.latencyNs[slot] += latencyNs;
  }

  turnOver(nextSlot: number, windowSeconds: number): void {
    const columns = [this.ok, this.failed, this.latencyNs];
    const [ok, failed, latencyNs] = columns.map((column) => column.reduce((sum, each) => sum + each));
    const latencyMs = ok > 0 ? nsToMs(latencyNs / ok) : undefined;
    this.rates =
      ok + failed === 0 ? NO_TRAFFIC : { ok: ok / windowSeconds, failed: failed / windowSeconds, latencyMs };
    for (const column of columns) column[nextSlot] = 0;
  }
}

interface Flow {
  server: string;
  meters: Meter[];
  /** Without the client's own, which is for what its users saw. */
  callMeters: Meter[];
}

/** How requests fared: per client, per server, per pair, and in all. */
export class Traffic {
  readonly totals = new Track<Totals>(TOTALS_KEPT);
  readonly lastErrors = new Map<string, string>();
  private readonly running: Totals = { atMs: 0, ok: 0, failed: 0, unknown: 0 };
  private readonly byMember = new Map<string, Meter>();
  /** By client, then by the address that it dialled. */
  private readonly flows = new Map<string, Map<Address | undefined, Flow>>();
  private sampleCount = 0;

  constructor(
    world: World,
    private readonly names: Names,
  ) {
    const { scheduler } = world.simulation;
    world.requestDone.on(({ name }, request) => {
      const outcome = request.outcome ?? 'failed';
      this.running[outcome]++;
      if (outcome !== 'ok') this.lastErrors.set(name, toText((request.reply as ReplyError).message));
      this.count(this.flowOf(name, request.address).meters, request, scheduler.nowNs);
    });
    world.callDone.on(({ name }, request) => {
      if (scheduler.nowNs >= 0)
        this.count(this.flowOf(name, request.address).callMeters, request, scheduler.nowNs);
    });
  }

  ratesOf(name: string): Rates {
    return this.byMember.get(name)?.rates ?? NO_TRAFFIC;
  }

  flowsOf(client: string): Record<string, Rates> {
    const flows = [...(this.flows.get(client)?.values() ?? [])];
    const active = flows.filter(({ server, meters }) => server !== '' && meters[0].rates !== NO_TRAFFIC);
    return Object.fromEntries(active.map(({ server, meters }) => [server, meters[0].rates]));
  }

  sample(atMs: number, intervalMs: number): void {
    this.totals.add({ ...this.running, atMs });
    if (atMs === 0) return;
    const windowSeconds = (Math.min(++this.sampleCount, WINDOW_SAMPLES) * intervalMs) / 1000;
    const pairs = [...this.flows.values()].flatMap((flows) =>
      [...flows.values()].map(({ meters }) => meters[0]),
    );
    for (const meter of [...this.byMember.values(), ...pairs])
      meter.turnOver(this.sampleCount % WINDOW_SAMPLES, windowSeconds);
  }

  private count(meters: Meter[], { outcome, startedNs }: Request, nowNs: number): void {
    const slot = this.sampleCount % WINDOW_SAMPLES;
    for (const meter of meters) meter.count(slot, outcome === 'ok', nowNs - startedNs);
  }

  private flowOf(client: string, address: Address | undefined): Flow {
    let flows = this.flows.get(client);
    if (!flows) this.flows.set(client, (flows = new Map<Address | undefined, Flow>()));
    let flow = flows.get(address);
    if (flow) return flow;
    const server = address ? this.names.ofAddress(address.host, address.port) : '';
    // A restarted client dials the same server by a new address object.
    const [oldAddress, old] = [...flows].find(([, each]) => each.server === server) ?? [];
    if (old) flows.delete(oldAddress);
    const callMeters = [new Meter(), this.meterOf(server)];
    flow = old ?? { server, callMeters, meters: [...callMeters, this.meterOf(client)] };
    flows.set(address, flow);
    return flow;
  }

  private meterOf(name: string): Meter {
    let meter = this.byMember.get(name);
    if (!meter) this.byMember.set(name, (meter = new Meter()));
    return meter;
  }
}
