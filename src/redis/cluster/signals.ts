import { Signal } from '../../sim/signal.ts';
import type { Cluster } from './cluster.ts';
import type { MigrationNews, OpinionChange, ReportChange } from './inspect-types.ts';
import type { Peer } from './nodes/peer.ts';
import type { Address } from './nodes/record.ts';
import type { Slots } from './slots/ranges.ts';

/** What a cluster node tells observers. It is a part of its own so that they can listen before the launch. */
export class ClusterSignals {
  /** Undefined until the server has joined a cluster, if it ever does. */
  cluster: Cluster | undefined;
  /** At most once a turn. */
  readonly summaryChanged = new Signal();
  readonly opinionChanged = new Signal<OpinionChange>();
  readonly reportChanged = new Signal<ReportChange>();
  /** CLUSTER MEET is about to be carried out. */
  readonly meetOrdered = new Signal<Address>();
  /** The id of a node that has entered its table, and of whoever told of it: the node itself, in a handshake. */
  readonly nodeLearned = new Signal<string, string>();
  readonly migrationProgressed = new Signal<MigrationNews>();
  /** A migration's id, and how many writes its source has just sent. They bring the target level with the source. */
  readonly migrationWritesSent = new Signal<string, number>();

  // For the features that later engines add.
  /** A master claims other slots than it was known to have, under that epoch. Nothing has been decided yet. */
  readonly claimHeard = new Signal<Peer, number, Slots>();
  readonly slotsAssigned = new Signal<Slots, Peer | undefined>();
  /** Another master has won these slots from this one, which is about to delete their keys. */
  readonly slotsLost = new Signal<Slots>();
  readonly nodeRemoved = new Signal<Peer>();
  /** One of its replicas has asked to take over, and writes are about to stop. */
  readonly handOverRequested = new Signal();
}
