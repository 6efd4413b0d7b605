import type { Bytes } from '../../../sim/bytes.ts';
import { integerArgument, rangedArgument } from '../../commands/arguments.ts';
import { ReplyError } from '../../protocol/reply.ts';
import type { Feature } from '../../server/feature.ts';
import { secondsSince } from '../../server/seconds.ts';
import type { Server } from '../../server/server.ts';
import { FullSync } from '../master/full-sync.ts';
import { Replicas } from '../master/replicas.ts';
import { FULL_RESYNC } from '../replica/handshake.ts';
import { loadsWithoutDisk } from '../replica/installation.ts';
import { Upstream } from '../replica/upstream.ts';
import type { SyncRules } from '../rules.ts';
import { History } from '../stream/history.ts';
import { twoChannelSyncChart } from '../sync-chart.ts';
import type { ChannelDialect, ChannelProtocol } from './protocol.ts';
import { CHANNEL_OPTIONS, installChannels } from './shared.ts';

// Redis's `repl-rdb-channel`, as its servers speak it:
//
//   first   PSYNC id offset                       +RDBCHANNELSYNC 5
//   second  REPLCONF … main-ch-client-id 5 …      +OK
//   second  PSYNC ? -1                            +FULLRESYNC id offset, and the snapshot
//   first                                         the writes after that offset

const dialect: ChannelDialect = {
  blockBytes: 1_048_560,
  limitBytes: ({ config: { values } }) =>
    Number(values['replica-full-sync-buffer-limit']) ||
    values['client-output-buffer-limit'].replica.hardBytes,
  outlivesMainLink: true,
  lines: {
    offered: 'PSYNC is not possible, initialize RDB channel.',
    aborted: 'Aborting rdb channel sync',
    mainLost: (error) => `Main channel error while reading from master: ${error}`,
  },

  ask(channel, offer) {
    const { handshake } = channel;
    const options = [
      ...CHANNEL_OPTIONS,
      'main-ch-client-id',
      offer.split(' ')[1],
      ...handshake.ownAddress.flat(),
    ];
    const giveUp = (line: Bytes): void =>
      handshake.giveUp('unreachable', `Unexpected reply from master: ${line}`);
    channel.openStream();
    handshake.ask(['REPLCONF', ...options], (line) => {
      if (line.startsWith('-')) return giveUp(line);
      handshake.ask(['PSYNC', '?', '-1'], (answer) => {
        const match = FULL_RESYNC.exec(answer);
        if (match) channel.noteSnapshot(match[1], Number(match[2]));
        else giveUp(answer);
      });
    });
  },

  catchUp(server, link, bytes, apply) {
    link.acknowledge();
    server.log(
      `MASTER <-> REPLICA sync: Starting to stream replication buffer into the db (${bytes} bytes).`,
    );
    apply();
    server.log(
      `MASTER <-> REPLICA sync: Successfully streamed replication buffer into the db (${bytes} bytes in total)`,
    );
  },
};

const channels: ChannelProtocol = {
  capability: 'rdb-channel-repl',
  isEnabled: ({ config }) => config.values['repl-rdb-channel'],
  overlappingName: 'send_bulk_and_stream',
  offerPrefix: '+RDBCHANNELSYNC',
  dialect,

  offer(main) {
    const { server, id } = main.client;
    server.part(Replicas).attach(main, 'paired');
    server.part(FullSync).ensureHistory();
    server.log(
      `Replica ${main.name} is capable of rdb channel synchronization, and partial sync isn't possible. ` +
        'Full sync will continue with dedicated rdb channel.',
    );
    main.sendDirectly(`+RDBCHANNELSYNC ${id}\r\n`);
  },

  announce(channel) {
    const { server } = channel.client;
    const { main, snapshotOffset } = channel;
    if (main?.state === 'paired' && !main.client.isClosed) {
      server.log(`Starting to deliver RDB and replication stream to replica: ${main.name}`);
      server.part(Replicas).move(main, 'overlapping');
      main.releaseStream();
    }
    channel.sendDirectly(`+FULLRESYNC ${server.part(History).id} ${snapshotOffset}\r\n`);
  },

  lossLine: ({ name }) => `Connection with replica (rdbchannel) ${name} lost.`,
};

function extendInfo(server: Server): void {
  const upstream = server.part(Upstream);
  server.info.insert('Replication', {
    slave_repl_offset: {
      replica_full_sync_buffer_size: () => upstream.channel?.buffer?.sizeBytes ?? 0,
      replica_full_sync_buffer_peak: () => upstream.bufferPeakBytes,
      master_current_sync_attempts: () => upstream.attempts.current,
      master_total_sync_attempts: () => upstream.attempts.total,
    },
    master_link_down_since_seconds: {
      master_link_up_since_seconds: () => upstream.link && secondsSince(server, upstream.upSinceMs),
      master_client_io_thread: () => upstream.link && 0,
      total_disconnect_time_sec: () =>
        Math.floor(upstream.pastDownMs / 1000) +
        (upstream.downSinceMs === undefined ? 0 : secondsSince(server, upstream.downSinceMs)),
    },
  });
}

export const REDIS_8_SYNC_RULES: SyncRules = {
  chart: twoChannelSyncChart,
  channels,
  routeRemarks: {
    link: { start: '', child: ' to parent process pipe' },
    channel: { start: ' (rdb-channel)', child: ' to replica socket' },
  },
  listingOf: ({ isChannel }) => (isChannel ? undefined : ',io-thread=0'),
};

function install(server: Server): void {
  if (server.isSentinel) return;
  extendInfo(server);
  const introductions = installChannels(server, 'mem_replica_full_sync_buffer');
  introductions.understand('main-ch-client-id', (channel, idText) => {
    const id = integerArgument(idText);
    channel.main = server
      .part(Replicas)
      .all.find(({ client, state }) => client.id === id && state === 'paired');
    if (!channel.main) throw new ReplyError(`ERR Unrecognized RDB client id: ${id}`);
  });
  for (const option of ['rdb-no-compress', 'rdb-no-checksum'])
    introductions.understand(option, (_, value) => void rangedArgument(value, 0, 1));
  introductions.opening.push(() =>
    loadsWithoutDisk(server) ? ['rdb-no-compress', '1', 'rdb-no-checksum', '1'] : undefined,
  );
}

export const rdbChannel: Feature = { commands: [], install };
