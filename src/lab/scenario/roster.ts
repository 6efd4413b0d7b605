import { USUAL_QUORUM } from '../../shared/building.ts';
import { DEFAULT_ENGINE, type EngineName } from '../../shared/engines.ts';
import type { Directives } from './fields.ts';
import type { NodeOptions, Topology } from './schema.ts';
import { placementOf, zonesOf } from './hosts.ts';

/** The role that a node starts in. */
export type StartingRole = 'master' | 'replica' | 'sentinel' | 'spare';

export interface RosterEntry extends NodeOptions {
  name: string;
  role: StartingRole;
  host: string;
  zone?: string;
  /** What a sentinel watches, by the name that it gives each master. Without this, it watches the starting masters. */
  monitored?: ReadonlyMap<string, { host: string; port: number }>;
  /** It was added as a master, so it counts as one before anything relies on it. */
  isNewMaster?: boolean;
}

export interface Counts {
  masters: number;
  /** Per master. */
  replicas: number;
  sentinels: number;
  quorum: number;
  spares: number;
}

const DEFAULT_REPLICAS = { standalone: 0, replication: 2, sentinel: 2, cluster: 1 };

const PREFIXES = { master: 'm', replica: 'r', sentinel: 's', spare: 'n' };

/** How a scenario names the nodes that it starts with. A name says nothing of what its node has become since. */
export function startingName(role: StartingRole, index: number): string {
  return `${PREFIXES[role]}${index + 1}`;
}

/** With the replicas of each master. */
export function countsOf(topology: Topology): Omit<Counts, 'replicas'> & { replicas: number[] } {
  const { mode, spares = 0 } = topology;
  const sentinels = mode === 'sentinel' ? (topology.sentinels ?? 3) : 0;
  const replicas = topology.replicas ?? DEFAULT_REPLICAS[mode];
  const masters =
    topology.masters ?? (Array.isArray(replicas) ? replicas.length : mode === 'cluster' ? 3 : 1);
  return {
    masters,
    replicas: Array.isArray(replicas) ? replicas : new Array<number>(masters).fill(replicas),
    sentinels,
    quorum: topology.quorum ?? Math.min(USUAL_QUORUM, sentinels || USUAL_QUORUM),
    spares,
  };
}

export function nodeCountOf(topology: Topology): number {
  const { masters, replicas, sentinels, spares } = countsOf(topology);
  return replicas.reduce((sum, count) => sum + count, masters + sentinels + spares);
}

/** The settings of m1, m2…, for those that have any. */
export function masterOptionsOf(topology: Topology): (NodeOptions | undefined)[] {
  return Array.from(
    { length: countsOf(topology).masters },
    (_, index) => topology.nodes?.[startingName('master', index)],
  );
}

/** Whom r1, r2… follow: each master in turn, for as long as it has replicas to come. */
export function defaultMastersOf(replicaCounts: readonly number[]): string[] {
  return Array.from({ length: Math.max(0, ...replicaCounts) }).flatMap((_, round) =>
    replicaCounts.flatMap((count, index) => (round < count ? startingName('master', index) : [])),
  );
}

/** Every node that a topology starts with: masters, replicas, sentinels, spares. */
export function rosterOf(topology: Topology): RosterEntry[] {
  const { masters, replicas, sentinels, spares } = countsOf(topology);
  const followed = defaultMastersOf(replicas);
  const zones = zonesOf(topology.hosts);
  const numbered = (role: StartingRole, length: number): RosterEntry[] =>
    Array.from({ length }, (_, index) => {
      const name = startingName(role, index);
      const options = topology.nodes?.[name];
      const replicaOf = role === 'replica' ? (options?.replicaOf ?? followed[index]) : undefined;
      return {
        ...options,
        name,
        role,
        replicaOf,
        ...placementOf(name, options?.host, topology.hosts, zones),
      };
    });
  return [
    ...numbered('master', masters),
    ...numbered('replica', followed.length),
    ...numbered('sentinel', sentinels),
    ...numbered('spare', spares),
  ];
}

export function loadNameOf(load: { name?: string }, index: number): string {
  return load.name ?? `load${index + 1}`;
}

/** The engine that a node starts as. */
export function engineOf(topology: Topology, node: Pick<NodeOptions, 'engine'> = {}): EngineName {
  return node.engine ?? topology.engine ?? DEFAULT_ENGINE;
}

/** All that a node is started with: the topology's settings, then its own, then its flags. */
export function settingsOf(topology: Topology, { role, config, flags }: RosterEntry): Directives {
  return { ...(role === 'sentinel' ? topology.sentinelConfig : topology.config), ...config, ...flags };
}

/** Whether the scenario gives it a network stack, in place of the one address that the lab would choose. */
export function hasStack({ container, addresses }: NodeOptions): boolean {
  return container !== undefined || addresses !== undefined;
}
