import { LOOPBACK } from '../../../sim/addresses.ts';
import type { NodeOptions } from '../../scenario/schema.ts';
import type { ContainerOptions } from '../../scenario/wiring.ts';
import { usualPortOf } from '../../world/config-files.ts';
import { isAddress } from './addresses.ts';
import type { Container } from './container.ts';
import type { Instance } from './instance.ts';
import { machineNameOf } from './placement.ts';
import { isLoopbackName } from './site.ts';

const MOST_NAMES = 100;

/** Where a node is on the network, as the files have it. */
export function wiringOf(
  node: Instance,
  names: ReadonlyMap<Instance, string>,
): Pick<NodeOptions, 'port' | 'addresses' | 'container' | 'knownAs'> {
  const { container, isBridged, port, knownAs } = node;
  const nodes = [...names.keys()];
  const inStack = isBridged ? nodes.filter((other) => other.sharesStackWith(node)) : [];
  const [owner = node] = inStack;
  const addresses = owner === node ? addressesOf(node, nodes) : undefined;
  return {
    port: port === usualPortOf(node.isSentinel) ? undefined : port,
    addresses,
    container:
      container && isBridged
        ? owner === node
          ? containerOf(container, inStack)
          : names.get(owner)
        : undefined,
    knownAs: !isBridged && knownAs === `${node.site.hosts[0]}:${port}` ? undefined : knownAs,
  };
}

function addressesOf({ site, isBridged }: Instance, nodes: readonly Instance[]): string[] | undefined {
  if (site.hosts.length > 0) return site.hosts.slice(0, MOST_NAMES);
  const machineName = machineNameOf(site, nodes);
  // Without addresses, all containers are taken to be on the first project's machine.
  if (machineName !== 'machine') return [machineName];
  return !isBridged && (site.usesLoopback || site.project) ? [LOOPBACK] : undefined;
}

/** `inStack` has the nodes that use its network, whose ports and extra hosts all count. */
function containerOf({ networks }: Container, inStack: readonly Instance[]): ContainerOptions {
  const containers = inStack.flatMap(({ container }) => container ?? []);
  const portsOn = (isLoopback: boolean): [number, number][] =>
    containers
      .flatMap(({ ports }) => ports)
      .flatMap(({ published = 0, target, hostAddress = '' }): [number, number][] =>
        isLoopbackName(hostAddress) === isLoopback &&
        [published, target].every((port) => isAddress(LOOPBACK, port))
          ? [[published, target]]
          : [],
      );
  const extraHosts = containers
    .flatMap((each) => each.extraHosts)
    .filter(({ address }) => isAddress(address, 1));
  const optional = {
    extraHosts: extraHosts.map(({ name, address }) => [name, address]),
    ports: portsOn(false),
    loopbackPorts: portsOn(true),
  };
  return {
    networks: Object.fromEntries(
      networks.map(({ network, names, address }) => [
        network,
        [...new Set([...names, address])].filter((host) => isAddress(host, 1)).slice(-MOST_NAMES),
      ]),
    ),
    ...Object.fromEntries(
      Object.entries(optional).flatMap(([field, entries]) =>
        entries.length > 0 ? [[field, Object.fromEntries(entries)]] : [],
      ),
    ),
  };
}
