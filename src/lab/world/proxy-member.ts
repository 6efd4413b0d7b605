import { Caller } from '../../sim/endpoint.ts';
import type { Process } from '../../sim/process.ts';
import { msToNs } from '../../sim/time.ts';
import type { Address } from '../../clients/library/request.ts';
import { TcpProxy } from '../../clients/proxy.ts';
import { PROXY_NAME, type ProxyOptions } from '../scenario/addresses.ts';
import { ClientMember } from './client-member.ts';
import { greetingOf, loginOf } from './logins.ts';
import type { World } from './world.ts';

/** One address in front of all the servers. It reads the list of them when it starts. */
export class ProxyMember extends ClientMember {
  readonly kind = 'proxy';
  readonly rate = 0;
  readonly port: number;
  /** Of its latest process. */
  proxy: TcpProxy | undefined;

  constructor(
    private readonly world: World,
    private readonly options: ProxyOptions,
  ) {
    super(world.simulation, PROXY_NAME, world.machineNamed(PROXY_NAME));
    this.port = world.claimPort(this.machine, false);
  }

  get address(): Address {
    return { host: this.ip, port: this.port };
  }

  /** The servers that it has clients' connections open to. These outlast a change of master. */
  get relayedTo(): Set<string> {
    const relays =
      this.process?.endpoints.filter((end) => end instanceof Caller && end.purpose === 'client') ?? [];
    return new Set(relays.flatMap(({ peer }) => peer?.process.name ?? []));
  }

  protected main(running: Process): void {
    const { world, port, machine } = this;
    const servers = [...world.nodes.values()].filter((node) => !node.isSentinel);
    this.proxy = new TcpProxy(running, {
      port,
      servers: servers.map((node) => world.addressing.configured(node, machine)),
      greeting: greetingOf(loginOf(world.scenario.topology)),
      idleTimeoutNs: msToNs(this.options.idleTimeout),
    });
  }
}
