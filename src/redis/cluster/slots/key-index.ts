import { slotOf } from '../../../sharding/slots.ts';
import type { Bytes } from '../../../sim/bytes.ts';
import { Cost } from '../../server/cost.ts';
import type { Server } from '../../server/server.ts';
import { Dict } from '../../store/dict.ts';
import type { Entry } from '../../store/value.ts';

/** The keys of each slot. Most nodes are never asked, so it is built at the first question and kept from then. */
export class KeyIndex {
  private bySlot: Map<number, Dict<Entry>> | undefined;

  constructor(private readonly server: Server) {
    const { hooks } = server;
    hooks.keyAdded.on((_, entry) => this.bySlot && add(this.bySlot, entry));
    hooks.keyRemoved.on((_, { key }) => this.bySlot?.get(slotOf(key))?.delete(key));
    hooks.keyspaceExchanged.on(() => (this.bySlot = undefined));
    hooks.snapshotLoaded.on(() => (this.bySlot = undefined));
  }

  countIn(slot: number): number {
    return this.keysOf(slot)?.size ?? 0;
  }

  someIn(slot: number, count: number): Bytes[] {
    const keys = this.keysOf(slot)?.keys ?? [];
    return keys.slice(Math.max(0, keys.length - count)).reverse();
  }

  /** For a slot that has gone to another master with keys still here. */
  deleteAllIn(slot: number): void {
    const { server } = this;
    const [db] = server.databases;
    const command = server.config.values['lazyfree-lazy-server-del'] ? 'UNLINK' : 'DEL';
    for (const entry of this.keysOf(slot)?.values.slice() ?? []) {
      db.remove(entry);
      db.modified(entry.key);
      server.propagation.add(db.index, [command, entry.key]);
      server.host.work(Cost.free);
    }
  }

  private keysOf(slot: number): Dict<Entry> | undefined {
    if (!this.bySlot) {
      this.bySlot = new Map();
      for (const entry of this.server.databases[0].keyspace.entries.values) add(this.bySlot, entry);
    }
    return this.bySlot.get(slot);
  }
}

function add(bySlot: Map<number, Dict<Entry>>, entry: Entry): void {
  const slot = slotOf(entry.key);
  let keys = bySlot.get(slot);
  if (!keys) bySlot.set(slot, (keys = new Dict()));
  keys.add(entry.key, entry);
}
