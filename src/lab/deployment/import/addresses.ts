import { isIpAddress, LOOPBACK } from '../../../sim/addresses.ts';
import { LIMITS } from '../../limits.ts';
import { joined } from '../words.ts';
import { isLoopbackName } from './directives.ts';
import { type Findings, Instance } from './instance.ts';
import { PastLimit } from './limits.ts';
import { WHY } from './reasons.ts';
import { type Place, printable } from './report.ts';
import { UNKNOWN_VALUE } from './variables.ts';

/** A line that points at a node. */
export interface Reference {
  host: string;
  port: number;
  role: 'master' | 'replica' | 'sentinel' | 'node';
  place: Place;
  /** Whose line it is. */
  from?: Instance;
}

const ANNOUNCED_HOST = ['replica-announce-ip', 'cluster-announce-ip', 'sentinel announce-ip'];
const ANNOUNCED_PORT = ['replica-announce-port', 'cluster-announce-port', 'sentinel announce-port'];

function announced(instance: Instance, names: readonly string[]): string | undefined {
  return names.map((name) => instance.value(name)?.toLowerCase()).find(Boolean);
}

/** Works out which node an address means. Files seldom state their own, so some are matched by port and role. */
export class Addresses {
  private readonly known = new Map<string, Instance>();
  private readonly matched = new Set<Instance>();

  constructor(private readonly findings: Findings) {
    for (const instance of findings.instances) {
      for (const address of instance.reachedAt) this.assign(instance, address);
      const bound = instance.isBridged ? [] : (instance.last('bind')?.values ?? []);
      const stated = announced(instance, ANNOUNCED_HOST);
      const address =
        stated ??
        bound.find((ip) => isIpAddress(ip) && !isLoopbackName(ip) && !/^(0\.0\.0\.0|::\*?)$/.test(ip));
      if (
        address &&
        !instance.container?.names.includes(address) &&
        !(instance.isBridged && !isIpAddress(address))
      )
        instance.address = address;
      for (const name of instance.container?.names ?? []) this.learn(name, instance.port, instance);
      if (address)
        this.learn(
          address,
          stated ? Number(announced(instance, ANNOUNCED_PORT)) || instance.port : instance.port,
          instance,
        );
    }
  }

  /** For one that is known by other means, such as its id. */
  assign(instance: Instance, { host, port }: Pick<Reference, 'host' | 'port'>): void {
    this.learn(host, port, instance);
    this.matched.add(instance);
    if (!instance.isBridged && !UNKNOWN_VALUE.test(host)) instance.address ??= host;
  }

  /** A node that no file describes is made up. */
  resolve(reference: Reference): Instance {
    const { from, place, port } = reference;
    const written = printable(reference.host).toLowerCase();
    const isLoopback = written === '' || isLoopbackName(written);
    const host = isLoopback ? ((from?.isBridged ? undefined : from?.address) ?? LOOPBACK) : written;
    const subject = `${written}:${port}`;
    if (isLoopback && from?.isBridged) this.findings.report.add('warning', place, subject, WHY.ownLoopback);
    else if (isLoopback && from) from.address = host;
    const found =
      this.known.get(`${host}:${port}`) ?? this.byName(host, reference) ?? this.byPort(host, reference);
    const instance = found ?? this.imply(host, reference);
    this.assign(instance, { host, port });
    return instance;
  }

  private learn(host: string, port: number, instance: Instance): void {
    if (!this.known.has(`${host}:${port}`)) this.known.set(`${host}:${port}`, instance);
  }

  private candidates({ role, from }: Reference): Instance[] {
    return this.findings.instances.filter(
      (each) => each.isSentinel === (role === 'sentinel') && each !== from,
    );
  }

  /** Also takes a name with Compose's project before it, or its number after it. */
  private byName(host: string, reference: Reference): Instance | undefined {
    const short = host.replace(/[-_]\d+$/, '');
    const named = (isName: (name: string) => boolean): Instance | undefined =>
      this.candidates(reference).find(({ container }) => container?.names.some(isName));
    const instance =
      named((name) => name === host) ??
      named((name) => short !== host && [`_${name}`, `-${name}`].some((end) => short.endsWith(end)));
    if (instance && instance.port !== reference.port && !instance.isIncomplete)
      this.findings.report.add(
        'warning',
        reference.place,
        `${host}:${reference.port}`,
        WHY.wrongPort(instance.label, instance.port),
      );
    return instance;
  }

  private byPort(host: string, reference: Reference): Instance | undefined {
    const { role, port, place } = reference;
    const hasRole = (each: Instance): boolean =>
      role === 'master'
        ? !each.replicaOf && each.impliedRole !== 'replica'
        : role !== 'replica' || each.replicaOf !== undefined;
    // A container may go by several addresses, but a machine's config belongs to one.
    const isFree = (each: Instance): boolean =>
      each.isBridged
        ? role === 'master' || !this.matched.has(each)
        : (each.address ?? host) === host && !this.matched.has(each);
    const free = this.candidates(reference).filter(isFree);
    const hasStaticAddress = ({ container }: Instance): boolean =>
      container?.names.some(isIpAddress) ?? false;
    const listening = free.filter(
      (each) => each.port === port && (host === LOOPBACK || !hasStaticAddress(each)),
    );
    const instance =
      free.find(
        (each) =>
          each.container?.ports.some(({ published }) => published === port) &&
          (hasRole(each) || listening.length === 0),
      ) ??
      listening.find(hasRole) ??
      (host === LOOPBACK ? listening[0] : UNKNOWN_VALUE.test(host) ? free.find(hasRole) : undefined);
    if (instance && host !== LOOPBACK)
      this.findings.report.add('assumed', place, `${host}:${port}`, WHY.matched(instance.label));
    return instance;
  }

  private imply(host: string, { port, role, place }: Reference): Instance {
    const instance = new Instance(`${host}:${port}`, place, role === 'sentinel');
    Object.assign(instance, { impliedPort: port, impliedRole: role });
    if (this.findings.instances.push(instance) > LIMITS.nodes) throw new PastLimit('nodes', LIMITS.nodes);
    return instance;
  }
}

/** Where loopback is the only address in use, everything runs on one machine. */
export function shareLoopback(nodes: readonly Instance[]): void {
  const onMachines = nodes.filter(({ isBridged }) => !isBridged);
  const addresses = onMachines.flatMap(({ address }) => address ?? []);
  if (addresses.length > 0 && addresses.every(isLoopbackName))
    for (const node of onMachines) node.address ??= LOOPBACK;
}

/** Nodes that no file describes are taken to be set up like one that is. */
export function lendSettings(nodes: readonly Instance[], { instances, report }: Findings): void {
  const described = instances.filter(({ impliedRole }) => impliedRole === undefined);
  for (const node of nodes.filter(({ impliedRole }) => impliedRole !== undefined)) {
    const alike = described.filter(({ isSentinel }) => isSentinel === node.isSentinel);
    const model = alike.find(({ upstream }) => !upstream === !node.upstream) ?? alike[0];
    const { bind: _, ...config } = model?.config ?? {};
    node.config = { ...config, ...node.config };
    node.model = model;
    node.engine = (model ?? described.at(0))?.engine;
    report.add(
      'assumed',
      node.place,
      node.label,
      model ? joined(WHY.implied, WHY.copied(model.label)) : WHY.implied,
    );
  }
}
