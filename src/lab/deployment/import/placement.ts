import type { Topology } from '../../scenario/schema.ts';
import { ADDRESS_WHY } from './address-reasons.ts';
import type { Findings, Instance } from './instance.ts';
import { NOWHERE } from './report.ts';
import { isLoopbackName, type Site } from './site.ts';

export interface Hosts {
  byNode: Map<Instance, string>;
  described: Topology['hosts'];
  /** Some nodes share a host only because they are in one Compose project. */
  assumesOneMachine: boolean;
}

/** What a Compose project's machine is called when the files give it no address. */
export function machineNameOf(site: Site, nodes: readonly Instance[]): string {
  const index = [...new Set(nodes.map((node) => node.site))].filter(({ project }) => project).indexOf(site);
  return index > 0 ? `machine-${index + 1}` : 'machine';
}

function asName(written: string): string {
  return written
    .replace(/[^\w.-]+/g, '-')
    .replace(/^[\W_]+/, '')
    .slice(0, 63);
}

/** Which nodes fail together. The user's word comes first, then the files'. A host changes no address. */
export function hostsOf(names: ReadonlyMap<Instance, string>, { options, report }: Findings): Hosts {
  const nodes = [...names.keys()];
  const nodeCalled = (wanted: string): Instance | undefined =>
    nodes.find((node) => names.get(node) === wanted) ?? nodes.find(({ label }) => label === wanted);
  for (const [wanted, host] of Object.entries(options.placement ?? {})) {
    const node = nodeCalled(wanted);
    if (node) node.host = host;
    else report.add('refused', NOWHERE, wanted, ADDRESS_WHY.noSuchNode);
  }
  const hostOf = ({ host, site }: Instance): string | undefined => {
    const address = site.address && isLoopbackName(site.address) ? 'localhost' : site.address;
    return asName(host ?? address ?? (site.project ? machineNameOf(site, nodes) : '')) || undefined;
  };
  const byNode = new Map([...names].map(([node, name]) => [node, hostOf(node) ?? name]));
  const listed = (some: readonly Instance[]): string => some.map((node) => names.get(node)).join(' ');

  const unplaced = nodes.filter((node) => hostOf(node) === undefined);
  if (unplaced.length > 0 && nodes.length > 1)
    report.add('assumed', NOWHERE, listed(unplaced), ADDRESS_WHY.ownHost);
  const inProjects = nodes.filter(({ host, container }) => container && host === undefined);
  const together = inProjects.filter((node) =>
    inProjects.some((other) => other !== node && other.site === node.site),
  );
  if (together.length > 0) report.add('assumed', NOWHERE, listed(together), ADDRESS_WHY.oneMachine);

  const described = Object.entries(options.zones ?? {}).flatMap(([wanted, zone]) => {
    const node = nodeCalled(wanted);
    const host = [...byNode.values()].includes(wanted) ? wanted : node && byNode.get(node);
    if (host === undefined) report.add('refused', NOWHERE, wanted, ADDRESS_WHY.noSuchHost);
    return host === undefined ? [] : [[host, { zone }] as const];
  });
  return { byNode, described: Object.fromEntries(described), assumesOneMachine: together.length > 0 };
}
