import { isIpAddress, isLoopback, LOOPBACK, privateIp } from '../../sim/addresses.ts';
import { type Asker, type Attachment, NO_NETWORK, Stack, Stacks } from '../../sim/stacks.ts';
import { msToNs } from '../../sim/time.ts';
import { type Address, labelOf } from '../../clients/library/request.ts';
import { hasStack, settingsOf } from '../scenario/roster.ts';
import { addressIn, type ContainerOptions } from '../scenario/wiring.ts';
import type { RedisNode } from './redis-node.ts';
import type { World } from './world.ts';

/** Containers that the files give no address are numbered from here, well clear of those behind `publish`. */
const FIRST_CONTAINER_INDEX = 25_000;

/** Builds the network stacks of the nodes that have a `container` or `addresses`, and finds nodes by them. */
export class Wiring {
  /** A machine's by its first address, and a container's by the node that has it. */
  private readonly machineStacks = new Map<string, Stack>();
  private readonly containerStacks = new Map<string, Stack>();
  private containerIndex = FIRST_CONTAINER_INDEX;

  constructor(private readonly world: World) {}

  private get stacks(): Stacks {
    return (this.world.simulation.network.addresses.stacks ??= new Stacks());
  }

  /** For a node that has just been placed. */
  attach(node: RedisNode): void {
    const { name, plan, machine, port } = node;
    if (!hasStack(plan)) return;
    const { nodes = {}, clients, nameMissDelay = 0 } = this.world.scenario.topology;
    const owner = typeof plan.container === 'string' ? plan.container : name;
    const { container, addresses = [] } = owner === name ? plan : nodes[owner];
    const outer = this.machineStackAt(addresses, node);
    const stack =
      typeof container === 'object' ? this.containerStackOf(owner, container, outer, node) : outer;
    node.stack = stack;
    stack.machineByPort.set(port, machine);
    this.world.simulation.network.addresses.pointName(name, stack.ip);
    this.stacks.missDelayNs = msToNs(nameMissDelay);
    if (clients?.beside === name) this.stacks.ofClients = stack;
    else if (clients?.beside === undefined && stack.outer) this.stacks.ofClients ??= outer;
  }

  /** Gives the node a new address. Its names follow it, unless others on its machine share them. */
  move(node: RedisNode, stack: Stack, ip: string | undefined): void {
    const { addresses } = this.world.simulation.network;
    const isShared = [...this.world.nodes.values()].some(
      (other) => other !== node && (other.stack === stack || other.stack?.outer === stack),
    );
    if (isShared && !stack.outer) {
      const attachment = { network: undefined, ip: ip ?? this.world.addressing.freshIp(), names: [] };
      node.stack = this.register(new Stack(node.machine, [attachment]));
    } else {
      for (const [index, attachment] of stack.attachments.entries()) {
        addresses.release(attachment.ip);
        attachment.ip = (index === 0 ? ip : undefined) ?? this.freshIpIn(stack.outer);
        addresses.assign(attachment.ip, stack.machine);
      }
      this.stacks.reindex();
    }
    addresses.pointName(node.name, node.ip);
  }

  /** What a client is given for a node that has a stack. */
  addressFor({ plan, stack, address, name }: RedisNode): Address {
    if (this.world.addressing.movedNs.has(name)) return address;
    if (plan.knownAs !== undefined) return addressIn(plan.knownAs);
    const isBeside =
      this.world.scenario.topology.clients?.beside !== undefined && stack === this.stacks.ofClients;
    return isBeside ? { host: LOOPBACK, port: address.port } : address;
  }

  /** The node that a dial would reach if it ran. */
  reached(ip: string, port: number, from?: Asker): RedisNode | undefined {
    const route = this.stacks.route(ip, port, from);
    const isThere = (node: RedisNode): boolean => node.stack === route?.stack && node.port === route?.port;
    return route && this.world.nodesOn(route.stack.machineAt(route.port)).find(isThere);
  }

  /** Every address that may stand for the node in a log or a reply. */
  aliasesOf({ stack, port }: RedisNode): Address[] {
    const hostsOf = (each: Stack | undefined): string[] => [
      ...(each?.attachments.flatMap(({ ip, names }) => [ip, ...names]) ?? []),
      ...(each === this.stacks.ofClients ? [LOOPBACK] : []),
    ];
    if (!stack) return [];
    const published = [...(stack.outer?.published ?? [])].filter(
      ([, to]) => to.stack === stack && to.port === port,
    );
    return [
      ...hostsOf(stack).map((host) => ({ host, port })),
      ...published.flatMap(([outerPort]) => hostsOf(stack.outer).map((host) => ({ host, port: outerPort }))),
    ];
  }

  /** The master that a node's settings mean by that address, though it may lead nowhere. */
  masterMeantBy(address: Address): RedisNode | undefined {
    const { nodes, masterNames, startingShards, scenario } = this.world;
    const label = labelOf(address);
    for (const { plan } of nodes.values()) {
      if (String(settingsOf(scenario.topology, plan).replicaof).replace(' ', ':') === label)
        return nodes.get(plan.replicaOf ?? '');
      const [name] = Object.entries(plan.monitors ?? {}).find(([, each]) => each.address === label) ?? [];
      if (name !== undefined) return startingShards[masterNames.indexOf(name)]?.master;
    }
    return undefined;
  }

  private machineStackAt(addresses: readonly string[], { machine }: RedisNode): Stack {
    const [key = LOOPBACK] = addresses;
    const existing = this.machineStacks.get(key);
    if (existing) return existing;
    const reachable = addresses.filter((each) => !isLoopback(each) && each !== 'localhost');
    const stack = this.register(new Stack(machine, this.attachmentsOf(undefined, reachable, undefined)));
    this.machineStacks.set(key, stack);
    return stack;
  }

  private containerStackOf(owner: string, options: ContainerOptions, outer: Stack, node: RedisNode): Stack {
    const existing = this.containerStacks.get(owner);
    if (existing) return existing;
    const listed = Object.entries(options.networks);
    const attachments = (listed.length > 0 ? listed : [[NO_NETWORK, []] as const]).flatMap(
      ([network, hosts]) => this.attachmentsOf(network, hosts, outer),
    );
    const stack = this.register(new Stack(node.machine, attachments, outer));
    for (const [name, ip] of Object.entries(options.extraHosts ?? {}))
      stack.extraHosts.set(name.toLowerCase(), ip);
    for (const ports of [options.loopbackPorts, options.ports])
      for (const [published, port] of Object.entries(ports ?? {}))
        outer.published.set(Number(published), { stack, port, isLoopbackOnly: ports !== options.ports });
    this.containerStacks.set(owner, stack);
    return stack;
  }

  /** One for each IP address among the hosts, or for a fresh one. The names go with the first. */
  private attachmentsOf(
    network: string | undefined,
    hosts: readonly string[],
    outer: Stack | undefined,
  ): Attachment[] {
    const ips = hosts.filter(isIpAddress);
    const names = hosts.filter((host) => !isIpAddress(host)).map((name) => name.toLowerCase());
    return (ips.length > 0 ? ips : [this.freshIpIn(outer)]).map((ip, index) => ({
      network,
      ip,
      names: index === 0 ? names : [],
    }));
  }

  private freshIpIn(outer: Stack | undefined): string {
    return outer ? privateIp(this.containerIndex++) : this.world.addressing.freshIp();
  }

  private register(stack: Stack): Stack {
    this.stacks.add(stack);
    for (const { ip } of stack.attachments) this.world.simulation.network.addresses.assign(ip, stack.machine);
    return stack;
  }
}
