import { QUIET_NS } from './client-outages.ts';
import { clusterSignals } from '../../redis/cluster/inspect.ts';
import { ReplyError } from '../../redis/protocol/reply.ts';
import { Sentinel } from '../../redis/sentinel/sentinel.ts';
import type { Reason } from '../../shared/diagnosis.ts';
import { isIpAddress } from '../../sim/addresses.ts';
import { type Address, labelOf, type Request } from '../../clients/library/request.ts';
import { LoadMember } from '../world/load-member.ts';
import type { Member } from '../world/member.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { World } from '../world/world.ts';

export type Misdirection = Extract<
  Reason,
  { kind: 'clientMisdirected' | 'nameUnresolved' | 'staleConnection' }
>;

/** Who looks for a node at an address that does not lead to it, and will go on doing so. */
export class Whereabouts {
  private readonly lastFailures = new Map<Member, { request: Request; atNs: number }>();

  constructor(private readonly world: World) {
    const { addressing, simulation } = world;
    world.requestDone.on((client, request) => {
      if (addressing.mayMislead && request.outcome !== 'ok')
        this.lastFailures.set(client, { request, atNs: simulation.scheduler.nowNs });
    });
  }

  /** The address at which the asker looks for the node in vain. Undefined if it is right, or will be put right. */
  wrongAddress(asker: Member, node: Member): string | undefined {
    const { addressing, nodes } = this.world;
    if (!addressing.mayMislead || asker === node) return undefined;
    const [from, to] = [nodes.get(asker.name), nodes.get(node.name)];
    if (!from || !to || !addressing.isElusive(to)) return undefined;
    const known = this.addressesOf(to, from);
    if (known.length === 0 || this.finds(from, to) || this.willHearFrom(from, to)) return undefined;
    return labelOf(known[0]);
  }

  /** Why the client's requests are failing, if a name or an address is to blame and it will not mend by itself. */
  misdirectionOf(client: Member): Misdirection | undefined {
    const { addressing, simulation, scenario } = this.world;
    const { request, atNs = -Infinity } = this.lastFailures.get(client) ?? {};
    const address = request?.address;
    const isFailing = client.isUp && simulation.scheduler.nowNs - atNs <= QUIET_NS;
    if (!address || !isFailing || !(client instanceof LoadMember)) return undefined;
    const { addresses } = simulation.network;
    if (!isIpAddress(address.host) && addresses.resolve(address.host, client) === undefined)
      return { kind: 'nameUnresolved', client: client.name, name: address.host };
    const node = this.world.nodeAt(address);
    if (!node?.isUp) return undefined;
    if (addressing.reached(address, client) !== node) {
      // A client that asks the servers where they are will hear of one that has merely moved.
      const asksAround =
        client.options.node === undefined && (client.asksSentinels || scenario.topology.mode === 'cluster');
      const hasMoved = addressing.movedNs.has(node.name);
      if (hasMoved && (asksAround || scenario.topology.addressing === 'name')) return undefined;
      return {
        kind: 'clientMisdirected',
        client: client.name,
        node: node.name,
        address: labelOf(address),
        hasMoved,
      };
    }
    const name = client.options.node ?? '';
    const target = addresses.dns.records.get(name)?.target;
    const isRefused = request.reply instanceof ReplyError && request.reply.message.startsWith('READONLY');
    return isRefused && target !== undefined && target !== node.name
      ? { kind: 'staleConnection', client: client.name, name, node: node.name, target }
      : undefined;
  }

  private finds(asker: RedisNode, node: RedisNode): boolean {
    const { addressing } = this.world;
    return this.addressesOf(node, asker).some((each) => addressing.reached(each, asker) === node);
  }

  /** Those that the asker would dial next, to reach that node. */
  private addressesOf(node: RedisNode, { server }: RedisNode): Address[] {
    if (!server || !node.server) return [];
    const sentinel = server.existingPart(Sentinel);
    if (sentinel) {
      const { addresses } = this.world.simulation.network;
      return [...sentinel.masters.values()]
        .flatMap(({ instances }) => instances)
        .map(({ address: { hostname, ip, port } }) => ({ host: addresses.resolve(hostname) ?? ip, port }))
        .filter((address) => this.world.nodeAt(address) === node);
    }
    const id = clusterSignals(node.server).cluster?.myself?.id ?? '';
    const record = clusterSignals(server).cluster?.nodes.named(id)?.record;
    return record ? [{ host: record.ip, port: record.port }] : [];
  }

  /** A sentinel tells its peers where it is, and so does a cluster node, directly or through a third. A server under Sentinel does not. */
  private willHearFrom(asker: RedisNode, node: RedisNode): boolean {
    const { addressing, nodes } = this.world;
    if (addressing.reached(addressing.announced(node), asker) !== node) return false;
    if (asker.isSentinel) return node.isSentinel;
    const areInTouch = (one: RedisNode, other: RedisNode): boolean =>
      this.finds(one, other) || this.finds(other, one);
    return (
      this.finds(node, asker) ||
      [...nodes.values()].some((third) => third.isUp && areInTouch(third, asker) && areInTouch(third, node))
    );
  }
}
