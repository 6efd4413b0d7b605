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
  /** Each key's TTL is longer by a random time of up to this. */
  ttlSpreadMs?: number;
  /** What the most popular keys are called, in order. */
  names?: readonly Bytes[];
  /** The ranking of keys starts this far along, so that others become popular. */
  shift?: number;
  /** It uses the server as a cache: a GET that finds nothing is followed by a SET. */
  fills?: boolean;
  /** Each request is for a key that nobody has asked for before. */
  isScan?: boolean;
  /** It stops after that many requests, of which the first leaves at once. */
  limit?: { requests: number; onReached: () => void };
}

const NO_NAMES: readonly Bytes[] = [];

/** An application that reads and writes keys at a steady rate, whatever becomes of its requests. */
export class Load {
  private readonly arrivals: Arrivals;
  private readonly random: Random;
  /** A stream of its own, so that runs which miss different keys still get the same requests. */
  private readonly ttlRandom: Random;
  private traffic: Traffic | undefined;
  private popularity = new Zipf(1, 0);
  private writeCount = 0;
  private issuedCount = 0;
  private scannedCount = 0;
  private leftCount = Infinity;

  constructor(
    private readonly host: Host,
    private readonly client: RedisClient,
    private readonly onDone: (request: Request) => void,
  ) {
    this.random = host.random('keys');
    this.ttlRandom = host.random('ttl');
    this.arrivals = new Arrivals(host, () => this.issue(this.traffic as Traffic));
  }

  setTraffic(traffic: Traffic): void {
    if (traffic.keys !== this.traffic?.keys || traffic.zipf !== this.traffic.zipf) {
      this.popularity = new Zipf(traffic.keys, traffic.zipf);
    }
    this.traffic = traffic;
    this.leftCount = traffic.limit?.requests ?? Infinity;
    this.arrivals.setRate(traffic.rate);
    if (traffic.limit && traffic.rate > 0) this.issue(traffic);
  }

  private issue(traffic: Traffic): void {
    const key = traffic.onlyKey ?? this.nextKey(traffic);
    this.issuedCount++;
    if (this.random.fraction() < traffic.writes) this.write(key, traffic);
    else this.client.send(['GET', key], key, false, this.onRead);
    if (--this.leftCount > 0) return;
    this.arrivals.setRate(0);
    traffic.limit?.onReached();
  }

  private nextKey({ isScan, keys, names = NO_NAMES, shift = 0 }: Traffic): Bytes {
    if (isScan) return `url:${++this.scannedCount}`;
    // A warm-up begins with each named key once, or the least popular might never be there.
    if (this.issuedCount < Math.min(keys, names.length) && this.host.nowNs() < 0)
      return names[this.issuedCount];
    const rank = shift + this.popularity.rankAt(this.random.fraction());
    return rank < names.length ? names[rank] : `key:${rank + 1}`;
  }

  private write(key: Bytes, { valueBytes, ttlMs, ttlSpreadMs = 0 }: Traffic): void {
    // No two writes have the same value, so a read shows which one it saw.
    const value = `${this.host.pid}:${++this.writeCount}:`.padEnd(valueBytes, 'x');
    const args = ['SET', key, value];
    if (ttlMs !== undefined)
      args.push('PX', String(Math.ceil(ttlMs + this.ttlRandom.fraction() * ttlSpreadMs)));
    this.client.send(args, key, true, this.report);
  }

  private readonly onRead = (request: Request): void => {
    this.report(request);
    if (this.traffic?.fills && request.outcome === 'ok' && request.reply === null)
      this.write(request.key, this.traffic);
  };

  /** The requests of a warm-up are no part of the run's figures. */
  private readonly report = (request: Request): void => {
    if (request.startedNs >= 0) this.onDone(request);
  };
}
