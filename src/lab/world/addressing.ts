import { isLoopback, LOOPBACK, privateIp } from '../../sim/addresses.ts';
import type { DnsRecord } from '../../sim/dns.ts';
import type { Machine } from '../../sim/machine.ts';
import { type Address, labelOf } from '../../clients/library/request.ts';
import { settingsOf } from '../scenario/roster.ts';
import type { NodeOptions, Topology } from '../scenario/schema.ts';
import { isWired } from '../scenario/unwired.ts';
import { busPortOf } from './config-files.ts';
import type { Member } from './member.ts';
import { RedisNode } from './redis-node.ts';
import { Wiring } from './wiring.ts';
import type { World } from './world.ts';

const IPS_PER_SUBNET = 250;
const ANNOUNCED_ADDRESS = /announce-(ip|port|bus-port)/;

/** It is behind NAT, has addresses that the lab did not choose, or tells others of one. */
function isDisguised({ config, sentinelConfig }: Topology, node: NodeOptions): boolean {
  const directives = Object.keys({ ...config, ...sentinelConfig, ...node.config, ...node.flags });
  return (
    (node.publish ?? node.container ?? node.addresses) !== undefined ||
    directives.some((each) => ANNOUNCED_ADDRESS.test(each))
  );
}

/** Who has which address, and which address each would be given for another. */
export class Addressing {
  /** A member has moved, a name has been changed, or a node is not where it seems to be. Until then every address is good. */
  mayMislead: boolean;
  /** The address that each member left last. */
  private readonly formerIps = new Map<string, string>();
  /** When each member last moved. */
  readonly movedNs = new Map<string, number>();
  /** Others go on dialling the address that a node has left, and still mean that node by it. */
  private readonly formerHolders = new Map<string, RedisNode>();
  private readonly lastTargets = new Map<string, string>();
  readonly wiring: Wiring;
  /** Those that the scenario spells out, rightly or wrongly. The lab gives none of them to anyone else. */
  private readonly writtenIps: ReadonlySet<string>;
  private ipCount = 0;
  private privateIpCount = 0;

  constructor(
    private readonly world: World,
    /** All machines have the loopback address, and differ by port. */
    private readonly sharesLoopback: boolean,
  ) {
    const { topology } = world.scenario;
    const wired = isWired(topology);
    this.wiring = new Wiring(world);
    this.writtenIps = new Set(wired ? JSON.stringify(topology).match(/\b10\.0\.\d+\.\d+/g) : []);
    this.mayMislead =
      wired || [{}, ...Object.values(topology.nodes ?? {})].some((node) => isDisguised(topology, node));
    for (const [alias, target] of Object.entries(topology.names ?? {}))
      this.setRecord(alias, { target, delayNs: 0 });
  }

  private get isByName(): boolean {
    return this.world.scenario.topology.addressing === 'name';
  }

  /** Others may have an address for it that does not lead to it. */
  isElusive({ name, plan }: RedisNode): boolean {
    const { topology } = this.world.scenario;
    const { records } = this.world.simulation.network.addresses.dns;
    return this.movedNs.has(name) || records.has(name) || isDisguised(topology, plan);
  }

  freshIp(): string {
    const index = this.ipCount++;
    if (this.sharesLoopback) return LOOPBACK;
    const ip = `10.0.${Math.floor(index / IPS_PER_SUBNET)}.${(index % IPS_PER_SUBNET) + 1}`;
    return this.writtenIps.has(ip) ? this.freshIp() : ip;
  }

  setRecord(name: string, record: DnsRecord): void {
    const { records } = this.world.simulation.network.addresses.dns;
    if (record.target === name && record.delayNs === 0) records.delete(name);
    else records.set(name, record);
    if (record.target !== undefined) this.lastTargets.set(name, record.target);
    this.mayMislead = true;
  }

  /** Gives the node an address that only its own machine can reach, and has that machine pass a port on to it. */
  publish(node: RedisNode, port: number): void {
    this.assignOwnIp(node, privateIp(this.privateIpCount++));
    const { publishedPorts } = node.machine;
    publishedPorts.set(port, node.port);
    if (this.world.scenario.topology.mode === 'cluster')
      publishedPorts.set(busPortOf(port), busPortOf(node.port));
  }

  /**
   * For a member that is down. It gets a new address, or the one that the member called `ipOf` left last. Its
   * machine and its volume stay. Where a machine is shared, the others there keep the address that they have.
   */
  move(member: Member, ipOf?: string): void {
    const { machine, name, ip: oldIp } = member;
    const { addresses } = this.world.simulation.network;
    const node = member instanceof RedisNode ? member : undefined;
    const takenIp = ipOf === undefined ? undefined : this.formerIps.get(ipOf);
    this.mayMislead = true;
    this.movedNs.set(name, this.world.simulation.scheduler.nowNs);
    if (node) this.formerHolders.set(labelOf(node.address), node);
    if (this.sharesLoopback) return node?.changePort(this.world.claimPort(machine, node.isSentinel));
    this.formerIps.set(name, oldIp);
    if (node?.stack) return this.wiring.move(node, node.stack, takenIp);

    const isBehindNat = node?.plan.publish !== undefined;
    const ip = takenIp ?? (isBehindNat ? privateIp(this.privateIpCount++) : this.freshIp());
    const hadOwnIp = member.ownIp !== undefined;
    const isShared = !hadOwnIp && this.world.membersOn(machine).length > 1;
    if (hadOwnIp) addresses.release(oldIp);
    if (hadOwnIp || isShared) this.assignOwnIp(member, ip);
    else addresses.readdress(machine, ip);
    addresses.pointName(name, ip);
  }

  /** What an operator would write, in the settings of a program on that machine, to point it at the node. */
  configured(node: RedisNode, on: Machine | undefined): Address {
    const { name, machine, port, plan } = node;
    if (node.stack) return this.wiring.addressFor(node);
    if (plan.publish !== undefined && on !== machine)
      return { host: this.isByName ? machine.name : machine.ip, port: plan.publish };
    return this.isByName ? { host: name, port } : node.address;
  }

  /** Where a client is pointed by a name that is no node's: the proxy's, or an alias. */
  entranceNamed(name: string): Address | undefined {
    const { proxy, nodes } = this.world;
    if (name === proxy?.name) return proxy.address;
    const target = nodes.has(name) ? undefined : nodes.get(this.lastTargets.get(name) ?? '');
    return target && { host: name, port: target.port };
  }

  /** Where others learn that the node is: from its `announce` directives or, failing those, from what they see. */
  announced(node: RedisNode): Address {
    const { topology } = this.world.scenario;
    const { isSentinel, machine, plan, port } = node;
    const settings = settingsOf(topology, plan);
    const isCluster = topology.mode === 'cluster';
    const prefixes = isCluster ? ['cluster-'] : isSentinel ? ['', 'sentinel '] : ['replica-', 'slave-'];
    const told = (what: string): string | undefined =>
      prefixes.map((prefix) => settings[`${prefix}announce-${what}`]?.toString()).find(Boolean);
    // A master sees a replica's connection come from the replica's host, if it came through NAT.
    const master = isCluster ? undefined : this.world.nodes.get(plan.replicaOf ?? '');
    const seenIp = master && plan.publish !== undefined && master.machine !== machine ? machine.ip : node.ip;
    const knownHost = isCluster && node.stack ? this.wiring.addressFor(node).host : undefined;
    const knownIp = knownHost && this.world.simulation.network.addresses.resolve(knownHost);
    return {
      host: told('ip') ?? knownIp ?? (this.isByName && !isCluster ? node.name : seenIp),
      port: Number(told('port') ?? 0) || port,
    };
  }

  /** The node that a dial to that address would reach now, from that member or from wherever it can be reached. */
  reached({ host, port }: Address, from?: Member): RedisNode | undefined {
    const { addresses } = this.world.simulation.network;
    const ip = addresses.resolve(host, from);
    if (ip === undefined) return undefined;
    if (addresses.stacks?.cover(ip, from)) return this.wiring.reached(ip, port, from);
    const machine = from ? addresses.route(from.machine, ip, port) : addresses.machineAt(ip, port);
    const innerPort = machine?.publishedPortAt(ip, port);
    const isThere = (node: RedisNode): boolean =>
      innerPort === undefined
        ? node.port === port && (node.ip === ip || isLoopback(ip))
        : node.port === innerPort;
    return machine && this.world.nodesOn(machine).find(isThere);
  }

  /** The node that is meant by an address which leads nowhere: it has moved away from there, or announces it wrongly. */
  meantBy(address: Address): RedisNode | undefined {
    if (!this.mayMislead) return undefined;
    const { nodes } = this.world;
    const { host, port } = address;
    const named = nodes.get(this.lastTargets.get(host) ?? host);
    const node = named?.port === port ? named : this.formerHolders.get(labelOf(address));
    if (node) return nodes.get(node.name) === node ? node : undefined;
    const claimants = [...nodes.values()].filter(
      (each) => labelOf(this.announced(each)) === labelOf(address),
    );
    return claimants.length === 1 ? claimants[0] : this.wiring.masterMeantBy(address);
  }

  private assignOwnIp(member: Member, ip: string): void {
    const { addresses } = this.world.simulation.network;
    member.ownIp = ip;
    addresses.assign(ip, member.machine);
    addresses.pointName(member.name, ip);
  }
}
