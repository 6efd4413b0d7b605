import type { NodeOptions, Topology } from './schema.ts';

/** The role that a node starts in. */
export type StartingRole = 'master' | 'replica' | 'sentinel' | 'spare';

export interface RosterEntry extends NodeOptions {
  name: string;
  role: StartingRole;
  host: string;
}

export interface Counts {
  masters: number;
  replicas: number;
  sentinels: number;
  quorum: number;
  spares: number;
}

const DEFAULT_REPLICAS = { standalone: 0, replication: 2, sentinel: 2, cluster: 1 };

export function countsOf(topology: Topology): Counts {
  const { mode, spares = 0 } = topology;
  const sentinels = mode === 'sentinel' ? (topology.sentinels ?? 3) : 0;
  return {
    masters: topology.masters ?? (mode === 'cluster' ? 3 : 1),
    replicas: topology.replicas ?? DEFAULT_REPLICAS[mode],
    sentinels,
    quorum: topology.quorum ?? Math.min(2, sentinels),
    spares,
  };
}

export function nodeCountOf(topology: Topology): number {
  const { masters, replicas, sentinels, spares } = countsOf(topology);
  return masters * (1 + replicas) + sentinels + spares;
}

/** Every node that a topology starts with: masters, replicas, sentinels, spares. */
export function rosterOf(topology: Topology): RosterEntry[] {
  const { masters, replicas, sentinels, spares } = countsOf(topology);
  const numbered = (prefix: string, role: StartingRole, length: number): RosterEntry[] =>
    Array.from({ length }, (_, index) => {
      const name = `${prefix}${index + 1}`;
      const options = topology.nodes?.[name];
      const replicaOf = role === 'replica' ? (options?.replicaOf ?? `m${(index % masters) + 1}`) : undefined;
      return { ...options, name, role, replicaOf, host: options?.host ?? name };
    });
  return [
    ...numbered('m', 'master', masters),
    ...numbered('r', 'replica', masters * replicas),
    ...numbered('s', 'sentinel', sentinels),
    ...numbered('n', 'spare', spares),
  ];
}

/** What the sentinels call the master of that shard, counting from 0. */
export function masterNameOf(shardIndex: number): string {
  return shardIndex === 0 ? 'mymaster' : `mymaster${shardIndex + 1}`;
}

export function loadNameOf(load: { name?: string }, index: number): string {
  return load.name ?? `load${index + 1}`;
}
