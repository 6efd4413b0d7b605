import { clusterSignals, clusterSummary } from '../../redis/cluster/inspect.ts';
import { replicationChanged } from '../../redis/replication/inspect.ts';
import type { Server } from '../../redis/server/server.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { World } from '../world/world.ts';
import type { Dataset, Datasets } from './datasets.ts';
import type { Position } from './lineage.ts';

/** Servers that hold the same keys. */
class Shard {
  /** Its rightful masters, or the last that it had. */
  heads: Seat[] = [];
}

/** A node's place in a shard. While the node is down, the place that it had. */
class Seat {
  shard = new Shard();
  /** Undefined for a master. */
  upstream: Seat | 'unknown' | undefined;
  /** Another node was made master in its place. */
  isDeposed = false;
  /** In a cluster, the server that last owned slots here. */
  slotOwner: Server | undefined;
  /** What it held before its node came back as a stranger to the cluster. */
  abandonedAt: Position | undefined;

  constructor(readonly dataset: Dataset) {}

  get isUp(): boolean {
    return !this.abandonedAt && this.dataset.node.isUp;
  }
}

const PROMOTION_CONFIRMED = /^\+promoted-slave slave \S+ (\S+) (\d+)/;

/**
 * Which master is the rightful one, as only an outsider can know. Under Sentinel and Cluster a
 * promotion deposes the shard's other masters; by hand, it deposes only those that are down.
 */
export class Shards {
  /** Goes up whenever `update` finds that something has changed. */
  revision = 0;
  private heads: Seat[] = [];
  /** The masters of each shard that has several. */
  private contested: Seat[][] = [];
  private readonly seats = new Map<Dataset, Seat>();
  private readonly abandoned: Seat[] = [];
  /** Data that moved on to other shards, slot by slot. */
  private readonly handedOver: Position[] = [];
  /** These wait for `update`, as a promotion comes before the slots that go with it. */
  private readonly changed = new Map<Dataset, { heldBefore: Position }>();
  private readonly promoted = new Set<Dataset>();

  constructor(
    private readonly world: World,
    private readonly datasets: Datasets,
  ) {
    datasets.serverWatched.on((dataset, server) => {
      const { summaryChanged } = clusterSignals(server);
      this.noteChange(dataset);
      for (const signal of [server.hooks.ready, replicationChanged(server), summaryChanged])
        signal.on(() => this.noteChange(dataset));
      server.hooks.roleChanged.on(() => server.isReplica || this.promoted.add(dataset));
    });
    world.simulation.exited.on(({ name }) => {
      const node = world.nodes.get(name);
      if (node && !node.isSentinel) this.noteChange(datasets.of(node));
    });
    // A sentinel may pick a node that calls itself a master already.
    world.simulation.logged.on((_, text) => {
      const [, host, port] = PROMOTION_CONFIRMED.exec(text) ?? [];
      const node = host && world.nodeAt({ host, port: Number(port) });
      if (node) this.promoted.add(datasets.of(node));
    });
  }

  /** The rightful masters that are running. */
  get masterNames(): string[] {
    const isCluster = this.world.scenario.topology.mode === 'cluster';
    const serving = this.heads.filter(
      (seat) => seat.isUp && !seat.upstream && (!isCluster || seat.slotOwner),
    );
    return serving.map(({ dataset }) => dataset.node.name);
  }

  /** The data that counts. */
  get positions(): Position[] {
    return [...this.heads.map((seat) => seat.abandonedAt ?? seat.dataset.position), ...this.handedOver];
  }

  /** Groups of masters that would each take a write to the same key. */
  get rivals(): string[][] {
    return this.contested
      .map((seats) => seats.filter((seat) => seat.isUp && isWritable(seat.dataset.node)))
      .filter((seats) => seats.length > 1)
      .map((seats) => seats.map(({ dataset }) => dataset.node.name));
  }

  shardOf(dataset: Dataset): object {
    return this.seatOf(dataset).shard;
  }

  update(): void {
    if (this.changed.size + this.promoted.size === 0) return;
    for (const [dataset, { heldBefore }] of this.changed) {
      if (dataset.former) continue;
      this.review(this.seatOf(dataset), heldBefore);
      this.changed.delete(dataset);
    }
    for (const dataset of this.promoted) this.promote(this.seatOf(dataset));
    this.promoted.clear();
    this.rank();
    this.revision++;
  }

  private noteChange(dataset: Dataset): void {
    if (!this.changed.has(dataset)) this.changed.set(dataset, { heldBefore: dataset.position });
  }

  private seatOf(dataset: Dataset): Seat {
    let seat = this.seats.get(dataset);
    if (seat) return seat;
    this.seats.set(dataset, (seat = new Seat(dataset)));
    const planned = this.world.nodes.get(dataset.node.plan.replicaOf ?? '');
    if (planned) this.follow(seat, planned);
    return seat;
  }

  private review(seat: Seat, heldBefore: Position): void {
    const server = seat.dataset.node.server as Server;
    const address = server.config.values.replicaof;
    if (address) return this.follow(seat, this.world.nodeAt(address));
    const cluster = clusterSummary(server);
    if (cluster?.role === 'replica') return;
    if (cluster?.slots.length === 0) return this.leave(seat, server, heldBefore);
    if (cluster) seat.slotOwner = server;
    // A replica that merely starts again without its `replicaof` has been promoted by nobody.
    if (seat.upstream) seat.isDeposed = true;
    seat.upstream = undefined;
  }

  private follow(seat: Seat, master: RedisNode | undefined): void {
    if (typeof seat.upstream === 'object' && seat.upstream.dataset.node === master) return;
    const upstream = master && !master.isSentinel ? this.seatOf(this.datasets.of(master)) : undefined;
    const hasGivenAllAway = seat.slotOwner && !seat.isDeposed && upstream && upstream.shard !== seat.shard;
    if (hasGivenAllAway) this.handedOver.push(seat.dataset.position);
    seat.upstream = upstream ?? 'unknown';
    seat.shard = upstream?.shard ?? seat.shard;
    seat.slotOwner = undefined;
  }

  /** A cluster master without slots is a shard of its own. */
  private leave(seat: Seat, server: Server, heldBefore: Position): void {
    if (!seat.upstream && !seat.slotOwner) return;
    if (seat.slotOwner === server && !seat.isDeposed) this.handedOver.push(seat.dataset.position);
    seat.abandonedAt = heldBefore;
    if (seat.slotOwner && seat.slotOwner !== server) this.abandoned.push(seat);
    this.seats.set(seat.dataset, new Seat(seat.dataset));
  }

  private promote(seat: Seat): void {
    if (seat.upstream) return;
    const isManaged = ['sentinel', 'cluster'].includes(this.world.scenario.topology.mode);
    for (const other of [...this.seats.values(), ...this.abandoned])
      if (other.shard === seat.shard && (isManaged || !other.isUp)) other.isDeposed = true;
    seat.isDeposed = false;
  }

  private rank(): void {
    const members = new Map<Shard, Seat[]>();
    for (const seat of this.seats.values()) {
      if (typeof seat.upstream === 'object') seat.shard = seat.upstream.shard;
      if (this.world.nodes.get(seat.dataset.node.name) !== seat.dataset.node) continue;
      if (!members.get(seat.shard)?.push(seat)) members.set(seat.shard, [seat]);
    }
    this.contested = [];
    for (const [shard, seats] of members) {
      const masters = seats.filter((seat) => !seat.upstream);
      const rightful = masters.filter((seat) => !seat.isDeposed);
      // A promotion that is simply undone gives the old master its place back.
      const heads = rightful.length > 0 ? rightful : masters.filter((seat) => seat.isUp).slice(0, 1);
      shard.heads = heads.length > 0 ? heads : shard.heads.filter((seat) => seat.shard === shard);
      if (masters.length > 1) this.contested.push(masters);
    }
    this.heads = [...members.keys()].flatMap((shard) => shard.heads);
  }
}

function isWritable({ process, server }: RedisNode): boolean {
  if (!server || process?.isPaused || server.isLoading || server.areWritesPaused) return false;
  return !server.gates.get('minReplicas') && clusterSummary(server)?.state !== 'fail';
}
