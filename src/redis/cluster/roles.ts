import { assert } from '../../sim/assert.ts';
import type { Bytes } from '../../sim/bytes.ts';
import type { Cluster } from './cluster.ts';
import { MASTER, REPLICA, WANTS_REPLICAS } from './nodes/flags.ts';
import type { Peer } from './nodes/peer.ts';
import { NOBODY } from './nodes/record.ts';

/** Who follows whom: what others say of themselves, and this node's own changes of role. */
export class Roles {
  constructor(private readonly cluster: Cluster) {}

  noteRole(peer: Peer, masterNumber: number): void {
    const { cluster } = this;
    if (masterNumber === NOBODY) return this.noteMaster(peer);
    if (peer.has(MASTER)) {
      cluster.slots.assign(peer.slots, undefined);
      peer.mark(MASTER | WANTS_REPLICAS, false);
      peer.mark(REPLICA);
      cluster.topologyChanged();
    }
    const master = peer.record.masterNumber === masterNumber ? undefined : cluster.nodes.at(masterNumber);
    if (!master) return;
    cluster.nodes.setMaster(peer, master);
    this.noteShard(peer, master.record.shardId);
    cluster.saveSoon();
  }

  noteMaster(peer: Peer): void {
    const { cluster } = this;
    if (peer.has(MASTER)) return;
    if (peer.master && peer !== cluster.myself) peer.mark(WANTS_REPLICAS);
    cluster.nodes.setMaster(peer, undefined);
    peer.mark(REPLICA, false);
    peer.mark(MASTER);
    cluster.topologyChanged();
  }

  /** A replica takes its shard id from its master. */
  noteShard(peer: Peer, shardId: Bytes): void {
    const { cluster } = this;
    if (peer.record.shardId !== shardId) {
      peer.edit({ shardId });
      cluster.saveSoon();
    }
    const { myself } = cluster;
    if (myself.master === peer) this.noteShard(myself, shardId);
  }

  follow(master: Peer): void {
    const { cluster } = this;
    const { myself } = cluster;
    if (myself.has(MASTER)) cluster.slots.closeAll();
    myself.mark(MASTER | WANTS_REPLICAS, false);
    myself.mark(REPLICA);
    cluster.nodes.setMaster(myself, master);
    this.noteShard(myself, master.record.shardId);
    this.dialMaster(master);
    cluster.manual.end();
    cluster.election.onRoleChange();
    cluster.topologyChanged();
  }

  /** The last slot of its shard has gone to that node. */
  followSuccessor(successor: Peer): void {
    this.cluster.server.report({ type: 'successorFollowed', successor: successor.record });
    this.follow(successor);
    this.cluster.saveSoon('synced');
  }

  dialMaster({ record }: Peer): void {
    this.cluster.replication.follow({ host: record.ip, port: record.port });
  }

  stopFollowing(): void {
    const { cluster } = this;
    this.noteMaster(cluster.myself);
    cluster.replication.promote();
    cluster.election.onRoleChange();
  }

  /** The end of every failover: take the master's slots, and tell everyone. */
  replaceMaster(): void {
    const { cluster } = this;
    const { myself } = cluster;
    assert(myself.master, 'only a replica replaces a master');
    const { slots } = myself.master;
    this.stopFollowing();
    cluster.slots.assign(slots, myself);
    cluster.health.assess();
    cluster.topologyChanged('synced');
    cluster.manual.end();
    cluster.bus.announce();
  }
}
