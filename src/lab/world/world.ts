import { assert } from '../../sim/assert.ts';
import type { Endpoint } from '../../sim/endpoint.ts';
import type { LabLimitEvent } from '../../sim/host.ts';
import type { Machine } from '../../sim/machine.ts';
import type { OomKillEvent } from '../../sim/oom-killer.ts';
import type { Process } from '../../sim/process.ts';
import { Signal } from '../../sim/signal.ts';
import { DEFAULT_SETTINGS, Simulation } from '../../sim/simulation.ts';
import { msToNs } from '../../sim/time.ts';
import type { ServerEvent } from '../../redis/events/events.ts';
import type { Server } from '../../redis/server/server.ts';
import type { ClientEvent } from '../../clients/events.ts';
import type { Address, Request } from '../../clients/library/request.ts';
import type { VersionEvent } from '../../redis/events/version-events.ts';
import type { DiskEvent } from '../../redis/events/disk-events.ts';
import { AppTier } from '../app/tier.ts';
import type { Call } from '../calls/call.ts';
import { Connections } from '../calls/connections.ts';
import { Unobserved } from '../calls/unobserved.ts';
import { LockRig } from '../locks/rig.ts';
import { Exchange } from '../programs/exchange.ts';
import { type Engine, ProgramMember } from '../programs/program-member.ts';
import { type ProgramOptions, programsOf } from '../programs/schema.ts';
import { CodeSignals } from '../programs/signals.ts';
import type { LoadOptions } from '../scenario/load-schema.ts';
import { hasStack, loadNameOf, type RosterEntry, rosterOf } from '../scenario/roster.ts';
import { DEFAULT_SEED, type Scenario } from '../scenario/schema.ts';
import { masterNamesOf } from '../scenario/shards.ts';
import { type HostOptions, placementOf, zonesOf } from '../scenario/hosts.ts';
import type { SupervisorEvent } from '../supervision/supervisor.ts';
import { Addressing } from './addressing.ts';
import { CliJobs } from './cli-jobs.ts';
import type { ClientMember } from './client-member.ts';
import {
  busPortOf,
  redisConf,
  sentinelConf,
  type StartingShard,
  startingShardsOf,
  usualPortOf,
} from './config-files.ts';
import { greetingOf, statedLoginOf } from './logins.ts';
import { followDiskEvents } from './data-files.ts';
import { LoadMember } from './load-member.ts';
import type { Member } from './member.ts';
import { Operator } from './operator.ts';
import { ProxyMember } from './proxy-member.ts';
import { RealClient } from './real-client.ts';
import { RedisNode } from './redis-node.ts';

export type ReportedEvent =
  ServerEvent | DiskEvent | VersionEvent | ClientEvent | LabLimitEvent | OomKillEvent | SupervisorEvent;

export interface WorldOptions {
  /** Puts every node on 127.0.0.1, on ports counting up from this one. */
  firstLoopbackPort?: number;
  /** The wall time at 0, when the scenario names none. */
  epochMs?: number;
  /** The names of programs outside the lab that actions may cut off, slow or pause. */
  realClients?: readonly string[];
}

/** No scenario can spell this name, so no cut can reach its machine. */
export const OPERATOR = '(you)';

/** The machines and programs of one run. */
export class World {
  readonly simulation: Simulation;
  readonly nodes = new Map<string, RedisNode>();
  readonly loads = new Map<string, LoadMember>();
  /** Clients other than loads: users' programs, app servers, their database, lock workers. */
  readonly programs = new Map<string, ClientMember>();
  readonly app: AppTier | undefined;
  readonly locks: LockRig | undefined;
  readonly zones: ReadonlySet<string>;
  readonly addressing: Addressing;
  readonly proxy: ProxyMember | undefined;
  readonly realClients: readonly RealClient[];
  /** Real connections that have stopped sending. Nobody can tell whether their clients are still there to read a reply. */
  readonly halfClosed = new WeakSet<Endpoint>();
  readonly operator: Operator;
  readonly cli: CliJobs;
  readonly startingShards: readonly StartingShard<RedisNode>[];
  /** A server exists and has not yet read its config, which is the moment to listen to its hooks. */
  readonly serverCreated = new Signal<RedisNode, Server>();
  /** What the programs report of themselves, whatever their log level. */
  readonly reported: Signal<Process, ReportedEvent>;
  /** A request that a client made for one of its callers has ended. */
  readonly requestDone = new Signal<Member, Request>();
  /** One of the calls that a program makes for its own ends has ended. */
  readonly callDone = new Signal<Member, Request>();
  /** A call that a program made through its own library has gone unserved for a second, and has not ended. */
  readonly callStalled = new Signal<Member, Call>();
  /** A working server holds such a call, as a blocking command asks it to. */
  readonly callServed = new Signal<Member, Call>();
  readonly exchange = new Exchange(this);
  readonly connections = new Connections(this);
  readonly unobserved: Unobserved;
  readonly code = new CodeSignals(this);
  /** One of its troubles has begun, changed or ended, by no action. */
  readonly troubleChanged = new Signal<Member>();
  /** What a `replay` without a tape starts. A test sets it, as the tape is yet to be recorded. */
  liveEngine: Engine | undefined;
  private readonly nodesByMachine = new Map<Machine, readonly RedisNode[]>();
  private nextLoopbackPort: number | undefined;

  constructor(
    readonly scenario: Scenario,
    startNs: number,
    options: WorldOptions,
  ) {
    const { network, epoch, seed = DEFAULT_SEED, topology, load = [] } = scenario;
    const latencyNs = network?.latency === undefined ? DEFAULT_SETTINGS.latencyNs : msToNs(network.latency);
    const jitterNs = network?.jitter === undefined ? DEFAULT_SETTINGS.jitterNs : msToNs(network.jitter);
    // oxlint-disable-next-line no-restricted-globals -- Parsing a date reads no clock.
    const epochMs = epoch === undefined ? (options.epochMs ?? DEFAULT_SETTINGS.epochMs) : Date.parse(epoch);
    const zoneLatencyNs = msToNs(network?.zoneLatency ?? 0);
    this.simulation = new Simulation({ seed, epochMs, startNs, latencyNs, jitterNs, zoneLatencyNs });
    this.unobserved = new Unobserved(this.simulation.scheduler);
    this.zones = zonesOf(topology.hosts);
    this.reported = this.simulation.reported as Signal<Process, ReportedEvent>;
    followDiskEvents(this);
    this.nextLoopbackPort = options.firstLoopbackPort;
    this.addressing = new Addressing(this, options.firstLoopbackPort !== undefined);
    this.simulation.exited.on(({ name }, status) => this.member(name)?.noteExit(status));

    const nodes = rosterOf(topology).map((plan) => this.place(plan));
    this.startingShards = startingShardsOf(nodes);
    for (const node of nodes) this.configure(node);
    this.proxy = topology.proxy && new ProxyMember(this, topology.proxy);
    if (this.proxy) this.programs.set(this.proxy.name, this.proxy);
    load.forEach((each, index) => this.addLoad(loadNameOf(each, index), each));
    for (const { name, ...program } of programsOf(scenario)) this.addProgram(name, program);
    this.locks = scenario.locks && new LockRig(this, scenario.locks);
    this.operator = new Operator(
      this.simulation.spawn(this.machineNamed(OPERATOR), OPERATOR),
      (address) => this.nodeAt(address),
      (node) => greetingOf(statedLoginOf(topology, node.isSentinel)),
    );
    this.operator.host.machine.seesBehindNat = true;
    this.app = scenario.app && new AppTier(this, scenario.app);
    this.realClients = (options.realClients ?? []).map(
      (name) => new RealClient(this.simulation, name, this.machineNamed(name)),
    );
    for (const client of this.realClients) this.programs.set(client.name, client);
    this.cli = new CliJobs(this);
  }

  get masterNames(): string[] {
    return masterNamesOf(this.scenario.topology);
  }

  /** The topology has them, or some have been added since. */
  get hasSentinels(): boolean {
    return (
      this.scenario.topology.mode === 'sentinel' || [...this.nodes.values()].some((node) => node.isSentinel)
    );
  }

  get members(): Member[] {
    return [...this.nodes.values(), ...this.loads.values(), ...this.programs.values()];
  }

  member(name: string): Member | undefined {
    return this.nodes.get(name) ?? this.loads.get(name) ?? this.programs.get(name);
  }

  /** For a name that the inventory has vouched for. */
  memberNamed(name: string): Member {
    const member = this.member(name);
    assert(member, `there is a member called ${name}`);
    return member;
  }

  /** For a name that the inventory has vouched for. */
  nodeNamed(name: string): RedisNode {
    const node = this.nodes.get(name);
    assert(node, `there is a node called ${name}`);
    return node;
  }

  /** The machine that the member of that name is on or, if there is no such member, the machine of that name. */
  machineOf(name: string): Machine {
    return this.member(name)?.machine ?? this.machineNamed(name);
  }

  /** Like `machineOf`, for a name that may also be a zone's. */
  machinesOf(name: string): Machine[] {
    if (!this.zones.has(name)) return [this.machineOf(name)];
    const described = Object.entries(this.scenario.topology.hosts ?? {});
    for (const [host, { zone }] of described) if (zone === name) this.machineNamed(host);
    return [...this.simulation.machines.values()].filter(({ zone }) => zone === name);
  }

  membersOn(...machines: Machine[]): Member[] {
    return this.members.filter((member) => machines.includes(member.machine));
  }

  /** The node that is at that address now, whether or not it runs. Failing that, the one that is meant by it. */
  nodeAt(address: Address): RedisNode | undefined {
    return this.addressing.reached(address) ?? this.addressing.meantBy(address);
  }

  /** Those that are running, and each that starts later. Gives the function that stops it. */
  forEveryServer(visit: (server: Server) => void): () => void {
    for (const { server, isUp } of this.nodes.values()) if (server && isUp) visit(server);
    return this.serverCreated.on((_, server) => visit(server));
  }

  /** Whether no cut blocks that direction. It does not ask whether either of them is running. */
  canReach(from: Member, to: Member): boolean {
    return !this.simulation.network.cuts.blocks(from, to);
  }

  /** Lets others reach that port of the machine, even when all machines share the loopback address. */
  expose(machine: Machine, port: number): void {
    if (this.nextLoopbackPort !== undefined)
      this.simulation.network.addresses.forwardLoopbackPort(port, machine);
  }

  addNode(plan: RosterEntry): RedisNode {
    const node = this.place(plan);
    this.configure(node);
    return node;
  }

  addLoad(name: string, options: LoadOptions): LoadMember {
    const { host, zone } = placementOf(name, options.host, this.scenario.topology.hosts);
    const load = new LoadMember(this, name, this.machineNamed(host, { zone }), options);
    this.loads.set(name, load);
    return load;
  }

  addProgram(name: string, options: ProgramOptions): ProgramMember {
    const { host, zone } = placementOf(name, options.host, this.scenario.topology.hosts);
    const program = new ProgramMember(this, name, this.machineNamed(host, { zone }), options);
    this.programs.set(name, program);
    return program;
  }

  /** Powers its machine on first, which also wakes the supervisors of the other members there. */
  startWithPower(member: Member): void {
    this.simulation.powerOn(member.machine);
    member.start();
    for (const other of this.membersOn(member.machine)) other.wakeSupervisor();
  }

  remove(member: Member): void {
    member.process?.sigkill();
    this.simulation.scheduler.cancel(member.launch);
    member.volume.files.clear();
    member.machine.disk.unmount(member.name);
    this.nodesByMachine.set(
      member.machine,
      this.nodesOn(member.machine).filter((node) => node !== member),
    );
    this.nodes.delete(member.name);
    this.loads.delete(member.name);
    this.programs.delete(member.name);
  }

  /** What `cpu` the scenario gave that machine. */
  plannedCpuOf(machine: Machine): number {
    const plans = this.nodesOn(machine).map((node) => node.plan);
    const shared = plans.some(({ role }) => role !== 'sentinel') ? this.scenario.topology.cpu : undefined;
    return plans.findLast((plan) => plan.cpu !== undefined)?.cpu ?? shared ?? 1;
  }

  nodesOn(machine: Machine): readonly RedisNode[] {
    return this.nodesByMachine.get(machine) ?? [];
  }

  private place(plan: RosterEntry): RedisNode {
    assert(!this.member(plan.name), `only one member is called ${plan.name}`);
    const machine = this.machineNamed(plan.host, { zone: plan.zone });
    const isSentinel = plan.role === 'sentinel';
    const port =
      plan.port ?? (hasStack(plan) ? usualPortOf(isSentinel) : this.claimPort(machine, isSentinel));
    const node = new RedisNode(this, plan, machine, port);
    this.addressing.wiring.attach(node);
    if (plan.publish !== undefined) this.addressing.publish(node, plan.publish);
    this.nodes.set(plan.name, node);
    this.nodesByMachine.set(machine, [...this.nodesOn(machine), node]);
    machine.cpu = this.plannedCpuOf(machine);
    return node;
  }

  claimPort(machine: Machine, isSentinel: boolean): number {
    if (this.nextLoopbackPort === undefined) {
      const taken = this.nodesOn(machine).map((node) => node.port);
      let port = usualPortOf(isSentinel);
      while (taken.includes(port)) port++;
      return port;
    }
    const port = this.nextLoopbackPort++;
    for (const each of [port, busPortOf(port)]) this.expose(machine, each);
    return port;
  }

  private configure(node: RedisNode): void {
    const { topology } = this.scenario;
    const addressOf = (other: RedisNode): Address => this.addressing.configured(other, node.machine);
    const masters = this.startingShards.map(({ master }) => addressOf(master));
    const upstream = this.nodes.get(node.plan.replicaOf ?? '');
    node.setUp(
      node.isSentinel
        ? sentinelConf(topology, node, masters)
        : redisConf(topology, node, upstream && addressOf(upstream)),
    );
  }

  /** The machine of that name, which is made if there is none, as the topology describes it or else as `otherwise` does. */
  machineNamed(name: string, otherwise: HostOptions = {}): Machine {
    const existing = this.simulation.machines.get(name);
    if (existing) return existing;
    const machine = this.simulation.addMachine(name, this.addressing.freshIp());
    const { zone, memory = Infinity, disk = Infinity } = this.scenario.topology.hosts?.[name] ?? otherwise;
    machine.zone = zone;
    machine.memoryBytes = memory;
    machine.disk.capacityBytes = disk;
    return machine;
  }
}
