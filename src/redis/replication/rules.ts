import type { Chart } from '../statechart.ts';
import type { ChannelProtocol } from './channels/protocol.ts';
import type { Replica } from './master/replicas.ts';
import { syncChart, type SyncNames } from './sync-chart.ts';

/** Where a snapshot for replicas goes: into a file, down their one connection, or down a second one. */
export type SnapshotRoute = 'disk' | 'link' | 'channel';

/** How one server syncs. Two servers use a second connection only if both have the same protocol for it. */
export interface SyncRules {
  readonly chart: Chart<SyncNames>;
  readonly channels: ChannelProtocol | undefined;
  /** The ends of the log lines that tell of a snapshot's start. */
  readonly routeRemarks: Readonly<Partial<Record<SnapshotRoute, { start: string; child?: string }>>>;
  /** What INFO adds to a replica's line. Undefined leaves the connection out. */
  readonly listingOf: (replica: Replica) => string | undefined;
}

export const REDIS_SYNC_RULES: SyncRules = {
  chart: syncChart,
  channels: undefined,
  routeRemarks: {},
  listingOf: () => '',
};
