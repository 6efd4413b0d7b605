import { Signal } from '../../sim/signal.ts';
import type { Cluster } from './cluster.ts';
import type { OpinionChange, ReportChange } from './inspect-types.ts';

/** What a cluster node tells observers. It is a part of its own so that they can listen before the launch. */
export class ClusterSignals {
  /** Observers find it here, and so load none of its code for a server that is no cluster node. */
  cluster: Cluster | undefined;
  /** At most once a turn. */
  readonly summaryChanged = new Signal();
  readonly opinionChanged = new Signal<OpinionChange>();
  readonly reportChanged = new Signal<ReportChange>();
  /** The epoch, and the candidate's id. */
  readonly voted = new Signal<number, string>();
  /** It has won the election of that epoch. */
  readonly elected = new Signal<number>();
}
