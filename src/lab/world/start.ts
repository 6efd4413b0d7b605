import { task } from '../../sim/scheduler.ts';
import { MILLISECOND, msToNs, nsToMs, SECOND } from '../../sim/time.ts';
import { joinWords } from '../../redis/protocol/quoting.ts';
import { createAsPlanned } from '../../clients/cli/cluster/create.ts';
import type { Address } from '../../clients/library/request.ts';
import { fillingNs } from '../app/tier.ts';
import { programsOf } from '../programs/schema.ts';
import { rosterOf, settingsOf } from '../scenario/roster.ts';
import type { Scenario } from '../scenario/schema.ts';
import { startingSlotsOf } from '../scenario/shards.ts';
import { dataFileOf, nodesConfs, type PlacedNode, sentinelMemory } from './config-files.ts';
import { cliOptionsOf, loginOf } from './logins.ts';
import type { Member } from './member.ts';
import type { RedisNode } from './redis-node.ts';
import type { World } from './world.ts';

const DEFAULT_SYNC_DELAY_SECONDS = 5;
/** Launches are spread over this long, which leaves timers out of phase. */
const SERVER_SPREAD_NS = SECOND;
const SENTINEL_SPREAD_NS = 2 * SECOND;
const COLD_SPREAD_NS = 10 * MILLISECOND;
/** Sentinels that know nobody yet start once the replicas have dialled, or they would hear of them only 10 s later. */
const REPLICAS_DIALLED_NS = 3 * SECOND;
/** What a booted start takes besides the first sync: for sentinels to exchange hellos, or a new cluster to agree. */
const DISCOVERY_NS = { replication: 0, sentinel: 4 * SECOND, cluster: 12 * SECOND };
/** Long enough for a client to look up its servers. */
const LOAD_LEAD_NS = 100 * MILLISECOND;
/** Each node dials its peers at its next tick, so the last links open a little after the last launch. */
const LARGE_CLUSTER = { nodes: 100, linkingShare: 0.75, linkingNs: SERVER_SPREAD_NS + 100 * MILLISECOND };

/** How long before time 0 a deployment must boot to be settled by then. */
export function warmUpNs(scenario: Scenario): number {
  return settlingNs(scenario) + clientsAheadNs(scenario);
}

/** For a progress bar. A large cluster does most of its warming up while its nodes launch and link up. */
export function warmUpShareAfter({ scenario, nodes }: World, elapsedNs: number, wholeNs: number): number {
  const isLarge = scenario.topology.mode === 'cluster' && nodes.size >= LARGE_CLUSTER.nodes;
  const linkingShare = isLarge ? LARGE_CLUSTER.linkingShare : 0;
  return (
    linkingShare * Math.min(1, elapsedNs / LARGE_CLUSTER.linkingNs) +
    ((1 - linkingShare) * elapsedNs) / wholeNs
  );
}

/** How long before time 0 the first client is at work. */
function clientsAheadNs(scenario: Scenario): number {
  const loads = scenario.start === 'cold' ? [] : (scenario.load ?? []);
  return Math.max(fillingNs(scenario), ...loads.map(({ warmUp = 0 }) => msToNs(warmUp)));
}

function settlingNs({ start, topology, network }: Scenario): number {
  if (start === 'cold') return 0;
  if (topology.mode === 'standalone') return 2 * SERVER_SPREAD_NS;
  const nodes = Object.values(topology.nodes ?? {});
  const delays = [topology.config, ...nodes.flatMap((node) => [node.config, node.flags])].map(
    (config) => config?.['repl-diskless-sync-delay'],
  );
  const syncSeconds = Math.max(
    Number(delays[0] ?? DEFAULT_SYNC_DELAY_SECONDS),
    ...delays.map((delay) => Number(delay ?? 0)),
  );
  // A chain syncs link by link, and a handshake takes about a dozen one-way trips.
  const roster = rosterOf(topology);
  const replicas = new Set(roster.filter(({ role }) => role === 'replica').map(({ name }) => name));
  const links = 1 + roster.filter(({ replicaOf }) => replicaOf && replicas.has(replicaOf)).length;
  const handshakeNs = Math.round(12 * ((network?.latency ?? 0) + (network?.zoneLatency ?? 0))) * MILLISECOND;
  const discoveryNs = start === 'booted' ? DISCOVERY_NS[topology.mode] : 0;
  return SECOND + discoveryNs + links * ((syncSeconds + 3) * SECOND + handshakeNs);
}

/** Launches everything. With a settled start, it first writes the files that a settled deployment would have. */
export function launchAll(world: World): void {
  const { simulation, scenario } = world;
  const { scheduler } = simulation;
  const isCold = scenario.start === 'cold';
  const isSettled = (scenario.start ?? 'settled') === 'settled';
  if (isSettled) installSettledFiles(world);
  for (const { master } of world.startingShards) {
    const dataFile = dataFileOf(scenario.topology, master.plan);
    if (dataFile) master.install(...dataFile);
  }
  const launch = (member: Member, afterNs: number, spreadNs: number): void => {
    const delayNs = afterNs + simulation.random(member.name, 'launch').below(spreadNs);
    scheduler.schedule(member.launch, scheduler.nowNs + delayNs);
  };
  for (const node of world.nodes.values()) {
    if (isCold) launch(node, 0, COLD_SPREAD_NS);
    else if (node.isSentinel)
      launch(node, isSettled ? SERVER_SPREAD_NS : REPLICAS_DIALLED_NS, SENTINEL_SPREAD_NS);
    else launch(node, 0, SERVER_SPREAD_NS);
  }
  if (world.proxy) launch(world.proxy, isCold ? COLD_SPREAD_NS : SERVER_SPREAD_NS, COLD_SPREAD_NS);
  if (!isSettled && scenario.topology.mode === 'cluster')
    formOnceLaunched(world, COLD_SPREAD_NS + (isCold ? COLD_SPREAD_NS : SERVER_SPREAD_NS));
  // A client of sentinels looks its masters up one after another.
  const { jitterNs, ...link } = simulation.network.link;
  const latencyNs = link.latencyNs + link.zoneLatencyNs;
  const furtherLookups = scenario.topology.mode === 'sentinel' ? world.startingShards.length - 1 : 0;
  const loadLeadNs = LOAD_LEAD_NS + 8 * (latencyNs + furtherLookups * (latencyNs + jitterNs));
  for (const load of world.loads.values())
    scheduler.schedule(load.launch, -loadLeadNs - (isCold ? 0 : msToNs(load.options.warmUp ?? 0)));
  if (!isCold && scenario.topology.mode === 'cluster')
    makeWorkFree(world, -loadLeadNs - clientsAheadNs(scenario));
  for (const client of world.realClients) scheduler.schedule(client.launch, 0);
  for (const { name } of programsOf(scenario)) scheduler.schedule(world.memberNamed(name).launch, 0);
  world.app?.launch(-loadLeadNs);
}

/**
 * A booting cluster opens two connections per pair of nodes. If that work took time, heartbeats would
 * queue up behind it, and with a thousand nodes the page would run out of memory.
 */
function makeWorkFree({ simulation }: World, untilNs: number): void {
  const speeds = Array.from(simulation.machines.values(), (machine) => ({ machine, cpu: machine.cpu }));
  for (const { machine } of speeds) machine.cpu = 0;
  const restore = task(() => speeds.forEach(({ machine, cpu }) => (machine.cpu = cpu)));
  simulation.scheduler.schedule(restore, untilNs);
}

/** Sends what `redis-cli --cluster create` would, but with each replica given to its planned master. */
function formOnceLaunched(world: World, afterNs: number): void {
  const { topology } = world.scenario;
  const { addresses } = world.simulation.network;
  const members = [...world.nodes.values()]
    .filter(({ plan }) => plan.role !== 'spare')
    .map((node) => {
      // redis-cli gives the nodes each other's IP addresses, whatever it was given itself.
      const { host, port } = node.stack ? world.addressing.wiring.addressFor(node) : node.address;
      return { ...node.plan, address: { host: addresses.resolve(host) ?? host, port } };
    });
  const cli = joinWords([
    ...cliOptionsOf(loginOf(topology)),
    '--cluster',
    'create',
    ...members.map(({ name }) => name),
  ]);
  world.cli.launch({ cli }, function* (shell) {
    yield* shell.sleep(nsToMs(afterNs));
    yield* createAsPlanned(shell, members, startingSlotsOf(topology));
  });
}

function installSettledFiles(world: World): void {
  const ids = new Map<string, string>();
  const idOf = ({ plan }: PlacedNode, purpose = 'node'): string => {
    const key = `${plan.name}/${purpose}`;
    const id = ids.get(key) ?? world.simulation.random(plan.name, `${purpose}-id`).hex(40);
    ids.set(key, id);
    return id;
  };
  const { topology } = world.scenario;
  const announced = (node: RedisNode): Address => world.addressing.announced(node);
  const sentinels = [...world.nodes.values()].filter((node) => node.isSentinel);
  for (const node of sentinels.filter(({ plan }) => plan.configFile !== 'none')) {
    node.install(
      node.configFile,
      node.originalConfig + sentinelMemory(topology, node, sentinels, world.startingShards, idOf, announced),
    );
  }
  if (topology.mode !== 'cluster') return;
  const savedAtMs = Math.floor(world.simulation.epochUs / 1000);
  for (const [node, content] of nodesConfs(topology, world.startingShards, idOf, savedAtMs, announced)) {
    node.install(String(settingsOf(topology, node.plan)['cluster-config-file'] ?? 'nodes.conf'), content);
  }
}
