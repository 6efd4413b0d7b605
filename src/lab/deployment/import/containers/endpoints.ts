import type { Container } from '../container.ts';
import type { Instance } from '../instance.ts';
import { isLoopbackName } from '../site.ts';
import type { Fleet } from './fleet.ts';

/** Where a script finds a server. Which server that is, is known only once every container has been followed. */
export interface Endpoint {
  /** Undefined for the machine's own network. */
  container: Container | undefined;
  port: number;
}

/** Undefined when the address leads to no container, or when the files do not show where it leads. */
export function endpointAt(
  address: string,
  port: number,
  from: Container | undefined,
  fleet: Fleet,
): Endpoint | undefined {
  const containers = fleet.services.flatMap((service) => service.containers).filter((each) => each.isBridged);
  if (!isLoopbackName(address)) {
    const isReached = (network: string): boolean =>
      !from?.isBridged || from.networks.some((own) => own.network === network);
    const container = containers.find(({ networks }) =>
      networks.some((each) => each.address === address && isReached(each.network)),
    );
    return container && { container, port };
  }
  if (from?.isBridged) return { container: from, port };
  for (const container of containers) {
    const mapping = container.ports.find(({ published }) => published === port);
    if (mapping) return { container, port: mapping.target };
  }
  return { container: undefined, port };
}

/** That of a server which listens in this container. */
export function endpointIn(container: Container, port: number): Endpoint {
  return { container: container.isBridged ? container : undefined, port };
}

export function isSameEndpoint(a: Endpoint | undefined, b: Endpoint | undefined): boolean {
  // Containers that share a network stack have the very same list of networks.
  return a !== undefined && a.port === b?.port && a.container?.networks === b.container?.networks;
}

export function serverAt(
  endpoint: Endpoint | undefined,
  instances: readonly Instance[],
): Instance | undefined {
  const found = instances.filter(({ container, port }) =>
    isSameEndpoint(container && endpointIn(container, port), endpoint),
  );
  return found.length === 1 ? found[0] : undefined;
}

/** A name that Compose could have given to a container, had its project been called so. */
export interface ComposedName {
  container: Container;
  project: string;
  /** The first versions of Compose joined the parts with `_`. */
  separator: string;
}

/** A project that does not state its name has that of its folder on the user's machine, or the one given with `-p`. */
export function composedName(name: string, { services }: Fleet): ComposedName | undefined {
  const [, start = '', separator = '', number = ''] = /^(.+)([-_])(\d+)$/.exec(name) ?? [];
  const [service] = services
    .filter(({ field, project }) => !field.has('container_name') && !project.model.has('name'))
    .filter((each) => start.endsWith(separator + each.name))
    .toSorted((a, b) => b.name.length - a.name.length);
  const container = service?.containers[Number(number) - 1];
  return container && { container, separator, project: start.slice(0, -service.name.length - 1) };
}
