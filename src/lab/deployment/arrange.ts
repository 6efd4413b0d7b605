import { type RosterEntry, rosterOf } from '../scenario/roster.ts';
import type { Scenario } from '../scenario/schema.ts';

/** Where the user says that things run. It may name nodes and hosts that are not there now. */
export interface Arrangement {
  /** Hosts, by a node's key or else by its name. */
  placement: Readonly<Record<string, string>>;
  /** By host. An empty one means none. */
  zones: Readonly<Record<string, string>>;
}

export interface DeployedNode extends RosterEntry {
  /** What it is known by from one import to the next. Its name changes when a node is added before it. */
  key: string;
  /** The shard that it starts in, counted from 0, if it is a master or a replica. */
  shard: number | undefined;
}

export function deployedNodesOf({ topology }: Scenario): DeployedNode[] {
  const roster = rosterOf(topology);
  const byName = new Map(roster.map((node) => [node.name, node]));
  const masters = roster.filter(({ role }) => role === 'master');
  const shardOf = (node?: RosterEntry): number | undefined =>
    node && (node.role === 'master' ? masters.indexOf(node) : shardOf(byName.get(node.replicaOf ?? '')));
  const labelCounts = new Map<string, number>();
  return roster.map((node) => {
    const label = node.label ?? node.name;
    const count = (labelCounts.get(label) ?? 0) + 1;
    labelCounts.set(label, count);
    return { ...node, key: `${label} #${count}`, shard: shardOf(node) };
  });
}

/** The same deployment on other hosts. Addresses stay as the files have them. */
export function arranged(scenario: Scenario, { placement, zones }: Arrangement): Scenario {
  const { topology, imported } = scenario;
  const nodes = { ...topology.nodes };
  const hosts = new Map(Object.entries(topology.hosts ?? {}));
  const [placed, zoned] = [new Map(Object.entries(placement)), new Map(Object.entries(zones))];
  const used = new Set<string>();
  let isMoved = false;
  for (const { key, name, host: before } of deployedNodesOf(scenario)) {
    const host = placed.get(key) ?? placed.get(name) ?? before;
    used.add(host);
    if (host === before) continue;
    nodes[name] = { ...nodes[name], host };
    isMoved = true;
  }
  for (const { host } of rosterOf(topology)) if (!used.has(host)) hosts.delete(host);
  for (const [host, zone] of zoned)
    if (used.has(host)) hosts.set(host, { ...hosts.get(host), zone: zone || undefined });
  return {
    ...scenario,
    topology: { ...topology, nodes, hosts: hosts.size > 0 ? Object.fromEntries(hosts) : undefined },
    ...(isMoved && imported && { imported: { ...imported, assumesOneMachine: undefined } }),
  };
}
