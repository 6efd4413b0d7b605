import type { HotKeyRemedy } from '../../shared/hot-key.ts';
import { fromText } from '../../sim/bytes.ts';
import type { Machine } from '../../sim/machine.ts';
import type { Process } from '../../sim/process.ts';
import { msToNs } from '../../sim/time.ts';
import type { Request } from '../../clients/library/request.ts';
import { startCounter } from '../../clients/load/counter.ts';
import { HotKeyTraffic } from '../../clients/load/hot-key.ts';
import { Load, type Traffic } from '../../clients/load/load.ts';
import { LOAD_DEFAULTS, type LoadOptions } from '../scenario/load-schema.ts';
import { ClientMember } from './client-member.ts';
import { asksSentinels, connectClient } from './client-setup.ts';
import type { World } from './world.ts';

/** A rush on one key, on top of a load's other traffic. */
export interface HotKeyOptions {
  key: string;
  rate: number;
  remedy: HotKeyRemedy;
}

/** An application process. It finds its servers when it starts, and sends nothing before time 0 unless it is to warm up a cache. */
export class LoadMember extends ClientMember {
  readonly kind = 'load';
  /** As it was set up when it last started. */
  asksSentinels = false;
  hotKey: HotKeyOptions = { key: '', rate: 0, remedy: 'none' };
  /** Of its latest process. */
  hotKeyTraffic: HotKeyTraffic | undefined;
  private load: Load | undefined;

  constructor(
    private readonly world: World,
    name: string,
    machine: Machine,
    public options: LoadOptions & { counter?: string },
  ) {
    super(world.simulation, name, machine);
  }

  get rate(): number {
    return (this.options.rate ?? LOAD_DEFAULTS.rate) + this.hotKey.rate;
  }

  get traffic(): Traffic {
    const { options } = this;
    const { requests } = options;
    const onReached = (): void => {
      this.options = { ...this.options, rate: 0 };
    };
    return {
      rate: options.rate ?? LOAD_DEFAULTS.rate,
      keys: options.keys ?? LOAD_DEFAULTS.keys,
      zipf: options.zipf ?? LOAD_DEFAULTS.zipf,
      writes: options.writes ?? LOAD_DEFAULTS.writes,
      valueBytes: options.valueSize ?? LOAD_DEFAULTS.valueSize,
      ttlMs: options.ttl,
      onlyKey: options.key === undefined ? undefined : fromText(options.key),
      names: options.names?.map(fromText),
      shift: options.shift,
      ttlSpreadMs: options.ttlSpread,
      fills: options.fill,
      isScan: options.scan,
      limit: requests === undefined ? undefined : { requests, onReached },
    };
  }

  /** Traffic changes at once; client settings at the next start. */
  change(options: LoadOptions): void {
    this.options = { ...this.options, ...options };
    this.process?.enter(() => this.load?.setTraffic(this.traffic));
  }

  changeHotKey(options: Partial<HotKeyOptions>): void {
    this.hotKey = { ...this.hotKey, ...options };
    this.process?.enter(() => this.applyHotKey());
  }

  private applyHotKey(): void {
    const { key, rate, remedy } = this.hotKey;
    this.hotKeyTraffic?.change(fromText(key), rate, remedy);
  }

  protected main(running: Process): void {
    const { options, world } = this;
    const settings = {
      size: options.connections ?? LOAD_DEFAULTS.connections,
      timeoutNs: msToNs(options.timeout ?? LOAD_DEFAULTS.timeout),
      retries: options.retries ?? LOAD_DEFAULTS.retries,
      readFrom: options.readFrom ?? LOAD_DEFAULTS.readFrom,
      refresh: options.refresh ?? LOAD_DEFAULTS.refresh,
    };
    this.asksSentinels = asksSentinels(world, options.node);
    const client = connectClient(world, running, options.node, settings);
    const onDone = (request: Request): void => world.requestDone.emit(this, request);
    const load = (this.load = new Load(running, client, onDone));
    this.hotKeyTraffic = new HotKeyTraffic(running, {
      client,
      connectToReplicas: () =>
        connectClient(world, running, options.node, { ...settings, readFrom: 'replicas' }),
      onDone,
    });
    const start = (): void => {
      load.setTraffic(this.traffic);
      this.applyHotKey();
    };
    running.timer(start).start(Math.max(0, -running.nowNs()));
    if (options.counter !== undefined)
      startCounter(running, {
        client,
        key: fromText(options.counter),
        isResting: () => this.rate === 0,
        onDone,
      });
    if (options.warmUp !== undefined && running.nowNs() < 0) running.timer(() => this.change({})).start(0);
  }
}
