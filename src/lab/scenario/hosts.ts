import * as z from 'zod/mini';
import { LIMITS } from '../limits.ts';
import { fields, memory, name, named } from './fields.ts';
import { type Problem, shown } from './problems.ts';

const hostOptions = fields({
  zone: z.optional(name),
  memory: z.optional(memory),
  disk: z.optional(memory),
});

export const hostsSchema = named(
  hostOptions,
  LIMITS.hosts,
  'hosts with their settings, such as { a: { zone: east } }',
);

export type HostOptions = z.output<typeof hostOptions>;
type Hosts = Readonly<Record<string, HostOptions>>;

export interface Placement {
  host: string;
  zone?: string;
}

export function zonesOf(hosts: Hosts = {}): Set<string> {
  return new Set(Object.values(hosts).flatMap(({ zone }) => zone ?? []));
}

/**
 * Where a member goes that asks for that host. One that asks for a zone gets a host of its own there.
 * A caller that places many members passes `zones`, so that they are listed once.
 */
export function placementOf(
  member: string,
  asked: string = member,
  hosts: Hosts = {},
  zones = zonesOf(hosts),
): Placement {
  if (Object.hasOwn(hosts, asked)) return { host: asked, zone: hosts[asked].zone };
  const isZone = asked !== member && zones.has(asked);
  return isZone ? { host: member, zone: asked } : { host: asked };
}

/** `hostsByMember` has everyone that the scenario starts with. */
export function problemsWithHosts(hosts: Hosts = {}, hostsByMember: ReadonlyMap<string, string>): Problem[] {
  const used = new Set(hostsByMember.values());
  return Object.entries(hosts).flatMap(([host, { zone }]): Problem[] => {
    const path = ['topology', 'hosts', host];
    const [badName] = name.safeParse(host).error?.issues ?? [];
    if (badName) return [{ path, message: `expected ${badName.message}, but found ${shown(host)}` }];
    if (hostsByMember.has(host) && !used.has(host))
      return [{ path, message: `${host} runs on the host ${hostsByMember.get(host)}, so describe that` }];
    const isTaken = zone !== undefined && (Object.hasOwn(hosts, zone) || hostsByMember.has(zone));
    return isTaken ? [{ path: [...path, 'zone'], message: `the name ${zone} is taken` }] : [];
  });
}
