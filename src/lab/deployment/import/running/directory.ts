import { isLoopbackName } from '../site.ts';
import { type Endpoint, entriesOf, type Output, valueOf } from './outputs.ts';
import type { PastedNode } from './pasted-nodes.ts';

export function endpointOf(entry: Output): Endpoint {
  return { host: valueOf(entry, 'ip') ?? '', port: Number(valueOf(entry, 'port')) };
}

/** In `host:port`, where the host may be an IPv6 address. */
export function parsedEndpoint(address: string): Endpoint {
  const colon = address.lastIndexOf(':');
  return { host: address.slice(0, colon), port: Number(address.slice(colon + 1)) };
}

export function textOf({ host, port }: Endpoint): string {
  return `${host.toLowerCase()}:${port}`;
}

/** The replicas that a server's INFO lists. */
export function listedReplicasOf({ info }: PastedNode): (Endpoint & ReturnType<typeof entriesOf>[0])[] {
  return entriesOf(info, 'slave').map((entry) => ({
    ...entry,
    host: entry.parts.ip,
    port: Number(entry.parts.port),
  }));
}

/**
 * Which pasted node each address belongs to. A server does not know its own, so this goes by what the others
 * say of it, the surest evidence first.
 */
export class Directory {
  private readonly byAddress = new Map<string, [Endpoint, PastedNode]>();

  /** `entries` are those of the sentinels' lists. */
  constructor(
    private readonly nodes: readonly PastedNode[],
    entries: readonly Output[],
  ) {
    for (const entry of entries) {
      const id = valueOf(entry, 'runid');
      this.claim(
        endpointOf(entry),
        nodes.find((node) => id && node.said('run_id') === id),
      );
    }
    const mentioned = [
      ...entries.map(endpointOf),
      ...nodes.flatMap((node) => [...(node.master ? [node.master] : []), ...listedReplicasOf(node)]),
    ];
    for (const node of nodes)
      for (const address of ownAddressesOf(node, mentioned)) this.claim(address, node);
    for (const node of nodes) this.findMasterOf(node);
    for (const node of nodes) this.findReplicasOf(node);
    for (const node of nodes.filter(({ isSentinel }) => isSentinel)) this.findSentinel(node);
    for (const node of nodes) this.fallBackOnPrompt(node);
  }

  nodeAt(address: Endpoint | undefined): PastedNode | undefined {
    return address && this.byAddress.get(textOf(address))?.[1];
  }

  addressesOf(node: PastedNode): Endpoint[] {
    return [...this.byAddress.values()].flatMap(([address, owner]) => (owner === node ? [address] : []));
  }

  private claim({ host, port }: Endpoint, node: PastedNode | undefined): void {
    const address = { host: host.toLowerCase(), port };
    if (node && host && !this.nodeAt(address)) this.byAddress.set(textOf(address), [address, node]);
  }

  /** A replica that is in step has the replication id of its master. */
  private findMasterOf(replica: PastedNode): void {
    const address = replica.master;
    if (!address) return;
    const masters = this.nodes.filter((node) => !node.isSentinel && !node.master);
    const id = replica.said('master_replid');
    const isOnlyOne = masters.length === 1 && this.addressesOf(masters[0]).length === 0;
    const isLinked = replica.said('master_link_status') === 'up';
    this.claim(
      address,
      masters.find((master) => id && master.said('master_replid') === id) ??
        (isOnlyOne &&
        (masters[0].port ?? address.port) === address.port &&
        !(isLinked && masters[0].said('master_replid'))
          ? masters[0]
          : undefined),
    );
  }

  /** Replicas on one port cannot be told apart, so they take their master's lines in turn. */
  private findReplicasOf(master: PastedNode): void {
    const listed = listedReplicasOf(master);
    const unlisted = this.nodes.filter(
      (node) =>
        this.nodeAt(node.master) === master && !listed.some((address) => this.nodeAt(address) === node),
    );
    const isLinked = (node: PastedNode): boolean => node.said('master_link_status') !== 'down';
    for (const address of listed.filter((each) => !this.nodeAt(each))) {
      const index = unlisted.findIndex(
        (node) => isLinked(node) && (node.port ?? address.port) === address.port,
      );
      if (index >= 0) this.claim(address, unlisted.splice(index, 1)[0]);
    }
  }

  /** Sentinels list each other by ids that INFO does not show. Each is one that its own list lacks. */
  private findSentinel(sentinel: PastedNode): void {
    const listed = this.nodes.flatMap(({ peers }) => peers.map(endpointOf));
    if (listed.some((address) => this.nodeAt(address) === sentinel)) return;
    const others = sentinel.peers.map((peer) => textOf(endpointOf(peer)));
    const own = listed.find(
      (address) =>
        !this.nodeAt(address) &&
        !others.includes(textOf(address)) &&
        (sentinel.port ?? address.port) === address.port,
    );
    if (own) this.claim(own, sentinel);
  }

  /** For a node that nobody mentions. People often log in to each machine in turn, so loopback says nothing. */
  private fallBackOnPrompt(node: PastedNode): void {
    const { askedAt } = node.first;
    if (!askedAt || isLoopbackName(askedAt.host) || this.addressesOf(node).length > 0) return;
    const neighbour = this.nodes.find(
      (other) => other.first.askedAt?.host === askedAt.host && this.addressesOf(other).length > 0,
    );
    const { host } = neighbour ? this.addressesOf(neighbour)[0] : askedAt;
    this.claim({ host, port: node.port ?? askedAt.port }, node);
  }
}

/** From its own row of CLUSTER NODES, what it announces, its pod, and where it was asked if others use that address too. */
function ownAddressesOf(node: PastedNode, mentioned: readonly Endpoint[]): Endpoint[] {
  const { askedAt, pod } = node.first;
  const port = node.port ?? askedAt?.port ?? 0;
  const row = node.table?.lines.find(({ text }) => text.includes('myself'))?.text;
  const setting = (name: string): string | undefined =>
    valueOf(node.config, `${node.isClustered ? 'cluster' : 'slave'}-announce-${name}`);
  const announced = setting('ip') ?? '';
  const ofPod = pod && mentioned.filter((each) => each.port === port && each.host.split('.')[0] === pod.name);
  return [
    ...(row ? [parsedEndpoint(row.trim().split(/[\s@,]+/)[1])] : []),
    ...(isLoopbackName(announced) ? [] : [{ host: announced, port: Number(setting('port')) || port }]),
    ...(ofPod ? [{ host: pod.ip, port }, ...ofPod] : []),
    ...mentioned.filter((each) => askedAt && !isLoopbackName(each.host) && textOf(each) === textOf(askedAt)),
  ];
}
