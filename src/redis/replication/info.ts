import type { InfoFields, OptionalFields } from '../server/info.ts';
import { secondsSince } from '../server/seconds.ts';
import type { Server } from '../server/server.ts';
import { Activity } from './activity.ts';
import { Failover } from './master/failover.ts';
import { Replicas } from './master/replicas.ts';
import { Refusals } from './refusals.ts';
import type { Download } from './replica/download.ts';
import { Upstream } from './replica/upstream.ts';
import { History } from './stream/history.ts';

export function replicationFields(server: Server): OptionalFields {
  const history = server.part(History);
  const fields: OptionalFields = { role: server.isReplica ? 'slave' : 'master' };
  addMaster(fields, server);
  addReplicas(fields, server);
  fields.master_failover_state = server.part(Failover).state;
  fields.master_replid = history.id;
  fields.master_replid2 = history.previousId;
  fields.master_repl_offset = history.offset;
  fields.second_repl_offset = history.forkOffset;
  fields.repl_backlog_active = history.backlog ? 1 : 0;
  fields.repl_backlog_size = server.config.values['repl-backlog-size'];
  fields.repl_backlog_first_byte_offset = history.firstOffset;
  fields.repl_backlog_histlen = history.backlog?.length ?? 0;
  return fields;
}

export function statsFields(server: Server): InfoFields {
  const { counters } = server.part(Activity);
  return {
    sync_full: counters.fullSyncs,
    sync_partial_ok: counters.partialSyncsAccepted,
    sync_partial_err: counters.partialSyncsRefused,
    unexpected_error_replies: counters.unexpectedErrors,
  };
}

function addMaster(fields: OptionalFields, server: Server): void {
  const { values } = server.config;
  if (!values.replicaof) return;
  const { link, download, downSinceMs } = server.part(Upstream);
  const history = server.part(History);
  const offset = link ? history.offset : (history.resumePoint?.offset ?? 1);
  fields.master_host = values.replicaof.host;
  fields.master_port = values.replicaof.port;
  fields.master_link_status = link ? 'up' : 'down';
  fields.master_last_io_seconds_ago = link ? secondsSince(server, link.client.lastActiveMs) : -1;
  fields.master_sync_in_progress = download ? 1 : 0;
  fields.slave_read_repl_offset = link?.readOffset ?? offset;
  fields.slave_repl_offset = offset;
  if (download) addDownload(fields, server, download);
  const downSeconds = downSinceMs === undefined ? -1 : secondsSince(server, downSinceMs);
  fields.master_link_down_since_seconds = link ? undefined : downSeconds;
  fields.slave_priority = values['replica-priority'];
  fields.slave_read_only = Number(values['replica-read-only']);
  fields.replica_announced = Number(values['replica-announced']);
}

function addDownload(
  fields: OptionalFields,
  server: Server,
  { totalBytes, readBytes, lastHeardMs }: Download,
): void {
  fields.master_sync_total_bytes = totalBytes;
  fields.master_sync_read_bytes = readBytes;
  fields.master_sync_left_bytes = totalBytes - readBytes;
  fields.master_sync_perc =
    totalBytes === -1 ? '-0.00' : (totalBytes && (readBytes / totalBytes) * 100).toFixed(2);
  fields.master_sync_last_io_seconds_ago = secondsSince(server, lastHeardMs);
}

function addReplicas(fields: OptionalFields, server: Server): void {
  const { listingOf } = server.profile.rules.sync;
  const all = server.part(Replicas).all.filter((replica) => listingOf(replica) !== undefined);
  const { goodReplicaCount } = server.part(Refusals);
  fields.connected_slaves = all.length;
  if (goodReplicaCount !== undefined) fields.min_slaves_good_slaves = goodReplicaCount;
  all.forEach((replica, index) => {
    const { ip, port, stateName, acknowledgedOffset, lagSeconds } = replica;
    fields[`slave${index}`] =
      `ip=${ip},port=${port},state=${stateName},offset=${acknowledgedOffset},lag=${lagSeconds}${listingOf(replica)}`;
  });
}
