import * as z from 'zod/mini';
import { isIpAddress } from '../../sim/addresses.ts';
import { LIMITS } from '../limits.ts';
import { fields, name, named, oneOf, period, whole } from './fields.ts';
import type { Inventory } from './inventory.ts';
import type { Path, Problem } from './problems.ts';
import { countsOf, rosterOf } from './roster.ts';
import type { Topology } from './schema.ts';

export const PROXY_NAME = 'proxy';
/** Leaves room for the cluster bus's port, which is 10,000 higher. */
const HIGHEST_PUBLISHED_PORT = 55_535;

const proxyOptions = fields({ idleTimeout: period });
export type ProxyOptions = z.output<typeof proxyOptions>;

export const ADDRESSING_FIELDS = {
  addressing: z.optional(oneOf('ip', 'name')),
  names: z.optional(named(name, LIMITS.names, 'names with a server for each, such as { db: m1 }')),
  proxy: z.optional(proxyOptions),
};

/** The node is behind NAT, and its host passes this port on to it. */
export const publish = z.optional(whole(1, HIGHEST_PUBLISHED_PORT));

/** What the checks need to know of names and addresses, as the steps go by. */
export class AddressBook {
  /** Names that belong to no member or host. */
  readonly aliases: Set<string>;
  /** The members that have left an address which nobody has taken since. */
  readonly movers = new Set<string>();
  readonly behindNat: ReadonlySet<string>;
  private readonly hosts = new Map<string, string>();
  private readonly hasProxy: boolean;

  constructor({ names = {}, nodes = {}, proxy }: Topology) {
    this.aliases = new Set(Object.keys(names));
    this.behindNat = new Set(Object.keys(nodes).filter((each) => nodes[each].publish !== undefined));
    this.hasProxy = proxy !== undefined;
  }

  place(member: string, host = this.hosts.get(member) ?? member): void {
    this.hosts.set(member, host);
  }

  sharesHost(member: string): boolean {
    return [...this.hosts].some(([other, host]) => other !== member && host === this.hosts.get(member));
  }

  /** A client can be pointed at it, though it is no node. */
  leadsToServer(each: string): boolean {
    return this.aliases.has(each) || (this.hasProxy && each === PROXY_NAME);
  }
}

export function problemsWithAlias(alias: string, path: Path): Problem[] {
  const isName = name.safeParse(alias).success && !isIpAddress(alias) && alias !== 'localhost';
  return isName ? [] : [{ path, message: `expected a name such as db.example.com, but found ${alias}` }];
}

export function problemsWithAddresses(topology: Topology, inventory: Inventory): Problem[] {
  const problems = Object.entries(topology.names ?? {}).flatMap(([alias, server]) => {
    const path = ['topology', 'names', alias];
    if (inventory.kindOf(alias)) return { path, message: `the name ${alias} is taken` };
    return [...problemsWithAlias(alias, path), ...inventory.expect(server, ['server'], path)];
  });
  if (topology.proxy && (topology.mode === 'cluster' || countsOf(topology).masters > 1))
    problems.push({
      path: ['topology', 'proxy'],
      message: 'allowed only with one master, outside a cluster',
    });
  const publishers = new Map<string, string>();
  for (const { name: node, host, publish: port } of rosterOf(topology)) {
    if (port === undefined) continue;
    const other = publishers.get(`${host}:${port}`);
    const path = ['topology', 'nodes', node, 'publish'];
    if (other) problems.push({ path, message: `${host} publishes port ${port} for ${other} already` });
    publishers.set(`${host}:${port}`, node);
  }
  return problems;
}
