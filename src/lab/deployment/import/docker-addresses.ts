// What can be told of an IP address from the way that Docker hands them out.
import type { Attachment } from './container.ts';

/** Unless a file states a subnet, Docker takes one of these, and counts its containers up from the second address. */
const IN_POOL =
  /^172\.(1[7-9]|2\d|3[01])\.0\.([2-9]|\d\d)$|^192\.168\.(16|32|48|64|80|96|112|128|144|160|176|192|208|224|240)\.([2-9]|[12]\d)$/;
const POOL_GATEWAY = /^172\.(1[7-9]|2\d|3[01])\.0\.1$/;
const DEFAULT_BRIDGE_GATEWAY = '172.17.0.1';

function numberOf(ip: string): number {
  return ip.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);
}

/** Counted from the subnet's own address, so that its gateway is at 1. Undefined for an address outside it. */
function positionIn(subnet: string, host: string): number | undefined {
  const [first, prefixBits] = subnet.split('/');
  const size = 2 ** (32 - Number(prefixBits));
  const position = numberOf(host) - Math.floor(numberOf(first) / size) * size;
  return position >= 0 && position < size ? position : undefined;
}

export function isInSubnet(host: string, subnet: string): boolean {
  return positionIn(subnet, host) !== undefined;
}

/** Whether a container on that network could be given this address. */
export function isForContainers(host: string, { subnet, isStatic, address }: Attachment): boolean {
  if (subnet) return (positionIn(subnet, host) ?? 0) > 1;
  return isStatic ? !host.endsWith('.1') && address.startsWith(host.replace(/\d+$/, '')) : IN_POOL.test(host);
}

/** The machine itself has the first address of each network. */
export function isGateway(host: string, networks: readonly Attachment[]): boolean {
  return (
    host === DEFAULT_BRIDGE_GATEWAY || networks.some(({ subnet }) => subnet && positionIn(subnet, host) === 1)
  );
}

/** It is the machine's if Docker happens to have given that subnet to a network. */
export function mayBeGateway(host: string): boolean {
  return POOL_GATEWAY.test(host);
}
