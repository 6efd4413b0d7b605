import type { Bytes } from '../../sim/bytes.ts';
import { SLOT_COUNT, slotOf } from '../../sharding/slots.ts';
import { isArray, type Reply } from '../../redis/protocol/reply.ts';
import { ask, type Asker, tryInTurn } from './ask.ts';
import type { Directory, Shard } from './directory.ts';
import type { Address } from './request.ts';

type SlotsNode = [host: Bytes, port: number];
type SlotsRange = [first: number, last: number, master: SlotsNode, ...replicas: SlotsNode[]];

/** The client's own copy of the slot map, from CLUSTER SLOTS and from redirects. */
export class ClusterDirectory implements Directory {
  private readonly bySlot = new Array<Shard | undefined>(SLOT_COUNT).fill(undefined);
  private readonly nodes: Address[];

  constructor(
    private readonly asker: Asker,
    seeds: readonly Address[],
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
    // Always asking one node would never end, were that node cut off with a stale map.
    this.nodes.push(this.nodes.shift() as Address);
    const attempt = (node: Address, onResult: (hasSucceeded: boolean) => void): void =>
      ask(this.asker, node, [['CLUSTER', 'SLOTS']], (replies) => onResult(this.adopt(replies?.[0], node)));
    tryInTurn(this.nodes, attempt, onDone);
  }

  private adopt(reply: Reply | undefined, source: Address): boolean {
    if (!isArray(reply) || reply.length === 0) return false;
    const toAddress = ([host, port]: SlotsNode): Address => ({ host: host || source.host, port });
    const known = new Set(this.nodes.map(({ host, port }) => `${host}:${port}`));
    for (const [first, last, master, ...replicas] of reply as SlotsRange[]) {
      const shard = { master: toAddress(master), replicas: replicas.map(toAddress) };
      this.bySlot.fill(shard, first, last + 1);
      const name = `${shard.master.host}:${shard.master.port}`;
      if (!known.has(name)) this.nodes.push(shard.master);
      known.add(name);
    }
    return true;
  }
}
