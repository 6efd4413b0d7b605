import type { Bytes } from '../../sim/bytes.ts';
import { SLOT_COUNT, slotOf } from '../../sharding/slots.ts';
import { isArray, type Reply } from '../../redis/protocol/reply.ts';
import { ask, type Asker, fieldOf, tryInTurn } from './ask.ts';
import type { Directory, Shard } from './directory.ts';
import { type Address, labelOf } from './request.ts';

type SlotsNode = [host: Bytes, port: number, id: Bytes];
type SlotsRange = [first: number, last: number, master: SlotsNode];

/**
 * The client's own copy of the slot map, from redirects and from CLUSTER SLOTS. That leaves out a replica
 * until gossip has told of its offset, so a client that reads from replicas asks CLUSTER SHARDS too.
 */
export class ClusterDirectory implements Directory {
  private readonly bySlot = new Array<Shard | undefined>(SLOT_COUNT).fill(undefined);
  private readonly nodes: Address[];

  constructor(
    private readonly asker: Asker,
    seeds: readonly Address[],
    private readonly readsReplicas: boolean,
  ) {
    this.nodes = [...seeds];
  }

  shardOf(key: Bytes): Shard | undefined {
    return this.bySlot[slotOf(key)];
  }

  noteMoved(slot: number, master: Address): void {
    this.bySlot[slot] = { master, replicas: [] };
  }

  refresh(onDone: () => void): void {
    // Nodes take turns, because one that is cut off would give the same stale map for ever.
    this.nodes.push(this.nodes.shift() as Address);
    const questions = [['CLUSTER', 'SLOTS'], ...(this.readsReplicas ? [['CLUSTER', 'SHARDS']] : [])];
    const attempt = (node: Address, onResult: (hasSucceeded: boolean) => void): void =>
      ask(this.asker, node, questions, (replies) => onResult(this.adopt(replies ?? [], node)));
    tryInTurn(this.nodes, attempt, onDone);
  }

  private adopt([ranges, shards]: readonly Reply[], source: Address): boolean {
    if (!isArray(ranges) || ranges.length === 0) return false;
    const toAddress = ([host, port]: SlotsNode): Address => ({ host: host || source.host, port });
    const replicas = replicasByMaster(isArray(shards) ? shards : []);
    const known = new Set(this.nodes.map(labelOf));
    for (const [first, last, node] of ranges as SlotsRange[]) {
      const master = toAddress(node);
      this.bySlot.fill({ master, replicas: replicas.get(node[2])?.map(toAddress) ?? [] }, first, last + 1);
      if (!known.has(labelOf(master))) this.nodes.push(master);
      known.add(labelOf(master));
    }
    return true;
  }
}

/** Each master's replicas, by the master's id. Replicas that are marked as failed are left out. */
function replicasByMaster(shards: readonly Reply[]): Map<Bytes, SlotsNode[]> {
  return new Map(
    shards.flatMap((shard) => {
      const nodes = fieldOf(shard, 'nodes') as Reply[];
      const replicas = nodes
        .filter((node) => fieldOf(node, 'role') === 'replica' && fieldOf(node, 'health') !== 'fail')
        .map((node) => ['endpoint', 'port', 'id'].map((name) => fieldOf(node, name)) as SlotsNode);
      return nodes.map((node) => [fieldOf(node, 'id') as Bytes, replicas] as const);
    }),
  );
}
