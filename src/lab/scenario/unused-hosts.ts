import { isMapping } from '../../shared/mapping.ts';
import { checkVariant } from './check.ts';
import { Inventory } from './inventory.ts';
import { InputError, type Path, shown } from './problems.ts';
import type { Scenario } from './schema.ts';

/** The fields of a step that name a host, or a new member, whose host has its name. */
const PLACING_FIELDS = ['host', 'add', 'load', 'program', 'replay'];

/**
 * Throws an InputError if the scenario describes a host on which nothing ever runs. In a file that is a slip
 * in a name, and the limit or the zone that it gives would silently apply to nobody.
 */
export function refuseUnusedHosts(scenario: Scenario, realClients: readonly string[]): void {
  const { topology, variants = [], challenge } = scenario;
  const paths: Path[] = [
    ...hostPathsIn(topology, []),
    ...variants.flatMap((variant, index) => hostPathsIn(variant.topology, ['variants', index])),
  ];
  // An answer to a challenge may move a node to any host.
  if (paths.length === 0 || challenge) return;
  const runs = [scenario, ...variants.map((variant) => checkVariant(scenario, variant))];
  const used = new Set([
    ...runs.flatMap((run) => [...new Inventory(run).startingHosts.values()]),
    ...realClients,
    ...placesIn(scenario),
  ]);
  const described = new Map(runs.flatMap((run) => Object.entries(run.topology.hosts ?? {})));
  const inhabitedZones = new Set([...used].map((host) => described.get(host)?.zone));
  const problems = paths.flatMap((path) => {
    const host = String(path.at(-1));
    const zone = described.get(host)?.zone;
    // A zone exists only through its hosts, so one in which only a client runs needs an empty host.
    const makesZone = zone !== undefined && used.has(zone) && !inhabitedZones.has(zone);
    const message = `nothing runs on a host called ${shown(host)}; expected the name of a node, or the host that a node, a client or a step is given`;
    return used.has(host) || makesZone ? [] : { path, message };
  });
  if (problems.length > 0) throw new InputError(problems);
}

function hostPathsIn(topology: { hosts?: unknown } | undefined, at: Path): Path[] {
  const hosts = isMapping(topology?.hosts) ? Object.keys(topology.hosts) : [];
  return hosts.map((host) => [...at, 'topology', 'hosts', host]);
}

/** At any depth, so that the steps of a variant and the suggestions of a lesson count too. */
function placesIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([field, inner]: [string, unknown]) =>
    typeof inner === 'string' && PLACING_FIELDS.includes(field) ? inner : placesIn(inner),
  );
}
