import type { Bytes } from '../../sim/bytes.ts';
import { type Address, isSameAddress } from './addresses.ts';
import { Failover } from './failover.ts';
import { DataNode, type Instance, Peer, Replica, type Role, type Vote } from './instances.ts';
import { NEVER, type Request } from './link.ts';
import { masterDefaults } from './options.ts';
import type { Sentinel } from './sentinel.ts';

/** A monitored name: the node that holds it now, its replicas, and the other sentinels watching it. */
export class Master extends DataNode {
  readonly kind = 'master';
  readonly master: Master = this;
  readonly options = masterDefaults(this.sentinel.periods);
  /** By the usual name in lower case. */
  readonly renamings = new Map<Bytes, { from: Bytes; to: Bytes }>();
  readonly failover: Failover = new Failover(this);
  /** This sentinel's own. */
  readonly vote: Vote = { leaderId: undefined, epoch: 0 };
  reportedRole: Role = 'master';
  replicas: Replica[] = [];
  peers: Peer[] = [];
  /** The epoch of the failover that gave it this address. The higher one wins. */
  configEpoch = 0;
  /** A quorum agrees: ODOWN. */
  isAgreedDown = false;
  agreedDownMs = NEVER;
  /** Set from a noticed reboot until the next PONG. */
  rebootedMs: number | undefined;

  constructor(
    sentinel: Sentinel,
    name: Bytes,
    address: Address,
    public quorum: number,
  ) {
    super(sentinel, name, address);
  }

  get opinion(): 'up' | 'sdown' | 'odown' {
    return this.isAgreedDown ? 'odown' : this.isDown ? 'sdown' : 'up';
  }

  /** Rule 9: a leader gives out the promoted replica before it has switched to it. */
  get servingAddress(): Address {
    return this.failover.promoted?.address ?? this.address;
  }

  get instances(): Instance[] {
    return [this, ...this.replicas, ...this.peers];
  }

  renamed(request: Request): Request {
    if (this.renamings.size === 0) return request;
    return request.with(0, this.renamings.get(request[0].toLowerCase())?.to ?? request[0]);
  }

  /** Undefined when it is known already. */
  addReplica(address: Address): Replica | undefined {
    const name = this.sentinel.addresses.nameOf(address);
    if (this.replicas.some((known) => known.name === name)) return undefined;
    const replica = new Replica(this, address);
    this.replicas.push(replica);
    return replica;
  }

  peerWithId(id: Bytes): Peer | undefined {
    return this.peers.find((peer) => peer.name === id);
  }

  addPeer(id: Bytes, address: Address): Peer {
    const peer = new Peer(this, id, address, peersWithId(this.sentinel, id).at(0)?.link);
    this.peers.push(peer);
    return peer;
  }

  removePeer(peer: Peer): void {
    peer.link.release();
    this.peers = this.peers.filter((other) => other !== peer);
  }

  /** Forgets all that it has learnt, the ban included. Only the epochs stay. */
  reset(): void {
    for (const peer of this.peers) this.removePeer(peer);
    this.forgetNodes();
  }

  /** Gives the name to another node. The old master counts as a replica from now on. */
  switchTo(hostname: Bytes, port: number, shownHost = hostname): void {
    const { sentinel } = this;
    sentinel.announce({ type: 'masterSwitched', master: this.ref, to: { host: shownHost, port } });
    const address = sentinel.addresses.parseResolved(hostname, port);
    if (!address) return;
    const others = [...this.replicas, this].map((node) => node.address);
    this.forgetNodes();
    this.address = address;
    for (const other of others) {
      if (!isSameAddress(other, address)) this.addReplica(other)?.announce('+slave', 'notice');
    }
    sentinel.save();
  }

  private forgetNodes(): void {
    for (const replica of this.replicas) replica.link.release();
    this.replicas = [];
    this.link.startAfresh();
    this.failover.reset();
    this.isDown = this.isAgreedDown = this.wasScriptKillSent = false;
    this.runId = this.rebootedMs = this.vote.leaderId = undefined;
    this.reportedRole = 'master';
    this.reportedRoleSinceMs = this.sentinel.nowMs;
  }
}

/** One sentinel, as each master that it shares with us knows it. */
export function peersWithId(sentinel: Sentinel, id: Bytes): Peer[] {
  return [...sentinel.masters.values()].flatMap((master) => master.peerWithId(id) ?? []);
}

/** Starts watching a master, or says why not. */
export function monitor(
  sentinel: Sentinel,
  name: Bytes,
  hostname: Bytes,
  port: number,
  quorum: number,
): Master | string {
  if (quorum <= 0) return 'Quorum must be 1 or greater.';
  const address = sentinel.addresses.parse(hostname, port);
  if (typeof address === 'string') return address;
  if (sentinel.masters.has(name)) return 'Duplicate master name.';
  const master = new Master(sentinel, name, address, quorum);
  sentinel.masters.set(name, master);
  return master;
}
