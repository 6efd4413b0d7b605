import type { Bytes } from '../../../sim/bytes.ts';
import { withInserted } from '../../admin/later/fields.ts';
import { integerArgument } from '../../commands/arguments.ts';
import { subcommandSyntaxError, SYNTAX_ERROR } from '../../commands/errors.ts';
import { OK } from '../../protocol/reply.ts';
import type { Feature } from '../../server/feature.ts';
import type { InfoFields } from '../../server/info.ts';
import { MESSAGE_CODES } from '../bus/messages.ts';
import type { Cluster } from '../cluster.ts';
import { shards } from '../commands/layout.ts';
import { slotArgument } from '../commands/slots.ts';
import {
  allowedWhileLoading,
  clusterSubcommands,
  inClusterMode,
  refusal,
  type Subcommand,
} from '../commands/subcommand.ts';
import { runningCluster } from '../inspect.ts';
import { FAIL, HAS_SLOTS, PFAIL } from '../nodes/flags.ts';
import { BUS_PORT_OFFSET, extrasOf } from '../nodes/record.ts';
import { SLOT_STATS, SlotStatistics } from '../slots/statistics.ts';
import { HIGHEST_PORT } from '../start.ts';
import { Jobs } from './jobs.ts';
import { MIGRATION_SUBCOMMANDS } from './migration-commands.ts';
import { followClaims, setSlot } from './open-slots.ts';
import { CLUSTER_SCAN } from './scan.ts';

const ANNOUNCED = {
  'availability-zone': 'availability-zone',
  'client-tls-port': 'cluster-announce-client-tls-port',
  'client-tcp-port': 'cluster-announce-client-port',
  'client-ipv6': 'cluster-announce-client-ipv6',
  'client-ipv4': 'cluster-announce-client-ipv4',
} as const;

function announceExtras(cluster: Cluster): void {
  const { addresses, settings, server } = cluster;
  const announce = (): void =>
    addresses.noteExtras(
      cluster.myself,
      extrasOf((name) => String(settings[ANNOUNCED[name]] || '')),
    );
  addresses.knowsExtras = true;
  for (const directive of Object.values(ANNOUNCED)) server.config.onChange(directive, announce);
  announce();
}

function withValkeyFields({ failures, bus }: Cluster, fields: InfoFields): InfoFields {
  const suspects = [...failures.suspects.keys()];
  const counted = (prefix: string, peers: typeof suspects): InfoFields => ({
    [`${prefix}_pfail`]: peers.filter((peer) => peer.has(PFAIL)).length,
    [`${prefix}_fail`]: peers.filter((peer) => peer.has(FAIL)).length,
  });
  const both = (prefix: string, measure: (bytes: Float64Array) => number): InfoFields => ({
    [`${prefix}_sent`]: measure(bus.sentBytes),
    [`${prefix}_received`]: measure(bus.receivedBytes),
  });
  return withInserted(fields, {
    cluster_slots_fail: {
      ...counted('cluster_nodes', suspects),
      ...counted(
        'cluster_voting_nodes',
        suspects.filter((peer) => peer.has(HAS_SLOTS)),
      ),
    },
    cluster_stats_messages_received: {
      ...both('cluster_stats_bytes', (bytes) => bytes.reduce((sum, each) => sum + each)),
      ...both(
        'cluster_stats_pubsub_bytes',
        (bytes) => bytes[MESSAGE_CODES.publish] + bytes[MESSAGE_CODES.publishshard],
      ),
      ...both('cluster_stats_module_bytes', () => 0),
    },
  });
}

function checkPorts([, , , portText, busPortText, ...rest]: Bytes[]): void {
  if (rest.length > 0) return;
  const port = integerArgument(portText, `Invalid base port specified: ${portText}`);
  if (port <= 0 || port > HIGHEST_PORT) throw refusal('Port number is out of range');
  const busPort = busPortText
    ? integerArgument(busPortText, `Invalid bus port specified: ${busPortText}`)
    : port + BUS_PORT_OFFSET;
  if (busPort <= 0 || busPort > HIGHEST_PORT) throw refusal('Cluster bus port number is out of range');
}

const FLUSH_SLOT: Subcommand = {
  name: 'flushslot',
  arity: -3,
  flags: 'write admin no_async_loading',
  categories: 'keyspace',
  syntax: 'slot [ASYNC | SYNC]',
  summary: "Deletes this node's keys in a slot, in every database.",
  run({ keys, settings }, args) {
    if (args.length > 4) throw subcommandSyntaxError(args);
    const slot = slotArgument(args[2]);
    const mode = args[3]?.toLowerCase() ?? (settings['lazyfree-lazy-user-flush'] ? 'async' : 'sync');
    if (mode !== 'async' && mode !== 'sync') throw SYNTAX_ERROR;
    keys.forEachIn([[slot, slot]], (db, entry) => db.delete(entry, 'del', mode === 'async'));
    return OK;
  },
};

/** Atomic slot migration, in which the source pushes, and all else that Valkey adds to slots and their reports. */
export const valkeySlots: Feature = {
  commands: [
    {
      group: 'cluster',
      commands: [clusterSubcommands([...MIGRATION_SUBCOMMANDS, SLOT_STATS, FLUSH_SLOT]), CLUSTER_SCAN],
    },
  ],
  amendments: {
    ...allowedWhileLoading(['info', 'nodes', 'myid', 'myshardid']),
    'cluster|setslot': ({ syntax }) => ({
      syntax: `${syntax} [TIMEOUT timeout]`,
      run: inClusterMode(setSlot),
    }),
    'cluster|shards': { run: inClusterMode((cluster) => shards(cluster, true)) },
    'cluster|meet': ({ run }) => ({
      run: inClusterMode((_, args, client) => {
        checkPorts(args);
        return run(client, args);
      }),
    }),
  },
  install(server) {
    const cluster = runningCluster(server);
    if (!cluster) return;
    cluster.slotTools = { migration: 'push', statisticsOn: 'yes' };
    server.part(Jobs);
    server.part(SlotStatistics);
    followClaims(cluster);
    announceExtras(cluster);
    cluster.extendInfo = (fields) => withValkeyFields(cluster, fields);
  },
};
