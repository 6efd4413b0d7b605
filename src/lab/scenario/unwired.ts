import type { Directives } from './fields.ts';
import type { NodeOptions, Topology } from './schema.ts';
import { masterNamesOf } from './shards.ts';

const OF_NODES = ['port', 'addresses', 'container', 'knownAs', 'monitors'] as const;
const OVERRIDES_TOPOLOGY = /^((replica|slave)of|cluster-(port|enabled))$/i;
const NAMES_ADDRESS = /^(bind|cluster-preferred-endpoint-type)$|announce-/i;

/** Whether it has addresses and ports of its own, in place of those that the lab would choose. */
export function isWired({ nodes = {} }: Topology): boolean {
  return Object.values(nodes).some(
    (node) =>
      OF_NODES.some((field) => node[field] !== undefined) ||
      Object.keys({ ...node.config, ...node.flags }).some((name) => OVERRIDES_TOPOLOGY.test(name)),
  );
}

/**
 * The topology without the addresses that its files gave, for running on one real machine. There every
 * node gets a loopback port and is pointed at the right master, so a fault in an address is gone.
 */
export function unwired(topology: Topology): Topology {
  if (!isWired(topology)) return topology;
  const { nameMissDelay: _, clients, nodes = {}, ...rest } = withoutAddresses(topology);
  const logins = Object.entries(clients ?? {}).filter(([field]) => field !== 'beside');
  const masterNames = masterNamesOf(topology);
  const plain = Object.entries(nodes)
    .map(([name, node]) => [name, unwiredNode(node, masterNames)] as const)
    .filter(([, node]) => Object.keys(node).length > 0);
  return {
    ...rest,
    ...(logins.length > 0 && { clients: Object.fromEntries(logins) }),
    ...(plain.length > 0 && { nodes: Object.fromEntries(plain) }),
  };
}

function unwiredNode(node: NodeOptions, masterNames: readonly string[]): NodeOptions {
  const plain = withoutAddresses(node);
  for (const field of OF_NODES) delete plain[field];
  const monitors = masterNames.map((name) => {
    const { address: _, ...own } = node.monitors?.[name] ?? {};
    return [name, own] as const;
  });
  const saysMore = monitors.some(([, own]) => Object.keys(own).length > 0);
  return saysMore ? { ...plain, monitors: Object.fromEntries(monitors) } : plain;
}

function withoutAddresses<T extends Pick<NodeOptions, 'config' | 'sentinelConfig' | 'flags'>>(holder: T): T {
  const plain = { ...holder };
  for (const field of ['config', 'sentinelConfig', 'flags'] as const) {
    const kept = Object.entries<Directives[string]>(holder[field] ?? {}).filter(
      ([name]) => !OVERRIDES_TOPOLOGY.test(name) && !NAMES_ADDRESS.test(name),
    );
    if (kept.length > 0) plain[field] = Object.fromEntries(kept);
    else delete plain[field];
  }
  return plain;
}
