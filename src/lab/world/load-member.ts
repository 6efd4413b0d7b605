import { fromText } from '../../sim/bytes.ts';
import type { Machine } from '../../sim/machine.ts';
import type { Process } from '../../sim/process.ts';
import { msToNs } from '../../sim/time.ts';
import { Load, type Traffic } from '../../clients/load/load.ts';
import { LOAD_DEFAULTS, type LoadOptions } from '../scenario/load-schema.ts';
import { ClientMember } from './client-member.ts';
import { connectClient } from './client-setup.ts';
import type { World } from './world.ts';

/** An application process. It finds its servers when it starts, and sends nothing before time 0. */
export class LoadMember extends ClientMember {
  readonly kind = 'load';
  private load: Load | undefined;

  constructor(
    private readonly world: World,
    name: string,
    machine: Machine,
    public options: LoadOptions,
  ) {
    super(world.simulation, name, machine);
  }

  get rate(): number {
    return this.options.rate ?? LOAD_DEFAULTS.rate;
  }

  get traffic(): Traffic {
    const { options } = this;
    return {
      rate: this.rate,
      keys: options.keys ?? LOAD_DEFAULTS.keys,
      zipf: options.zipf ?? LOAD_DEFAULTS.zipf,
      writes: options.writes ?? LOAD_DEFAULTS.writes,
      valueBytes: options.valueSize ?? LOAD_DEFAULTS.valueSize,
      ttlMs: options.ttl,
      onlyKey: options.key === undefined ? undefined : fromText(options.key),
    };
  }

  /** Traffic changes at once; client settings at the next start. */
  change(options: LoadOptions): void {
    this.options = { ...this.options, ...options };
    this.process?.enter(() => this.load?.setTraffic(this.traffic));
  }

  protected main(running: Process): void {
    const { options, world } = this;
    const client = connectClient(world, running, options.node, {
      size: options.connections ?? LOAD_DEFAULTS.connections,
      timeoutNs: msToNs(options.timeout ?? LOAD_DEFAULTS.timeout),
      retries: options.retries ?? LOAD_DEFAULTS.retries,
      readFrom: options.readFrom ?? LOAD_DEFAULTS.readFrom,
      refresh: options.refresh ?? LOAD_DEFAULTS.refresh,
    });
    const load = (this.load = new Load(running, client, (request) => world.requestDone.emit(this, request)));
    running.timer(() => load.setTraffic(this.traffic)).start(Math.max(0, -running.nowNs()));
  }
}
