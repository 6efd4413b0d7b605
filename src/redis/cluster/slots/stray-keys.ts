import { slotOf } from '../../../sharding/slots.ts';
import type { Cluster } from '../cluster.ts';
import { REPLICA } from '../nodes/flags.ts';

/** After loading its data, a master makes sure that no key sits in a slot where nobody would look. */
export function accountForStrayKeys(cluster: Cluster): void {
  const { myself, server, slots } = cluster;
  if (myself.has(REPLICA)) return;
  const inUse = new Set<number>();
  for (const key of server.databases[0].keyspace.entries.keys) inUse.add(slotOf(key));
  for (const slot of [...inUse].sort((a, b) => a - b)) {
    const owner = slots.ownerOf(slot);
    if (owner === myself || slots.importing.has(slot)) continue;
    if (owner) {
      server.log(
        `I have keys for slot ${slot}, but the slot is assigned to another node. Setting it to importing state.`,
      );
      slots.importing.set(slot, owner);
    } else {
      server.log(`I have keys for unassigned slot ${slot}. Taking responsibility for it.`);
      slots.assign([[slot, slot]], myself);
    }
    cluster.saveSoon('synced');
  }
}
