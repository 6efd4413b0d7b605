// Key-by-key migration on Valkey. Replicas learn of each SETSLOT before it takes effect, so a half-moved slot
// survives a failover on either side.
import type { Bytes } from '../../../sim/bytes.ts';
import { millisecondsTimeoutArgument } from '../../blocking/timeouts.ts';
import { type Reply, ReplyError } from '../../protocol/reply.ts';
import { Replicas } from '../../replication/master/replicas.ts';
import { Waits } from '../../replication/master/waits.ts';
import type { Client } from '../../server/client.ts';
import { NO_REPLICAS } from '../../replication/refusals.ts';
import { tellReplicas } from '../atomic/migration.ts';
import type { Cluster } from '../cluster.ts';
import { obeySlotOrder, ONLY_MASTERS, readSlotOrder, type SlotOrder } from '../commands/slots.ts';
import { refusal } from '../commands/subcommand.ts';
import { REPLICA } from '../nodes/flags.ts';
import type { Peer } from '../nodes/peer.ts';
import { bumpEpoch } from '../slots/epochs.ts';
import { each, includes, type Slots, where, without } from '../slots/ranges.ts';
import { Jobs } from './jobs.ts';
import { inShard, labelOf } from './labels.ts';

const USUAL_TIMEOUT_MS = 2000;

function readOrder(cluster: Cluster, args: Bytes[], client: Client): SlotOrder {
  if (cluster.myself.has(REPLICA) && client.kind !== 'master') throw ONLY_MASTERS;
  const job = client.isObeyed ? undefined : cluster.server.part(Jobs).running.at(0);
  if (job) throw refusal(`Slot ${job.side === 'source' ? 'export' : 'import'} in progress.`);
  const order = readSlotOrder(cluster, args.slice(0, args[3].toLowerCase() === 'stable' ? 4 : 5));
  if ((order.action === 'migrating' || order.action === 'importing') && order.peer === cluster.myself)
    throw refusal('Target node is myself');
  return order;
}

function obey(cluster: Cluster, order: SlotOrder): Reply {
  const { slot, action } = order;
  const { server } = cluster;
  if (action === 'stable') server.log(`Marking slot ${slot} stable`);
  else if (action === 'node') server.log(`Assigning slot ${slot} to ${inShard(order.peer)}`);
  else
    server.log(
      `${action === 'migrating' ? `Migrating slot ${slot} to` : `Importing slot ${slot} from`} ${labelOf(order.peer)}`,
    );
  return obeySlotOrder(cluster, order);
}

export function setSlot(cluster: Cluster, args: Bytes[], client: Client): Reply | undefined {
  const { server, replication } = cluster;
  const at = args.findIndex((arg, index) => index > 3 && arg.toLowerCase() === 'timeout');
  if (at === args.length - 1) throw refusal('Missing timeout value');
  const timeoutMs = at < 0 ? USUAL_TIMEOUT_MS : millisecondsTimeoutArgument(client, args[at + 1]);
  const order = readOrder(cluster, args, client);
  const online = server.isReplica ? [] : server.part(Replicas).inState('online');
  // Only Valkey says its version, and Redis would refuse the command.
  const followers = online.filter(({ version }) => version !== undefined);
  if (followers.length === 0) return obey(cluster, order);
  tellReplicas(cluster, args);
  if (client.mustNotWait) return obey(cluster, order);
  const { offset } = replication;
  return server.part(Waits).await(client, timeoutMs, () => {
    if (followers.some(({ acknowledgedOffset }) => acknowledgedOffset < offset))
      return { reply: NO_REPLICAS, isFinal: false };
    try {
      return { reply: obey(cluster, readOrder(cluster, args, client)), isFinal: true };
    } catch (error) {
      if (!(error instanceof ReplyError)) throw error;
      return { reply: error, isFinal: true };
    }
  });
}

/** Keeps open slots pointing at whoever now leads the other shard, and closes those that a claim has settled. */
export function followClaims(cluster: Cluster): void {
  const { signals, server } = cluster;
  let { shardId } = cluster.myself.record;
  signals.claimHeard.on((claimant, epoch, claimed) => {
    const won = where(
      without(claimed, claimant.slots),
      (slot) => (cluster.slots.claimantOf(slot)?.configEpoch ?? -1) < epoch,
    );
    logMoves(cluster, claimant, won);
    reviewMigrating(cluster, claimant, epoch, won);
    reviewImporting(cluster, claimant, claimed, won);
  });
  signals.slotsAssigned.on((_, owner) => {
    for (const open of [cluster.slots.migrating, cluster.slots.importing])
      for (const [slot, peer] of open)
        if (owner && peer !== owner && areSiblings(peer, owner) && peer.slots.length === 0)
          open.set(slot, owner);
  });
  signals.slotsLost.on((slots) => {
    for (const slot of each(slots))
      if (cluster.keys.countIn(slot) > 0)
        server.log(`Deleting keys in dirty slot ${slot} on ${inShard(cluster.myself)}`);
  });
  signals.summaryChanged.on(() => {
    if (shardId !== cluster.myself.record.shardId) cluster.slots.closeAll();
    ({ shardId } = cluster.myself.record);
  });
}

function areSiblings(one: Peer, other: Peer): boolean {
  return one.record.shardId === other.record.shardId;
}

function logMoves({ slots, server }: Cluster, claimant: Peer, won: Slots): void {
  for (const former of new Set(Array.from(each(won), (slot) => slots.claimantOf(slot)))) {
    if (!former || areSiblings(former, claimant)) continue;
    for (const [first, last] of where(won, (slot) => slots.claimantOf(slot) === former))
      server.log(
        `Slot range [${first}, ${last}] is migrated from ${inShard(former)} to ${inShard(claimant)}.`,
      );
  }
}

function reviewMigrating(cluster: Cluster, claimant: Peer, epoch: number, won: Slots): void {
  const { slots, server, myself } = cluster;
  for (const [slot, target] of slots.migrating) {
    if (includes(won, slot) && !areSiblings(claimant, myself)) {
      server.log(`Slot ${slot} is no longer being migrated to ${inShard(target)}.`);
      slots.migrating.delete(slot);
    } else if (
      target !== claimant &&
      areSiblings(target, claimant) &&
      (target.configEpoch < epoch || target.has(REPLICA))
    ) {
      server.log(
        `Failover occurred in migration target. Slot ${slot} is now being migrated to ${inShard(claimant)}.`,
        'verbose',
      );
      slots.migrating.set(slot, claimant);
    } else continue;
    cluster.topologyChanged('synced');
  }
}

function reviewImporting(cluster: Cluster, claimant: Peer, claimed: Slots, won: Slots): void {
  const { slots, server, myself } = cluster;
  for (const [slot, source] of slots.importing) {
    const ending = `Slot ${slot} is no longer being imported from ${inShard(source)}`;
    if (includes(won, slot) && areSiblings(source, claimant)) {
      if (source !== claimant)
        server.log(
          `Failover occurred in migration source. Update importing source for slot ${slot} to ${inShard(claimant)}.`,
          'verbose',
        );
      slots.importing.set(slot, claimant);
      slots.assign([[slot, slot]], claimant);
    } else if (includes(won, slot)) {
      server.log(`${ending}.`);
      slots.importing.delete(slot);
    } else if (source === claimant && !includes(claimed, slot) && !myself.has(REPLICA)) {
      // The source was told first that the slot has moved, and nobody else would claim it.
      server.log(`${ending}; Clear my importing source for the slot.`);
      slots.importing.delete(slot);
      slots.assign([[slot, slot]], myself);
      bumpEpoch(cluster);
    } else continue;
    cluster.topologyChanged('synced');
  }
}
