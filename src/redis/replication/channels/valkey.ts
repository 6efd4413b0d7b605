import type { Bytes } from '../../../sim/bytes.ts';
import { integerArgument } from '../../commands/arguments.ts';
import { ReplyError } from '../../protocol/reply.ts';
import type { Feature } from '../../server/feature.ts';
import type { Server } from '../../server/server.ts';
import { type Replica, Replicas } from '../master/replicas.ts';
import { Upstream } from '../replica/upstream.ts';
import type { SyncRules } from '../rules.ts';
import { History, ID_LENGTH } from '../stream/history.ts';
import { backgroundSaveSyncChart } from '../sync-chart.ts';
import type { ChannelDialect, ChannelProtocol } from './protocol.ts';
import { CHANNEL_OPTIONS, installChannels } from './shared.ts';
import type { SnapshotChannel } from './snapshot-channel.ts';

// Valkey's `dual-channel-replication-enabled`. The first connection ends with an ordinary partial sync:
//
//   first   PSYNC id offset                   +DUALCHANNELSYNC
//   second  REPLCONF … rdb-channel 1 …        +OK
//   second  SYNC                              $ENDOFF:offset id db 5, and the snapshot
//   first   REPLCONF set-rdb-client-id 5      +OK
//   first   PSYNC id offset+1                 +CONTINUE id, and the writes after that offset

const END_OFFSET = new RegExp(`^\\$ENDOFF:(\\d+) (\\S{${ID_LENGTH}}) -?\\d+ (\\d+)`);
/** How long a master keeps the writes after a snapshot, for a replica that has yet to ask for them. */
const RESERVATION_MS = 60_000;

const line = (text: string): string => `Dual channel replication: ${text}`;

function askForStream(channel: SnapshotChannel, id: Bytes, offset: number, clientId: Bytes): void {
  const { main, server } = channel;
  const giveUp = (answer: Bytes): void =>
    main.giveUp('lost', line(`Aborting dual channel sync. Main channel psync result ${answer}`));
  main.ask(['REPLCONF', 'set-rdb-client-id', clientId], (answer) => {
    if (answer.startsWith('-')) return giveUp(answer);
    main.ask(['PSYNC', id, String(offset + 1)], (verdict) => {
      if (!verdict.startsWith('+CONTINUE')) return giveUp(verdict);
      server.log(
        line(
          'PRIMARY <-> REPLICA sync: Primary accepted a Partial Resynchronization, RDB load in background.',
        ),
      );
      channel.openStream();
    });
  });
}

const dialect: ChannelDialect = {
  blockBytes: 20_464,
  limitBytes: ({ config }) => config.values['client-output-buffer-limit'].replica.hardBytes,
  outlivesMainLink: false,
  lines: {
    offered: line('PSYNC is not possible, initialize RDB channel.'),
    aborted: line('Aborting dual channel sync'),
    mainLost: () => line('Provisional primary closed connection'),
  },

  ask(channel) {
    const { handshake } = channel;
    const [port, ...ip] = handshake.ownAddress;
    const requests = [[...CHANNEL_OPTIONS, ...port], ...ip];
    const readEndOffset = (answer: Bytes): void => {
      const [, offset, id, clientId] = END_OFFSET.exec(answer) ?? [];
      if (!id)
        return handshake.giveUp('unreachable', line(`Received unexpected $ENDOFF response: ${answer}`));
      askForStream(channel, id, Number(offset), clientId);
      channel.noteSnapshot(id, Number(offset));
    };
    for (const options of requests) {
      handshake.ask(['REPLCONF', ...options], (answer) => {
        if (answer.startsWith('-')) {
          const problem =
            'Server does not support sync with offset, dual channel sync approach cannot be used';
          handshake.giveUp('unreachable', line(`${problem}: ${answer}`));
        } else if (options === requests.at(-1)) {
          handshake.ask('SYNC\r\n', readEndOffset);
        }
      });
    }
  },

  catchUp(server, link, _bytes, apply) {
    apply();
    server.log(line('Successfully streamed replication data into memory'));
    link.acknowledge();
  },
};

const channels: ChannelProtocol = {
  capability: 'dual-channel',
  isEnabled: ({ config }) => config.values['dual-channel-replication-enabled'],
  overlappingName: 'bg_transfer',
  offerPrefix: '+DUALCHANNELSYNC',
  dialect,

  offer(main) {
    main.client.server.log(
      line(
        `Replica ${main.name} is capable of dual channel synchronization, and partial sync isn't possible. ` +
          'Full sync will continue with dedicated RDB channel.',
      ),
    );
    main.sendDirectly('+DUALCHANNELSYNC\r\n');
  },

  announce(channel) {
    const { server, id } = channel.client;
    const { name, snapshotOffset: offset } = channel;
    server.log(line(`Sending to replica ${name} RDB end offset ${offset} and client-id ${id}`));
    server.part(Replicas).reservations.set(id, { offset, untilMs: server.host.wallMs() + RESERVATION_MS });
    channel.sendDirectly(`$ENDOFF:${offset} ${server.part(History).id} -1 ${id}\r\n`);
  },

  lossLine: ({ name }) => line(`Replica ${name} rdb channel disconnected.`),
};

function typeOf({ isChannel, state }: Replica): string {
  return isChannel ? 'rdb-channel' : state === 'overlapping' ? 'main-channel' : 'replica';
}

function extendInfo(server: Server): void {
  const upstream = server.part(Upstream);
  server.info.insert('Replication', {
    slave_repl_offset: {
      replicas_repl_buffer_size: () => upstream.channel?.buffer?.sizeBytes ?? 0,
      replicas_repl_buffer_peak: () => upstream.bufferPeakBytes,
    },
    connected_slaves: { replicas_waiting_psync: () => server.part(Replicas).reservations.size },
  });
}

export const VALKEY_SYNC_RULES: SyncRules = {
  chart: backgroundSaveSyncChart,
  channels,
  routeRemarks: {
    disk: { start: ' using: normal sync' },
    link: { start: ' using: normal sync', child: ' to pipe through parent process' },
    channel: { start: ' using: dual-channel', child: ' to direct socket to replica' },
  },
  listingOf: (replica) => `,type=${typeOf(replica)}`,
};

function install(server: Server): void {
  if (server.isSentinel) return;
  extendInfo(server);
  installChannels(server, 'mem_replicas_repl_buffer').understand('set-rdb-client-id', (main, idText) => {
    const id = integerArgument(idText);
    if (!server.part(Replicas).reservations.has(id))
      throw new ReplyError(`ERR Unrecognized RDB client id ${id}`);
    main.reservationId = id;
  });
}

export const dualChannel: Feature = { commands: [], install };
