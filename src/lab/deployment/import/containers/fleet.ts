import { LOOPBACK } from '../../../../sim/addresses.ts';
import { LIMITS } from '../../../limits.ts';
import { COMPOSE_WHY } from '../compose-reasons.ts';
import type { Field } from '../compose/field.ts';
import type { Project } from '../compose/projects.ts';
import { scaleOf } from '../compose/scaled-by-hand.ts';
import type { Attachment, Container, Placed, PublishedPort } from '../container.ts';
import { isGateway, isInSubnet } from '../docker-addresses.ts';
import { PastLimit } from '../limits.ts';
import type { Report } from '../report.ts';
import { isKnown, spelledOut } from '../variables.ts';
import { dockerName } from './mounts.ts';

/** One service, with the containers that Compose makes of it. */
export interface Service {
  name: string;
  field: Field;
  project: Project;
  containers: Container[];
}

const DEFAULT_BRIDGE = 'bridge';
const ADDRESSES_IN_BLOCK = 250;

/** Every container of every project, Redis or not, and how they find each other. */
export class Fleet {
  /** Each comes after those that it depends on. */
  readonly services: Service[] = [];
  private addressCount = 0;
  private containerCount = 0;

  constructor(
    private readonly projects: readonly Project[],
    private readonly report: Report,
  ) {
    for (const project of projects) {
      const [fields, seen] = [new Map(project.services), new Set<string>()];
      const add = (name: string): void => {
        const field = fields.get(name);
        if (!field || seen.has(name)) return;
        if (seen.add(name).size > LIMITS.nodes) throw new PastLimit('services', LIMITS.nodes);
        for (const [needed, { place }] of needsOf(field)) {
          if (!fields.has(needed) && project.model.get('services').has(needed))
            report.add('refused', place, needed, COMPOSE_WHY.needsProfile);
          else if (!fields.has(needed)) report.add('missing', place, needed, COMPOSE_WHY.noSuch('service'));
          add(needed);
        }
        this.services.push({ name, field, project, containers: this.containersOf(name, field, project) });
      };
      for (const name of fields.keys()) add(name);
    }
    this.joinProjects();
    this.reportAddressClashes();
  }

  /** The services whose profiles are not chosen. No other container can find them. */
  switchedOff(): Service[] {
    return this.projects.flatMap((project) =>
      project.model
        .get('services')
        .entries.filter(([name]) => !name.startsWith('x-') && !project.services.some(([on]) => on === name))
        .map(([name, field]) => ({
          name,
          field,
          project,
          containers: this.containersOf(name, field, project),
        })),
    );
  }

  /** Empty for a name that nothing has, and undefined for one that may be outside these files. */
  resolve(name: string, asker: Container): string[] | undefined {
    const wanted = name.toLowerCase();
    if (wanted === 'localhost') return [LOOPBACK];
    const listed = asker.extraHosts.find((each) => each.name === wanted)?.address;
    if (listed) return listed === 'host-gateway' ? undefined : [listed];
    const found = this.services
      .flatMap(({ containers }) => containers.flatMap(({ networks }) => networks))
      .filter(
        ({ network, names }) =>
          names.includes(wanted) && asker.networks.some((own) => own.network === network),
      );
    const [first] = found;
    if (first)
      return [
        ...new Set(found.filter(({ network }) => network === first.network).map(({ address }) => address)),
      ];
    return wanted.includes('.') || !asker.isBridged ? undefined : [];
  }

  /** What a host name in a service's own files stands for, once its `links` are followed. */
  linked(host: string, { field, project }: Service): string {
    const [target] =
      field
        .get('links')
        .texts.map((link) => link.split(':'))
        .find(([name, alias = name]) => alias === host) ?? [];
    const service = this.services.find((each) => each.project === project && each.name === target);
    const [attachment] = service?.containers[0]?.networks ?? [];
    return attachment ? (attachment.names[0] ?? attachment.address) : host;
  }

  private containersOf(name: string, field: Field, project: Project): Container[] {
    const { text = '1' } = scaleOf(field);
    const count = /^\d+$/.test(text) ? Number(text) : 1;
    if ((this.containerCount += count) > LIMITS.nodes) throw new PastLimit('nodes', LIMITS.nodes);
    const mode = field.get('network_mode');
    const [, kind, other] = /^(service|container):(.*)/.exec(mode.text ?? '') ?? [];
    const lender = this.services.find((each) =>
      kind === 'service'
        ? each.project === project && each.name === other
        : other && each.field.get('container_name').text === other,
    )?.containers[0];
    return Array.from({ length: count }, (_, index): Container => {
      const ownName = field.get('container_name').text ?? `${project.name}-${name}-${index + 1}`;
      const hostname = field.get('hostname').text;
      const names = [name, ownName, hostname ?? []].flat();
      const networks = lender?.networks ?? this.attachmentsOf(field, project, names);
      const addresses = networks.flatMap(({ address, isStatic }) => (isStatic ? address : []));
      const policy = field.get('deploy', 'restart_policy');
      return {
        service: name,
        project: project.file.name,
        names: [...new Set([name.toLowerCase(), ...networks.flatMap((each) => each.names), ...addresses])],
        hostname,
        networks,
        networkMode: mode.text ? { value: mode.text, place: mode.place } : undefined,
        isBridged: lender?.isBridged ?? mode.text !== 'host',
        ports: lender?.ports ?? field.get('ports').items.flatMap((port) => portOf(port, index)),
        extraHosts: [
          ...field.get('extra_hosts').items.map(({ text = '', place }) => {
            const [host, address = ''] = spelledOut(text).split('=');
            return { name: host.toLowerCase(), address, place };
          }),
          ...(mode.text === DEFAULT_BRIDGE ? this.linkedHostsOf(field, project) : []),
        ],
        dependsOn: needsOf(field).map(([needed]) => needed),
        memoryLimitBytes:
          bytesOf(field.get('deploy', 'resources', 'limits', 'memory')) ?? bytesOf(field.get('mem_limit')),
        restartPlace: (policy.exists ? policy : field.get('restart')).place,
      };
    });
  }

  /** On the default bridge, a link is a line of the container's /etc/hosts. */
  private linkedHostsOf(service: Field, project: Project): Container['extraHosts'] {
    return service.get('links').items.flatMap(({ text = '', place }) => {
      const [target, ...aliases] = text.split(':');
      const linked = this.services.find((each) => each.project === project && each.name === target);
      const address = linked?.containers[0]?.networks[0]?.address;
      const names = [target, ...aliases, ...(linked?.field.get('container_name').texts ?? [])];
      return address ? names.map((name) => ({ name: name.toLowerCase(), address, place })) : [];
    });
  }

  private attachmentsOf(service: Field, project: Project, names: string[]): Attachment[] {
    const mode = service.get('network_mode');
    // Docker's default bridge has no names on it.
    if (mode.text === DEFAULT_BRIDGE) return [this.attachment(DEFAULT_BRIDGE, [], mode)];
    if (mode.exists) return [];
    const listed = service.get('networks').entries;
    return (listed.length > 0 ? listed : [['default', service.get('networks')] as const]).map(
      ([key, field]) => {
        const defined = project.model.get('networks');
        if (
          key !== 'default' &&
          isKnown(key) &&
          defined.exists &&
          !defined.has(key) &&
          !this.report.lacksFiles
        )
          this.report.add('refused', field.place, key, COMPOSE_WHY.noSuch('network'));
        return this.attachment(
          dockerName(project, 'networks', key),
          [...names, ...field.get('aliases').texts],
          field,
          subnetOf(project.model.get('networks', key)),
        );
      },
    );
  }

  private attachment(network: string, names: string[], field: Field, subnet?: string): Attachment {
    const stated = field.get('ipv4_address').text;
    const isStatic = stated !== undefined && isKnown(stated);
    const number = this.addressCount++;
    const madeUp = `198.18.${Math.floor(number / ADDRESSES_IN_BLOCK)}.${(number % ADDRESSES_IN_BLOCK) + 2}`;
    return {
      network: spelledOut(network),
      names: [...new Set(names.filter((name) => isKnown(name)).map((name) => name.toLowerCase()))],
      address: isStatic ? stated : madeUp,
      isStatic,
      subnet,
      place: field.place,
    };
  }

  private reportAddressClashes(): void {
    const attachments = new Set(
      this.services.flatMap(({ containers }) => containers.flatMap(({ networks }) => networks)),
    );
    const taken = new Set<string>();
    for (const attachment of [...attachments].filter(({ isStatic }) => isStatic)) {
      const { network, address, subnet, place } = attachment;
      const isTaken = taken.has(`${network} ${address}`) || (subnet && isGateway(address, [attachment]));
      if (isTaken || (subnet && !isInSubnet(address, subnet)))
        this.report.add('unknown', place, address, COMPOSE_WHY.addressClash);
      taken.add(`${network} ${address}`);
    }
  }

  /** Projects that share a network are on one machine. */
  private joinProjects(): void {
    const owners = new Map<string, string>();
    for (const { project, containers } of this.services) {
      const networks = containers.flatMap((each) => each.networks.map(({ network }) => network));
      const owner =
        [project.file.name, ...networks].map((key) => owners.get(key)).find(Boolean) ?? project.file.name;
      for (const key of [project.file.name, ...networks]) owners.set(key, owner);
    }
    for (const { project, containers } of this.services)
      for (const container of containers) container.project = owners.get(project.file.name) as string;
  }
}

function subnetOf(network: Field): string | undefined {
  return network
    .get('ipam', 'config')
    .items.map((range) => range.get('subnet').text ?? '')
    .find((subnet) => /^[\d.]+\/\d+$/.test(subnet));
}

/** The services that Compose starts first, each with the line that says so. */
function needsOf(service: Field): [string, Field][] {
  const mode = service.get('network_mode');
  const lender = /^service:(.*)/.exec(mode.text ?? '')?.[1];
  return [
    ...service.get('depends_on').entries.filter(([, need]) => need.get('required').text !== 'false'),
    ...service.get('links').items.map((link): [string, Field] => [link.text?.split(':')[0] ?? '', link]),
    ...(lender ? [[lender, mode] as [string, Field]] : []),
  ];
}

/** Each copy of a service takes the next port of a published range. */
function portOf(port: Field, copy: number): PublishedPort[] {
  const [published = '', target, address] = ['published', 'target', 'host_ip'].map(
    (key) => port.get(key).text,
  );
  if (port.get('protocol').text === 'udp' || !Number(target)) return [];
  return [
    {
      hostAddress: address === '0.0.0.0' ? undefined : address || undefined,
      published: parseInt(published) + (published.includes('-') ? copy : 0) || undefined,
      target: Number(target),
      place: port.place,
    },
  ];
}

function bytesOf({ text = '', place }: Field): Placed<number> | undefined {
  const [, number, unit = ''] = /^([\d.]+) ?([kmgt])?i?b?$/.exec(text.toLowerCase()) ?? [];
  const value = Math.floor(Number(number) * 1024 ** (unit ? 'kmgt'.indexOf(unit) + 1 : 0));
  return value > 0 ? { value, place } : undefined;
}
