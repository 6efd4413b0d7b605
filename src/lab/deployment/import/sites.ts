import { isIpAddress, isWildcard } from '../../../sim/addresses.ts';
import type { Instance } from './instance.ts';
import { isLoopbackName, Site } from './site.ts';

/** The particular addresses that its `bind` line names. */
export function boundHostsOf(instance: Instance): string[] {
  const bound = instance.last('bind')?.values ?? [];
  return bound.filter((host) => !isWildcard(host) && !isLoopbackName(host) && !/^-|:/.test(host));
}

/** Which nodes are on one machine: those of one Compose project, and those that have an address in common. */
export class Sites {
  constructor(private readonly instances: readonly Instance[]) {
    // The copies of a service are made from one instance.
    for (const instance of instances) instance.site = new Site();
    const firstOn = new Map<string, Instance>();
    for (const instance of instances) {
      const { container } = instance;
      if (!container || this.isPinnedApart(instance)) continue;
      instance.site.project = container.project;
      // Projects that share a bridge network share its machine too.
      for (const key of [container.project, ...container.networks.map(({ network }) => network)]) {
        const first = firstOn.get(key);
        if (first) this.join(instance, first.site);
        else firstOn.set(key, instance);
      }
    }
    for (const instance of instances.filter(({ isBridged }) => !isBridged)) {
      const reached = instance.reachedAt.map(({ host }) => host);
      const bound = instance.isRunning ? [] : boundHostsOf(instance).filter(isIpAddress);
      for (const host of [instance.address ?? [], reached, bound].flat()) this.claim(instance, host);
    }
  }

  at(host: string): Site | undefined {
    return this.instances.find(({ site }) => site.hosts.includes(host))?.site;
  }

  /** That address is one of the instance's machine. */
  claim(instance: Instance, host: string): void {
    const known = this.at(host);
    if (isLoopbackName(host)) instance.site.usesLoopback = true;
    else if (known) this.join(instance, known);
    else instance.site.hosts.push(host);
  }

  /** The instance's machine turns out to be that one. */
  join(instance: Instance, site: Site): void {
    const old = instance.site;
    if (old === site) return;
    site.hosts.push(...old.hosts);
    site.usesLoopback ||= old.usesLoopback;
    site.project ??= old.project;
    for (const each of [instance, ...this.instances]) if (each.site === old) each.site = site;
  }

  /** Where loopback is the only address in use, everything runs on one machine. */
  shareLoopback(nodes: readonly Instance[]): void {
    const onMachines = nodes.filter(({ isBridged }) => !isBridged);
    const first = onMachines.find(({ site }) => site.usesLoopback);
    if (!first || onMachines.some(({ site }) => site.hosts.length > 0)) return;
    for (const node of onMachines) this.join(node, first.site);
  }

  /** It uses its machine's ports, and the files put it on another machine than one that has the same port. */
  private isPinnedApart({ host, isBridged, port }: Instance): boolean {
    const clashes = (other: Instance): boolean =>
      !other.isBridged && other.port === port && other.host !== host;
    return host !== undefined && !isBridged && this.instances.some(clashes);
  }
}
