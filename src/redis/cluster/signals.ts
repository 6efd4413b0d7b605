import { Signal } from '../../sim/signal.ts';
import type { Cluster } from './cluster.ts';
import type { OpinionChange, ReportChange } from './inspect-types.ts';
import type { Address } from './nodes/record.ts';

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
}
