import { isLoopback } from '../../sim/addresses.ts';
import type { Bytes } from '../../sim/bytes.ts';
import type { Header } from './bus/header.ts';
import type { BusSocket } from './bus/messages.ts';
import type { Cluster } from './cluster.ts';
import { GOSSIPED_FLAGS, NO_FAILOVER, NO_IP } from './nodes/flags.ts';
import type { Peer } from './nodes/peer.ts';
import {
  type Address,
  addressOf,
  BUS_PORT_OFFSET,
  clientAddressOf,
  type Extras,
  hasSamePorts,
  NO_ADDRESS,
  type NodeRecord,
} from './nodes/record.ts';
import { Time } from './nodes/table.ts';

const ANNOUNCED = [
  'port',
  'cluster-announce-port',
  'cluster-announce-tls-port',
  'cluster-announce-bus-port',
  'cluster-announce-hostname',
  'cluster-announce-human-nodename',
  'cluster-replica-no-failover',
] as const;

/** Where a message's sender can be reached. */
export function addressOfSender({ sender, announcedIp }: Header, socket: BusSocket): Address {
  return { ...addressOf(sender), ip: announcedIp || socket.remoteIp };
}

/** Where nodes are and what they are called. A node is its id: all of this may change. */
export class Addresses {
  /** Other engines ignore what a node announces beyond its names. */
  knowsExtras = false;

  constructor(private readonly cluster: Cluster) {}

  get listeningPort(): number {
    const { settings } = this.cluster;
    return settings['cluster-port'] || settings.port + BUS_PORT_OFFSET;
  }

  /** Keeps its own row in step with the announce settings. */
  followSettings(): void {
    const { cluster } = this;
    const { config } = cluster.server;
    for (const name of ANNOUNCED) config.onChange(name, () => this.describeMyself());
    this.describeMyself();
    config.watch('cluster-announce-ip', (ip) => {
      if (ip !== cluster.announcedIp) cluster.myself.edit({ ip });
      cluster.announcedIp = ip;
    });
  }

  /** A node learns its own IP from the connections that others make to it. */
  learnOwnIp(socket: BusSocket): void {
    const { cluster } = this;
    const ip = isLoopback(socket.remoteIp) ? socket.remoteIp : cluster.host.ipTowards(socket.remoteIp);
    if (cluster.announcedIp !== '' || ip === cluster.myself.record.ip) return;
    cluster.myself.edit({ ip });
    cluster.server.log(`IP address for this node updated to ${ip}`);
    cluster.saveSoon();
  }

  noteAddress(peer: Peer, header: Header, socket: BusSocket): void {
    const { cluster } = this;
    const ip = header.announcedIp || socket.remoteIp;
    if (ip === peer.record.ip && hasSamePorts(peer.record, header.sender)) return;
    this.move(peer, addressOfSender(header, socket));
    cluster.server.log(`Address updated for node ${peer.label}, now ${ip}:${peer.record.port}`);
    if (cluster.myself.master === peer) cluster.roles.dialMaster(peer);
    cluster.topologyChanged();
  }

  move(peer: Peer, address: Address): void {
    const { links } = this.cluster;
    links.drop(peer.outbound);
    links.needReview = true;
    peer.edit(addressOf(address));
    peer.mark(NO_IP, address === NO_ADDRESS);
  }

  /** Some other node answers at its address now. */
  loseAddress(peer: Peer): void {
    const { cluster } = this;
    const ageMs = cluster.nowMs - cluster.nodes.timeOf(peer, Time.added);
    cluster.debug(
      `PONG contains mismatching sender ID. About node ${peer.id} added ${ageMs} ms ago, ` +
        `having flags ${peer.flags & GOSSIPED_FLAGS}`,
    );
    this.move(peer, NO_ADDRESS);
    cluster.failures.onDisplaced(peer);
    cluster.saveSoon();
  }

  noteNames(peer: Peer, { hostname, humanName, shardId, extras }: NodeRecord): void {
    this.rename(peer, hostname, humanName);
    if (this.knowsExtras) this.noteExtras(peer, extras);
    this.cluster.roles.noteShard(peer, shardId);
  }

  noteExtras(peer: Peer, extras: Extras): void {
    if (extras === peer.record.extras) return;
    peer.edit({ extras });
    this.cluster.saveSoon();
  }

  /** The host that clients are sent to. */
  endpointOf({ record }: Peer): Bytes {
    const type = this.cluster.settings['cluster-preferred-endpoint-type'];
    return type === 'ip' ? clientAddressOf(record).ip : type === 'hostname' ? record.hostname || '?' : '';
  }

  private rename(peer: Peer, hostname: Bytes, humanName: Bytes): void {
    if (hostname === peer.record.hostname && humanName === peer.record.humanName) return;
    peer.edit({ hostname, humanName });
    this.cluster.saveSoon();
  }

  private describeMyself(): void {
    const { cluster } = this;
    const { myself, settings } = cluster;
    const ports = {
      ip: myself.record.ip,
      port: settings['cluster-announce-port'] || settings.port,
      tlsPort: settings['cluster-announce-tls-port'],
      busPort: settings['cluster-announce-bus-port'] || this.listeningPort,
    };
    if (!hasSamePorts(myself.record, ports)) myself.edit(ports);
    this.rename(myself, settings['cluster-announce-hostname'], settings['cluster-announce-human-nodename']);
    if (myself.has(NO_FAILOVER) === settings['cluster-replica-no-failover']) return;
    myself.mark(NO_FAILOVER, settings['cluster-replica-no-failover']);
    cluster.topologyChanged();
  }
}
