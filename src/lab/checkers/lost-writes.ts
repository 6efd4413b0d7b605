import type { Bytes } from '../../sim/bytes.ts';
import type { Endpoint } from '../../sim/endpoint.ts';
import { hashText } from '../../sim/random.ts';
import type { Segment } from '../../sim/segment.ts';
import { Flag } from '../../redis/commands/command.ts';
import type { Client } from '../../redis/server/client.ts';
import { ANY_DATABASE } from '../../redis/server/propagation.ts';
import type { Server } from '../../redis/server/server.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { World } from '../world/world.ts';
import { EMPTY, Lineage, type Position, stepTowards } from './lineage.ts';

/** One node's data, through its restarts. */
interface Holder {
  node: RedisNode;
  position: Position;
  /** What it held when it last ran, which its AOF leads back towards. */
  before: Position;
  /** The node it last took data from. */
  upstream: Holder | undefined;
  /** A replica of it was promoted in its place. */
  deposedBy: Holder | undefined;
}

interface UnansweredWrite {
  args: readonly Bytes[];
  position: Position;
  doneNs: number;
}

/** Counts writes that a client saw succeed and that are in no current master's history. */
export class LostWrites {
  private readonly lineage = new Lineage();
  private readonly holders = new Map<string, Holder>();
  private readonly snapshots = new Map<string, Position>();
  private readonly unanswered = new Map<unknown, UnansweredWrite[]>();
  /** Data that moved on whole to other masters, by MIGRATE. */
  private readonly handedOver: Position[] = [];

  constructor(private readonly world: World) {
    world.serverCreated.on((node, server) => this.watch(node, server));
    world.simulation.network.delivered.on((segment) => this.onDelivered(segment));
  }

  count(): number {
    const masters = [...this.holders.values()].filter(
      ({ node, deposedBy }) => !deposedBy && !node.server?.isReplica,
    );
    const held = masters.map(({ node, position, before }) => (node.server?.isLoading ? before : position));
    const reach = this.lineage.reachOf([...held, ...this.handedOver]);
    return this.lineage.branches.reduce(
      (sum, branch) => sum + branch.acknowledgedBeyond(reach.get(branch) ?? branch.base),
      0,
    );
  }

  private watch(node: RedisNode, server: Server): void {
    if (node.isSentinel) return;
    const old = this.holders.get(node.name);
    const holder = Object.assign(old ?? ({} as Holder), {
      node,
      before: old?.position ?? EMPTY,
      position: EMPTY,
    });
    this.holders.set(node.name, holder);
    const { hooks } = server;
    hooks.snapshotTaken.on((bytes) => this.snapshots.set(fingerprintOf(bytes), holder.position));
    hooks.snapshotLoaded.on((bytes) => (holder.position = this.snapshots.get(fingerprintOf(bytes)) ?? EMPTY));
    hooks.roleChanged.on(() => this.onRoleChanged(holder, server));
    hooks.clientClosed.on((client) => this.onClosed(holder, client));
    hooks.propagated.on((_, dbIndex, audience) => {
      if (dbIndex !== ANY_DATABASE && audience === 'all' && !server.isReplica && !server.isLoading)
        this.onWrite(holder, server);
    });
    hooks.commandCalled.on((client, command) => {
      if (!(command.flags & Flag.write)) return;
      if (client.isObeyed) holder.position = stepTowards(holder.position, this.guideOf(holder, client));
      else if (command.fullName === 'migrate' && client.db.size === 0) this.handedOver.push(holder.position);
    });
  }

  private guideOf(holder: Holder, client: Client): Position {
    if (client.kind === 'aof') return holder.before;
    const peer = endpointOf(client)?.peer;
    holder.upstream = this.holders.get(peer?.process.name ?? '');
    return (
      (peer?.process === holder.upstream?.node.process
        ? holder.upstream?.position
        : holder.upstream?.before) ?? EMPTY
    );
  }

  private onWrite(holder: Holder, { currentClient: client, host }: Server): void {
    holder.position = this.lineage.extend(holder.position);
    // A read can expire a key, but it is not that client's write.
    if (!client?.link || (client.lastCommand?.flags ?? 0) & Flag.readonly) return;
    const writes = this.unanswered.get(client.link.socket) ?? [];
    if (writes.at(-1)?.args === client.args) writes.pop();
    writes.push({ args: client.args, position: holder.position, doneNs: host.nowNs() });
    this.unanswered.set(client.link.socket, writes);
  }

  private onDelivered({ from, sentNs }: Segment): void {
    const writes = this.unanswered.size > 0 ? this.unanswered.get(from) : undefined;
    if (!writes) return;
    const answered = writes.findLastIndex((write) => write.doneNs <= sentNs) + 1;
    for (const { position } of writes.splice(0, answered)) position.branch?.acknowledge(position.depth);
    if (writes.length === 0) this.unanswered.delete(from);
  }

  private onClosed(holder: Holder, client: Client): void {
    if (client.kind === 'master') this.guideOf(holder, client);
    else if (!endpointOf(client)?.lastSent) this.unanswered.delete(client.link?.socket);
  }

  private onRoleChanged(holder: Holder, server: Server): void {
    const wasDeposed = holder.deposedBy !== undefined;
    holder.deposedBy = undefined;
    if (server.isReplica) {
      // A promotion that is simply undone gives the old master its place back.
      if (!wasDeposed && holder.upstream?.deposedBy === holder) holder.upstream.deposedBy = undefined;
      return;
    }
    for (const client of server.clients.all.values())
      if (client.kind === 'master') this.guideOf(holder, client);
    const isManaged = ['sentinel', 'cluster'].includes(this.world.scenario.topology.mode);
    if (holder.upstream && (isManaged || !holder.upstream.node.isUp)) holder.upstream.deposedBy = holder;
  }
}

function endpointOf(client: Client): Endpoint | undefined {
  return client.link?.socket as Endpoint | undefined;
}

/** An RDB names its time and origin at the start, and ends in a checksum. */
function fingerprintOf(bytes: Bytes): string {
  return `${bytes.length}/${hashText(bytes.slice(0, 256) + bytes.slice(-64), 1)}`;
}
