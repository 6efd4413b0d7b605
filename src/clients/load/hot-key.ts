import { copyName, HOT_KEY, type HotKeyRemedy } from '../../shared/hot-key.ts';
import type { Bytes } from '../../sim/bytes.ts';
import type { Host, Timer } from '../../sim/host.ts';
import type { Random } from '../../sim/random.ts';
import { msToNs } from '../../sim/time.ts';
import type { RedisClient } from '../library/client.ts';
import type { Request } from '../library/request.ts';
import { Arrivals } from './arrivals.ts';

/** What became of the reads of a hot key since its remedy was last chosen. */
export interface HotKeyTally {
  reads: number;
  /** Answered from the application's own memory. */
  localReads: number;
  /** Answered with a value whose successor had been confirmed before the read began. */
  staleReads: number;
}

export interface HotKeyServices {
  client: RedisClient;
  connectToReplicas(): RedisClient;
  onDone(request: Request): void;
}

const COPIES = Array.from({ length: HOT_KEY.copies }, (_, index) => index + 1);

/**
 * A rush on one key, sent through the same connections as an application's other requests.
 * The key is also changed now and then, so that a remedy which serves old values is caught doing so.
 */
export class HotKeyTraffic {
  key: Bytes = '';
  rate = 0;
  remedy: HotKeyRemedy = 'none';
  tally: HotKeyTally = { reads: 0, localReads: 0, staleReads: 0 };
  private readonly arrivals: Arrivals;
  private readonly updater: Timer;
  private readonly random: Random;
  private replicaClient: RedisClient | undefined;
  /** Values are numbered. These are the last one sent, and the last one that Redis confirmed under all its names. */
  private version = 0;
  private confirmedVersion = 0;
  /** The copies that Redis is known to hold. */
  private copies: Bytes[] = [];
  private local: { version: number; untilNs: number; isRefreshing: boolean } | undefined;

  constructor(
    private readonly host: Host,
    private readonly services: HotKeyServices,
  ) {
    this.random = host.random('copies');
    this.arrivals = new Arrivals(host, () => this.read());
    this.updater = host.timer(() => this.update());
  }

  change(key: Bytes, rate: number, remedy: HotKeyRemedy): void {
    const isAnew = key !== this.key || remedy !== this.remedy || this.rate === 0;
    if (isAnew) this.forget();
    Object.assign(this, { key, rate, remedy });
    this.arrivals.setRate(rate);
    if (rate === 0) return this.updater.stop();
    if (remedy === 'replicas') this.replicaClient ??= this.services.connectToReplicas();
    if (isAnew) this.update();
  }

  private forget(): void {
    for (const name of this.copies) this.send(['DEL', name], () => {});
    this.copies = [];
    this.local = undefined;
    this.tally = { reads: 0, localReads: 0, staleReads: 0 };
  }

  /** It stands for a change made elsewhere, so the local cache does not hear of it. */
  private update(): void {
    const { key, copies } = this;
    const version = ++this.version;
    const names = [key, ...(this.remedy === 'copies' ? COPIES.map((copy) => copyName(key, copy)) : [])];
    let unconfirmed = names.length;
    for (const name of names)
      this.send(['SET', name, String(version)], ({ outcome }) => {
        if (outcome !== 'ok') return;
        if (name !== key && !copies.includes(name)) copies.push(name);
        if (--unconfirmed === 0) this.confirmedVersion = Math.max(this.confirmedVersion, version);
      });
    this.updater.start(msToNs(HOT_KEY.updateMs));
  }

  private read(): void {
    const { host, local, tally, confirmedVersion } = this;
    const answer = (version: number): void => {
      tally.reads++;
      if (version < confirmedVersion) tally.staleReads++;
    };
    // One reader fetches a new value, and the others keep the old one meanwhile.
    if (local && (local.untilNs > host.nowNs() || local.isRefreshing)) {
      tally.localReads++;
      return answer(local.version);
    }
    if (local) local.isRefreshing = true;
    const name = this.copies.length > 0 ? this.random.pick(this.copies) : this.key;
    this.send(['GET', name], ({ outcome, reply }) => {
      if (local) local.isRefreshing = false;
      if (outcome !== 'ok') return;
      const version = Number(reply);
      answer(version);
      if (this.remedy === 'localCache' && name === this.key)
        this.local = { version, untilNs: host.nowNs() + msToNs(HOT_KEY.localCacheMs), isRefreshing: false };
    });
  }

  private send(args: Bytes[], onDone: (request: Request) => void): void {
    const isWrite = args[0] !== 'GET';
    const client = (!isWrite && this.remedy === 'replicas' && this.replicaClient) || this.services.client;
    client.send(args, args[1], isWrite, (request) => {
      onDone(request);
      this.services.onDone(request);
    });
  }
}
