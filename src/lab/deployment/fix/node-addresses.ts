import { isIpAddress } from '../../../sim/addresses.ts';
import type { Address } from '../../../clients/library/request.ts';
import type { RosterEntry } from '../../scenario/roster.ts';
import type { ContainerOptions } from '../../scenario/wiring.ts';
import { usualPortOf } from '../../world/config-files.ts';

/** An import makes up an address here for a container that has no fixed one. The user cannot write it anywhere. */
const MADE_UP = /^198\.1[89]\./;

export function containerOf(node: RosterEntry | undefined): ContainerOptions | undefined {
  return typeof node?.container === 'object' ? node.container : undefined;
}

export function isFixedIp(host: string): boolean {
  return isIpAddress(host) && !MADE_UP.test(host);
}

/** The names and addresses of its container or, without one, of its machine. */
export function hostsOf(node: RosterEntry): string[] {
  const container = containerOf(node);
  return container ? [...new Set(Object.values(container.networks).flat())] : (node.addresses ?? []);
}

/** Where its peers can reach it, as the user would write that. Undefined if the lab chooses its address. */
export function addressOf(node: RosterEntry): Address | undefined {
  const host = hostsOf(node).find(isFixedIp) ?? hostsOf(node).find((each) => !isIpAddress(each));
  return host === undefined ? undefined : { host, port: node.port ?? usualPortOf(node.role === 'sentinel') };
}

/** As the Compose file calls it, without the project's name that Compose puts before it. */
export function networkNamed(network: string): string {
  return network.replace(/^.*_(?=default$)|^[^_]*_/, '');
}
