import { isIpAddress } from '../../../../sim/addresses.ts';
import { majorityOf } from '../../../../shared/majority.ts';
import { LIMITS } from '../../../limits.ts';
import { Instance } from '../instance.ts';
import { PastLimit } from '../limits.ts';
import type { Place, Report } from '../report.ts';
import { isLoopbackName } from '../site.ts';
import { Directory, endpointOf, listedReplicasOf, textOf } from './directory.ts';
import { engineOf, liveSetting, serverSettingsOf, versionOf } from './live-settings.ts';
import { type Endpoint, type Output, valueOf } from './outputs.ts';
import type { PastedNode } from './pasted-nodes.ts';
import { RUNNING } from './reasons.ts';
import { type LiveWatch, liveWatchesOf } from './watches.ts';

const WATCH_SETTINGS = ['down-after-milliseconds', 'failover-timeout', 'parallel-syncs'];

/** The processes of a running deployment: those that were pasted, and those that these mention. */
export class Members {
  readonly all: Instance[] = [];
  readonly pasted = new Map<PastedNode, Instance>();

  constructor(
    nodes: readonly PastedNode[],
    outputs: readonly Output[],
    private readonly report: Report,
  ) {
    const entries = outputs.filter(({ fields }) => fields.has('flags'));
    const directory = new Directory(nodes, entries);
    for (const node of nodes) this.pasted.set(node, this.addPasted(node, directory.addressesOf(node)));
    // CLUSTER NODES lists a cluster's members in full.
    if (nodes.some(({ isClustered }) => isClustered)) return;
    for (const [node, instance] of this.pasted) {
      if (node.master) this.follow(instance, node.master, node.info?.fields.get('master_host') ?? node.place);
      for (const watch of liveWatchesOf(node)) this.watch(instance, watch);
    }
    for (const [node, master] of this.pasted)
      for (const replica of listedReplicasOf(node))
        if (!this.at(replica))
          this.follow(
            this.imply(replica, 'replica', replica.place),
            this.addressOf(master, replica),
            replica.place,
          );
    for (const entry of entries) this.addListed(entry);
    for (const watch of nodes.flatMap(liveWatchesOf)) this.addCounted(watch);
    this.assignPorts();
  }

  get servers(): Instance[] {
    return this.all.filter(({ isSentinel }) => !isSentinel);
  }

  get sentinels(): Instance[] {
    return this.all.filter(({ isSentinel }) => isSentinel);
  }

  at(address: Endpoint): Instance | undefined {
    return this.all.find(({ reachedAt }) => reachedAt.some((each) => textOf(each) === textOf(address)));
  }

  masterOf({ replicaOf }: Instance): Instance | undefined {
    return replicaOf && this.at({ host: replicaOf.values[0], port: Number(replicaOf.values[1]) });
  }

  private add(label: string, place: Place, isSentinel: boolean, reachedAt: Endpoint[]): Instance {
    const hosts = reachedAt.map(({ host }) => host);
    const address = hosts.find((host) => isIpAddress(host) && !isLoopbackName(host)) ?? hosts.at(0);
    const instance = Object.assign(new Instance(label, place, isSentinel), {
      isRunning: true,
      reachedAt,
      address,
    });
    if (this.all.push(instance) > LIMITS.nodes) throw new PastLimit('nodes', LIMITS.nodes);
    return instance;
  }

  private addPasted(node: PastedNode, addresses: Endpoint[]): Instance {
    const { isSentinel, place, first } = node;
    const asked = first.askedAt && (first.pod || addresses.length === 0) ? first.askedAt : addresses.at(0);
    const label = asked ? textOf(asked) : `${place.file.split('/').at(-1)}:${place.line}`;
    const instance = this.add(label, place, isSentinel, addresses);
    // Behind NAT, the port that its peers use stands in for the one that it listens on.
    const port = addresses.at(0)?.port ?? node.port;
    const own = isSentinel
      ? [liveSetting(place, 'protected-mode', 'no')]
      : serverSettingsOf(node, this.report);
    return Object.assign(instance, {
      settings: [...(port ? [liveSetting(place, 'port', port)] : []), ...own],
      engine: engineOf(node),
      version: versionOf(node)?.version,
      host: first.pod?.node || undefined,
    });
  }

  private imply(address: Endpoint, role: string, place: Place): Instance {
    const instance = this.add(textOf(address), place, role === 'sentinel', [address]);
    return Object.assign(instance, { impliedRole: role, impliedPort: address.port });
  }

  /** A master that nobody has named is given an address, so that the replicas that it lists can follow it. */
  private addressOf(master: Instance, replica: Endpoint): Endpoint {
    if (master.reachedAt.length === 0) {
      master.address = isLoopbackName(replica.host) ? replica.host : `master-${this.all.indexOf(master) + 1}`;
      master.reachedAt.push({ host: master.address, port: master.port });
    }
    return master.reachedAt[0];
  }

  private follow(replica: Instance, master: Endpoint, place: Place): void {
    replica.settings.push(liveSetting(place, 'replicaof', master.host, master.port));
    if (!this.at(master)) this.imply(master, 'master', place);
  }

  private watch(sentinel: Instance, { name, address, place, sentinelCount, entry }: LiveWatch): void {
    const quorum = valueOf(entry, 'quorum') ?? majorityOf(sentinelCount);
    const earlier = this.sentinels
      .flatMap((each) => each.all('sentinel monitor'))
      .find(({ values }) => values[0] === name);
    if (!entry) this.report.add('unknown', place, name, RUNNING.noMasters);
    if (earlier && this.at(address) !== this.at({ host: earlier.values[1], port: Number(earlier.values[2]) }))
      this.report.add('unknown', place, `${name} ${textOf(address)}`, RUNNING.disputed);
    if (!this.at(address) && !this.nameLoneMaster(address)) this.imply(address, 'master', place);
    sentinel.settings.push(
      ...(sentinel.last('sentinel resolve-hostnames')
        ? []
        : [liveSetting(place, 'sentinel resolve-hostnames', 'yes')]),
      liveSetting(
        entry?.fields.get('quorum') ?? place,
        'sentinel monitor',
        name,
        address.host,
        address.port,
        quorum,
      ),
      ...WATCH_SETTINGS.flatMap((each) => {
        const field = entry?.fields.get(each);
        return field ? [liveSetting(field, `sentinel ${each}`, name, field.value)] : [];
      }),
    );
  }

  /** For the only master that was pasted, when no run id ties it to an address. */
  private nameLoneMaster(address: Endpoint): Instance | undefined {
    const [master, other] = this.servers.filter(({ replicaOf }) => !replicaOf);
    if (!master || other || master.reachedAt.length > 0 || master.port !== address.port) return undefined;
    return Object.assign(master, { reachedAt: [address], address: address.host });
  }

  private addListed(entry: Output): void {
    const { kind, place, fields } = entry;
    const address = endpointOf(entry);
    if (this.at(address)) return;
    if (kind === 'sentinel') this.imply(address, kind, place);
    const master = {
      host: valueOf(entry, 'master-host') ?? '?',
      port: Number(valueOf(entry, 'master-port')),
    };
    // A sentinel that has never reached a replica does not know whom it follows.
    if (kind !== 'replica' || master.host === '?') return;
    this.follow(this.imply(address, kind, place), master, place);
    const priority = fields.get('slave-priority');
    if (priority) this.at(address)?.settings.push(liveSetting(priority, 'replica-priority', priority.value));
  }

  /**
   * A sentinel counts the nodes that it knows. Where its lists were not pasted, the others are made up. Where it
   * knows too few, or replicas that the master does not list, the lab would start healthier than the deployment is.
   */
  private addCounted({ name, address, place, replicaCount, sentinelCount }: LiveWatch): void {
    const master = this.at(address);
    const replicas = this.servers.filter((server) => this.masterOf(server) === master);
    const isListed = [...this.pasted].some(([node, instance]) => instance === master && node.said('role'));
    if (replicas.length > replicaCount || (isListed && replicas.length < replicaCount))
      this.report.add('unknown', place, name, RUNNING.replicasMiscounted(replicaCount, replicas.length));
    else
      for (let count = replicas.length; count < replicaCount; count++)
        this.follow(this.makeUp('replica', `${name} replica ${count + 1}`, place), address, place);
    if (this.sentinels.length > sentinelCount)
      this.report.add(
        'unknown',
        place,
        name,
        RUNNING.sentinelsMiscounted(sentinelCount, this.sentinels.length),
      );
    while (this.sentinels.length < sentinelCount)
      this.makeUp('sentinel', `sentinel ${this.sentinels.length + 1}`, place);
  }

  /** Nodes whose ports are not known may turn out to share a machine, where they must not clash. */
  private assignPorts(): void {
    const isKnown = (node: Instance): boolean =>
      node.impliedPort !== undefined || node.last('port') !== undefined;
    const taken = new Set(this.all.filter(isKnown).map(({ port }) => port));
    for (const node of this.all.filter((each) => !isKnown(each) && each.reachedAt.length === 0)) {
      let { port } = node;
      while (taken.has(port)) port++;
      taken.add((node.impliedPort = port));
    }
  }

  private makeUp(impliedRole: string, label: string, place: Place): Instance {
    return Object.assign(this.add(label, place, impliedRole === 'sentinel', []), { impliedRole });
  }
}
