import { isIpAddress, LOOPBACK } from '../../../sim/addresses.ts';
import { HOST_GATEWAY } from '../../../sim/stacks.ts';
import { LIMITS } from '../../limits.ts';
import { ADDRESS_WHY } from './address-reasons.ts';
import type { Attachment } from './container.ts';
import { isForContainers, isGateway, mayBeGateway } from './docker-addresses.ts';
import { type Findings, Instance } from './instance.ts';
import { PastLimit } from './limits.ts';
import { type Place, onlyAddsTrouble, printable, type Reason, type Status } from './report.ts';
import { isLoopbackName, type Site } from './site.ts';
import { Sites } from './sites.ts';
import { UNKNOWN_VALUE } from './variables.ts';

/*
 * A line such as `replicaof master 6379` reaches the scenario as it is written. This file works out whom
 * it means, which decides the shard that its node is drawn in, and whether it leads there, for the report.
 *
 * It tries three things in turn. The address may be stated: a container's name, or an address in a `bind`
 * line. If not, it may be one that the files could not have stated, such as that of the Docker host, and
 * then a node is given it. Failing that, the line is a mistake, or it names a node that no file describes.
 */

/** A line that points at a node. */
export interface Reference {
  host: string;
  port: number;
  role: 'master' | 'replica' | 'sentinel' | 'node';
  place: Place;
  /** Whose line it is. */
  from?: Instance;
}

const DOCKER_HOST_NAME = /^(host|gateway)\.(docker|containers)\.internal$/;

/** Works out which node an address means. */
export class Addresses {
  readonly sites: Sites;
  /** Those that some line leads to. */
  private readonly reached = new Set<Instance>();
  /** Some container has been given an address that Docker might have given to another. */
  private hasGuessedContainer = false;

  constructor(private readonly findings: Findings) {
    this.sites = new Sites(findings.instances);
    for (const instance of findings.instances) if (instance.reachedAt.length > 0) this.reached.add(instance);
  }

  /** For one that is known by other means, such as its id. */
  assign(instance: Instance, { host }: Pick<Reference, 'host'>): void {
    this.reached.add(instance);
    if (!instance.isBridged && !UNKNOWN_VALUE.test(host)) this.sites.claim(instance, host.toLowerCase());
  }

  /** The node that the files put at that address. It guesses nothing. */
  statedAt(written: Reference): Instance | undefined {
    const reference = this.tidied(written);
    const { host, port, from } = reference;
    const site = host === HOST_GATEWAY ? from?.site : this.sites.at(host);
    const found = isLoopbackName(host)
      ? this.onLoopback(reference)
      : site
        ? this.onMachine(site, port, false)
        : this.containersAt(reference).find((each) => each.port === port && areNetworked(from, each));
    if (found && found !== from) this.reached.add(found);
    return found;
  }

  /** The node that the line means, whether or not it leads there. One that no file describes is made up. */
  resolve(written: Reference): Instance {
    const reference = this.tidied(written);
    const { host, port, role } = reference;
    const isReadable = !UNKNOWN_VALUE.test(host) && isAddress(host, port);
    const found = isReadable
      ? this.find(reference)
      : this.candidates(reference).find((each) => this.fits(each, reference));
    const instance = found ?? this.imply(reference);
    if (isReadable && role === 'node') instance.knownAs ??= `${printable(written.host) || LOOPBACK}:${port}`;
    if (!isReadable) this.reached.add(instance);
    if (isLoopbackName(host) && !instance.isBridged) instance.site.usesLoopback = true;
    return instance;
  }

  /** Whether a container's own line leads to it. If the files could not have stated that address, it is given it. */
  adopt(instance: Instance, reference: Reference): boolean {
    const tidied = this.tidied(reference);
    return this.statedAt(tidied) === instance || this.guessContainer([instance], tidied) !== undefined;
  }

  /** For a line that does not lead to the container as the addresses were guessed: other guesses might mend it. */
  mayLeadTo(instance: Instance, reference: Reference): boolean {
    const { host, port } = this.tidied(reference);
    if (!instance.container || !isIpAddress(host) || isLoopbackName(host)) return false;
    if (this.hasGuessedContainer && this.networks.some((each) => isForContainers(host, each))) return true;
    // A machine may have several addresses, and one Compose file may be run on several machines.
    return answersAt(instance, port, false) && !this.isAmongStated(host);
  }

  private get networks(): Attachment[] {
    return this.findings.instances.flatMap(({ container }) => container?.networks ?? []);
  }

  private find(reference: Reference): Instance | undefined {
    const stated = this.statedAt(reference);
    // A replica that names its own port on loopback means some other node, if there is one.
    const isOwnLoopback = stated === reference.from && isLoopbackName(reference.host);
    return (
      (isOwnLoopback ? undefined : stated) ?? this.guess(reference) ?? this.mistaken(reference) ?? stated
    );
  }

  /** With the names in a container's /etc/hosts looked up. */
  private tidied(reference: Reference): Reference {
    const host = printable(reference.host).toLowerCase() || LOOPBACK;
    const { from, place } = reference;
    const extra = from?.container?.extraHosts.find(({ name }) => name.toLowerCase() === host);
    if (extra) return { ...reference, host: extra.address };
    if (!from?.container || !DOCKER_HOST_NAME.test(host)) return { ...reference, host };
    this.findings.report.add('assumed', place, host, ADDRESS_WHY.dockerDesktop);
    for (const { container, site } of this.findings.instances)
      if (site === from.site) container?.extraHosts.push({ name: host, address: HOST_GATEWAY, place });
    return { ...reference, host: HOST_GATEWAY };
  }

  private onLoopback({ port, from }: Reference): Instance | undefined {
    const { instances } = this.findings;
    if (from?.isBridged) return instances.find((each) => each.port === port && each.sharesStackWith(from));
    if (from) return this.onMachine(from.site, port, true);
    // The line that creates a cluster is typed on the machine, or in the container that has all the nodes.
    const sites = [...new Set(instances.map(({ site }) => site))].filter(
      (site) => site.project ?? site.usesLoopback,
    );
    return (
      sites.map((site) => this.onMachine(site, port, true)).find(Boolean) ??
      instances.find((each) => each.isBridged && each.port === port)
    );
  }

  private onMachine(site: Site, port: number, isByLoopback: boolean): Instance | undefined {
    return this.findings.instances.find((each) => each.site === site && answersAt(each, port, isByLoopback));
  }

  /** Those that have this name or address on any network. */
  private containersAt({ host }: Reference): Instance[] {
    const isIt = ({ names, address }: Attachment): boolean => address === host || names.includes(host);
    return this.findings.instances.filter(({ container }) => container?.networks.some(isIt));
  }

  private candidates({ role, from }: Reference): Instance[] {
    return this.findings.instances.filter(
      (each) => each.isSentinel === (role === 'sentinel') && each !== from,
    );
  }

  /** Many lines may name one master, but each line of a list names another node. */
  private fits(instance: Instance, { role }: Reference): boolean {
    if (role === 'master') return !instance.replicaOf && instance.impliedRole !== 'replica';
    return !this.reached.has(instance) && (role !== 'replica' || instance.replicaOf !== undefined);
  }

  private guess(reference: Reference): Instance | undefined {
    const candidates = this.candidates(reference).toSorted(
      (a, b) => +this.fits(b, reference) - +this.fits(a, reference),
    );
    const containers = candidates.filter(
      (each) => each.container && (reference.role === 'master' || this.fits(each, reference)),
    );
    const instance =
      this.guessContainer(containers, reference) ??
      this.guessMachine(
        candidates.filter(({ container }) => !container),
        reference,
      );
    if (instance) this.reached.add(instance);
    return instance;
  }

  /** A Compose file states neither its machine's address, nor those that Docker will give its containers. */
  private guessContainer(containers: readonly Instance[], reference: Reference): Instance | undefined {
    const { host, port } = reference;
    if (isLoopbackName(host) || this.containersAt(reference).length > 0) return undefined;
    const isOfNetwork = ({ container }: Instance): boolean =>
      container?.networks.slice(0, 1).some((first) => isForContainers(host, first)) ?? false;
    const bridged = containers.filter(
      (each) => isOfNetwork(each) && each.port === port && this.fitsGuess(each, reference),
    );
    const [instance] = bridged;
    if (!instance?.container)
      return this.guessDockerHost(
        containers.filter((each) => !isOfNetwork(each)),
        reference,
      );
    instance.container.networks[0].names.unshift(host);
    this.hasGuessedContainer = true;
    // Of several that may be the master, the first need not be the best.
    const why = ADDRESS_WHY.ofContainer(instance.label);
    this.note(
      'unknown',
      reference,
      reference.role === 'master' && bridged.length > 1 ? why : onlyAddsTrouble(why),
    );
    return instance;
  }

  /** The container that has this port open on its machine, if the address may be that machine's. */
  private guessDockerHost(containers: readonly Instance[], reference: Reference): Instance | undefined {
    const { host, port, from } = reference;
    // A name without a dot would be a container's.
    if (!host.includes('.') || this.sites.at(host) || this.isAmongStated(host)) return undefined;
    const isOwnGateway = isGateway(host, this.networks);
    const instance = containers.find(
      (each) =>
        answersAt(each, port, false) && (isOwnGateway || mayBeGateway(host) || each.site.mayAlsoBe(host)),
    );
    if (!instance) return undefined;
    this.sites.claim(instance, host);
    const isStated =
      isOwnGateway ||
      (instance === from && isIpAddress(host)) ||
      instance.container?.ports.some(({ hostAddress }) => hostAddress === host) ||
      Object.values(this.findings.options.placement ?? {}).includes(host);
    if (isStated) this.note('assumed', reference, ADDRESS_WHY.ofMachine(instance.label));
    else this.note('unknown', reference, ADDRESS_WHY.perhapsMachine(instance.label, host));
    return instance;
  }

  /** It lies among the addresses that the files set aside for containers. */
  private isAmongStated(host: string): boolean {
    return this.networks.some((each) => (each.isStatic || each.subnet) && isForContainers(host, each));
  }

  /** It has no address yet that Docker was told to give it, or that was guessed for it. */
  private fitsGuess(instance: Instance, reference: Reference): boolean {
    const [first] = instance.container?.networks ?? [];
    const isFree = first !== undefined && !first.isStatic && !first.names.some(isIpAddress);
    return isFree && (reference.from === instance || this.fits(instance, reference));
  }

  /** A config file seldom states its own address, so it is matched by its port and role. */
  private guessMachine(configs: readonly Instance[], reference: Reference): Instance | undefined {
    const { host, port, from } = reference;
    const listening = configs.filter((each) => each.port === port);
    if (!isLoopbackName(host)) {
      const instance = listening.find(
        (each) =>
          each.site.mayAlsoBe(host) && !each.isRunning && this.fits(each, reference) && !each.impliedRole,
      );
      if (!instance) return undefined;
      this.sites.claim(instance, host);
      this.note('assumed', reference, ADDRESS_WHY.matched(instance.label));
      return instance;
    }
    // Two programs on one machine cannot have the same port.
    if (from?.container ?? from?.port === port) return undefined;
    const instance = listening.find(({ site }) => site.hosts.length === 0 || !from?.site.hosts.length);
    if (instance && from) this.sites.join(from, instance.site);
    return instance;
  }

  /** The node that a line must mean, though it does not lead there. */
  private mistaken(reference: Reference): Instance | undefined {
    const { host, role, from } = reference;
    const candidates = this.candidates(reference).filter(({ impliedRole }) => !impliedRole);
    const named = this.containersAt(reference).filter((each) => candidates.includes(each));
    const meant = named.find((each) => this.fits(each, reference)) ?? named.at(0);
    // Its port may be in the file that could not be read.
    if (meant?.isIncomplete && !meant.last('port')) meant.impliedPort ??= reference.port;
    if (meant && this.statedAt(reference) === meant) return meant;
    if (meant && this.mayLeadTo(meant, reference))
      this.note('unknown', reference, ADDRESS_WHY.mayLeadThere(meant.label));
    if (meant) {
      const why = areNetworked(from, meant)
        ? ADDRESS_WHY.wrongPort(meant.label, meant.port)
        : ADDRESS_WHY.otherNetwork(meant.label);
      this.note('warning', reference, why);
      return meant;
    }
    // One config may stand for many nodes, and what a sentinel has saved was true.
    const isComplete =
      from?.container ?? (candidates.length > (from?.isSentinel ? 1 : 0) && !from?.last('sentinel myid'));
    if (role !== 'master' || !isComplete || from?.isRunning) return undefined;
    const site = isLoopbackName(host) || host === HOST_GATEWAY ? from?.site : this.sites.at(host);
    const masters = candidates.filter((each) => this.fits(each, reference));
    const [master] = masters.toSorted(
      (a, b) =>
        +this.reached.has(b) - +this.reached.has(a) ||
        +answersAt(b, reference.port, true) - +answersAt(a, reference.port, true),
    );
    if (!master) return undefined;
    const isCertain =
      this.reached.has(master) || master.site === site || (from?.isBridged && !/[.:]/.test(host));
    if (isLoopbackName(host) && from?.isBridged) this.note('warning', reference, ADDRESS_WHY.ownLoopback);
    else if (this.mayLeadTo(master, reference))
      this.note('unknown', reference, ADDRESS_WHY.mayLeadThere(master.label));
    else if (isCertain) this.note('warning', reference, ADDRESS_WHY.nobodyThere(master.label));
    else this.note('unknown', reference, ADDRESS_WHY.perhapsElsewhere(master.label));
    return master;
  }

  private imply(reference: Reference): Instance {
    const { host, port, role, place, from } = reference;
    const instance = new Instance(`${host}:${port}`, place, role === 'sentinel');
    Object.assign(instance, { impliedPort: isAddress(LOOPBACK, port) ? port : undefined, impliedRole: role });
    if (this.findings.instances.push(instance) > LIMITS.nodes) throw new PastLimit('nodes', LIMITS.nodes);
    if (from && (isLoopbackName(host) || host === HOST_GATEWAY)) this.sites.join(instance, from.site);
    else if (isAddress(host, 1)) this.sites.claim(instance, host);
    this.reached.add(instance);
    return instance;
  }

  private note(status: Status, { place, host, port }: Reference, why: Reason): void {
    this.findings.report.add(status, place, `${host}:${port}`, why);
  }
}

/** Whether a scenario can hold it. */
export function isAddress(host: string, port: number): boolean {
  return /^[\w.:-]{1,253}$/.test(host) && Number.isInteger(port) && port > 0 && port < 65_536;
}

/** Whether that port of its machine leads to it. */
function answersAt(
  { container, isBridged, port: own }: Instance,
  port: number,
  isByLoopback: boolean,
): boolean {
  if (!container || !isBridged) return own === port;
  return container.ports.some(
    ({ published, target, hostAddress = '' }) =>
      published === port && target === own && (isByLoopback || !isLoopbackName(hostAddress)),
  );
}

/** Whether the first can find and reach the second by its name or address on a Docker network. */
function areNetworked(from: Instance | undefined, to: Instance): boolean {
  const own = from?.container?.networks.map(({ network }) => network);
  return !own || (to.container?.networks.some(({ network }) => own.includes(network)) ?? false);
}
