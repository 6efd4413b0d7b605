import type { Bytes } from '../../sim/bytes.ts';
import type { Host } from '../../sim/host.ts';
import type { Random } from '../../sim/random.ts';
import type { RedisClient } from '../library/client.ts';
import type { Request } from '../library/request.ts';
import { Arrivals } from './arrivals.ts';
import { Zipf } from './zipf.ts';

export interface Traffic {
  /** Requests a second. */
  rate: number;
  keys: number;
  /** 0 is uniform. */
  zipf: number;
  /** The share of requests that are SETs; the rest are GETs. */
  writes: number;
  valueBytes: number;
  ttlMs: number | undefined;
  /** The one key to use, in place of `key:1`, `key:2`… */
  onlyKey: Bytes | undefined;
}

/** An application that reads and writes keys at a steady rate, whatever becomes of its requests. */
export class Load {
  private readonly arrivals: Arrivals;
  private readonly random: Random;
  private traffic: Traffic | undefined;
  private popularity = new Zipf(1, 0);
  private writeCount = 0;

  constructor(
    private readonly host: Host,
    private readonly client: RedisClient,
    private readonly onDone: (request: Request) => void,
  ) {
    this.random = host.random('keys');
    this.arrivals = new Arrivals(host, () => this.issue(this.traffic as Traffic));
  }

  setTraffic(traffic: Traffic): void {
    if (traffic.keys !== this.traffic?.keys || traffic.zipf !== this.traffic.zipf) {
      this.popularity = new Zipf(traffic.keys, traffic.zipf);
    }
    this.traffic = traffic;
    this.arrivals.setRate(traffic.rate);
  }

  private issue({ onlyKey, writes, valueBytes, ttlMs }: Traffic): void {
    const key = onlyKey ?? `key:${this.popularity.rankAt(this.random.fraction()) + 1}`;
    if (this.random.fraction() >= writes) return this.client.send(['GET', key], key, false, this.onDone);
    // No two writes have the same value, so a read shows which one it saw.
    const value = `${this.host.pid}:${++this.writeCount}:`.padEnd(valueBytes, 'x');
    const args =
      ttlMs === undefined ? ['SET', key, value] : ['SET', key, value, 'PX', String(Math.ceil(ttlMs))];
    this.client.send(args, key, true, this.onDone);
  }
}
