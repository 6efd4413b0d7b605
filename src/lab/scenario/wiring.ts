import * as z from 'zod/mini';
import { LIMITS } from '../limits.ts';
import type { Address } from '../../clients/library/request.ts';
import { directives, duration, fields, flag, list, name, oneOf, text, whole } from './fields.ts';

// These fields describe a deployment with the addresses, files and passwords that it really has, right or wrong.

const MOST_NAMES = 100;
const HOST = 'an IP address or a name';
const ADDRESS = 'a host and a port, such as master:6379';
const PORTS = 'the port inside for each published port, such as { 7001: 6379 }';

const port = whole(1, 65_535);
const host = z.pipe(text, z.string().check(z.regex(/^[\w.:-]{1,253}$/, HOST)));
const hosts = list(host, MOST_NAMES, 'IP addresses or names');
const address = z.string(ADDRESS).check(z.regex(/^[\w.:-]{1,253}:\d{1,5}$/, ADDRESS));
const publishedPorts = z.record(z.string().check(z.regex(/^\d{1,5}$/)), port, PORTS);

const container = fields({
  /** Its names on each network, which resolve only while it runs. An IP address among them is its own there. */
  networks: z.record(z.string(), hosts, 'names on each network, such as { default: [master] }'),
  /** Names that it alone knows. `host-gateway` stands for its machine. */
  extraHosts: z.optional(z.record(z.string(), host, 'an address for each name')),
  ports: z.optional(publishedPorts),
  /** Those that are published on its machine's loopback address alone. */
  loopbackPorts: z.optional(publishedPorts),
});

const monitor = fields({
  /** Without this, it is that of the master which has this name. */
  address: z.optional(address),
  quorum: z.optional(whole(1, LIMITS.nodes)),
  config: z.optional(directives),
});

export const NODE_WIRING_FIELDS = {
  port: z.optional(port),
  /** Those of its machine. Nodes that have the same first one share that machine's ports and its loopback. */
  addresses: z.optional(hosts),
  /** A container of its own, or the name of the node whose container's network it shares. */
  container: z.optional(
    z.union([name, container], 'settings such as { networks: { default: [master] } }, or a node'),
  ),
  /** The address that clients and `redis-cli --cluster create` are given for it. */
  knownAs: z.optional(address),
  /** Directives on its command line. They win over its config file at every start. */
  flags: z.optional(directives),
  /** A command made it a replica. So it restarts as a master, unless its config has been saved since. */
  attachedLive: z.optional(flag),
  storage: z.optional(oneOf('disk', 'tmpfs', 'readOnly')),
  /** Its start-up script fails before Redis runs: at every start, or at all but the first. */
  failsAt: z.optional(oneOf('start', 'restart')),
  /** What a sentinel watches, by the name that it gives each master. */
  monitors: z.optional(z.record(z.string(), monitor, 'masters, such as { mymaster: { address: db:6379 } }')),
};

export const WIRING_FIELDS = {
  /** How long a look-up takes to fail for the name of a container that is stopped or out of reach. */
  nameMissDelay: z.optional(duration),
  /** How loads, programs and the console are set up. */
  clients: z.optional(
    fields({
      user: z.optional(text),
      password: z.optional(text),
      sentinelUser: z.optional(text),
      sentinelPassword: z.optional(text),
      /** The node whose loopback they share. */
      beside: z.optional(name),
    }),
  ),
};

export type Monitor = z.output<typeof monitor>;
export type ContainerOptions = z.output<typeof container>;

export function addressIn(written: string): Address {
  const colon = written.lastIndexOf(':');
  return { host: written.slice(0, colon), port: Number(written.slice(colon + 1)) };
}
