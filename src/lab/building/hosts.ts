import type { Address } from '../../clients/library/request.ts';
import { applyAction, noteAction } from '../actions/actions.ts';
import { isMove } from '../actions/names.ts';
import { Run } from '../run.ts';
import type { Step } from '../scenario/action-schema.ts';
import type { HostOptions } from '../scenario/hosts.ts';
import { Inventory } from '../scenario/inventory.ts';
import { loadNameOf, rosterOf } from '../scenario/roster.ts';
import type { Scenario } from '../scenario/schema.ts';
import type { World } from '../world/world.ts';

type Hosts = Readonly<Record<string, string>>;

/** The steps that bring a node, a load or a machine into being, and so use up an address. */
const PLACING_VERBS = ['add', 'replace', 'remove', 'load', 'hotKey'];
/** `10.0.0.2`, `10.0.0.2 6379`, `r1:6379` or `r1 -p 6379`. */
const ADDRESS = /(?<![\w.-])([a-z\d][\w.-]*)(?:( +|:| +-p +)(\d{4,5})\b)?/gi;

/** The scenario as it would be written with those members on those hosts. A member's own name means a host of its own. */
export function withHosts(scenario: Scenario, hosts: Hosts): Scenario {
  const { topology, load, steps } = scenario;
  const placed = <T extends { host?: string }>(name: string, options: T): T => {
    if (!Object.hasOwn(hosts, name)) return options;
    const { host: _, ...rest } = options;
    return (hosts[name] === name ? rest : { ...rest, host: hosts[name] }) as T;
  };
  const nodes = rosterOf(topology)
    .map(({ name }) => [name, placed(name, topology.nodes?.[name] ?? {})] as const)
    .filter(([, options]) => Object.keys(options).length > 0);
  const { nodes: _, ...counts } = topology;
  if (topology.hosts) counts.hosts = describedAfter(scenario, hosts);
  return {
    ...scenario,
    topology: nodes.length > 0 ? { ...counts, nodes: Object.fromEntries(nodes) } : counts,
    ...(load && { load: load.map((each, index) => placed(loadNameOf(each, index), each)) }),
    ...(steps && {
      steps: steps.map((step) =>
        'add' in step ? placed(step.add, step) : 'load' in step ? placed(step.load, step) : step,
      ),
    }),
  };
}

/** A new host is like the one that its first member comes from. A host that all have left is no longer described. */
function describedAfter(scenario: Scenario, moves: Hosts): Record<string, HostOptions> {
  const { hosts = {} } = scenario.topology;
  const before = new Inventory(scenario).startingHosts;
  const zones = new Map(rosterOf(scenario.topology).map(({ name, zone }) => [name, zone]));
  const [usedBefore, usedAfter] = [
    new Set(before.values()),
    new Set([...before].map(([name, host]) => moves[name] ?? host)),
  ];
  const described = new Map(
    Object.entries(hosts).filter(([host]) => usedAfter.has(host) || !usedBefore.has(host)),
  );
  for (const [name, host] of Object.entries(moves)) {
    const zone = zones.get(name);
    const like = hosts[before.get(name) ?? ''] ?? (zone && { zone });
    if (like && !usedBefore.has(host) && !described.has(host)) described.set(host, like);
  }
  return Object.fromEntries(described);
}

/** A host of this name that a step acts on, which `after` no longer has. */
export function vanishedHostIn(before: Scenario, after: Scenario): string | undefined {
  const [had, has] = [before, after].map(hostNamesIn);
  const members = new Set(rosterOf(after.topology).map(({ name }) => name));
  const actedOn = (after.steps ?? []).flatMap((step) =>
    'run' in step || 'cli' in step ? [] : (Object.values(step).flat(2) as unknown[]),
  );
  return [...had].find((host) => !has.has(host) && !members.has(host) && actedOn.includes(host));
}

function hostNamesIn({ topology, load = [], steps = [] }: Scenario): Set<string> {
  return new Set(
    [...rosterOf(topology), ...load, ...steps].flatMap((each) => ('host' in each && each.host) || []),
  );
}

/**
 * Moving one node changes the addresses of others too, as hosts are numbered in order and nodes that share one need
 * different ports. This gives `after` with each address in its commands changed to that of the node that was meant in `before`.
 */
export function withAddressesFollowed(before: Scenario, after: Scenario): Scenario {
  if (!after.steps?.some((step) => 'run' in step || 'cli' in step)) return after;
  const runs = [new Run(before), new Run(after)];
  const follow = (line: string): string => readdressed(line, runs[0].world, runs[1].world);
  const steps = after.steps.map((step, index): Step => {
    if ('run' in step) return { ...step, run: follow(step.run) };
    if ('cli' in step) return { ...step, cli: follow(step.cli) };
    for (const run of runs) allotAddresses((run.scenario.steps as Step[])[index], run);
    return step;
  });
  return { ...after, steps };
}

/** Does as much of a step as decides who gets which address. No program's code is started. */
function allotAddresses(step: Step, { world, inventory }: Run): void {
  if ('program' in step || 'replay' in step) {
    const name = 'program' in step ? step.program : step.replay;
    noteAction(step, inventory);
    if (!world.member(name)) world.addProgram(name, { code: '', host: step.host });
  } else if (PLACING_VERBS.some((verb) => verb in step) || ('restart' in step && isMove(step))) {
    applyAction(step, world, inventory);
  }
}

function readdressed(line: string, before: World, after: World): string {
  // An address in any other command is somebody's data, such as the value in `SET visitor 10.0.0.1`.
  if (!/^\s*(-|redis-cli\s|(replicaof|slaveof|failover|migrate|sentinel|cluster)\s)/i.test(line)) return line;
  return line.replace(ADDRESS, (written, host: string, separator?: string, port?: string, at?: number) => {
    const nodes = [...before.nodes.values()];
    const isNamed = (address: Address, name: string): boolean => host === address.host || host === name;
    if (port === undefined) {
      const node = line.slice(0, at).endsWith('-h ') && nodes.find(({ address }) => address.host === host);
      return node ? node.name : written;
    }
    const node = nodes.find(({ address, name }) => isNamed(address, name) && address.port === Number(port));
    if (!node) return written;
    const { address } = after.nodeNamed(node.name);
    return `${host === node.name ? host : address.host}${separator}${address.port}`;
  });
}
