import { Chart, type Rule } from '../statechart.ts';

export type SyncState =
  | 'master'
  | 'waiting'
  | 'connecting'
  | 'pinging'
  | 'introducing'
  | 'negotiating'
  | 'transferring'
  | 'loading'
  | 'streaming';

export type SyncEvent =
  /** REPLICAOF, or the cluster, has named a master. */
  | 'follow'
  /** The config file names one. */
  | 'boot'
  | 'promote'
  /** Once a second, first the timeouts are tried, and then a replica without a link dials. */
  | 'tick'
  | 'retry'
  | 'opened'
  | 'pong'
  | 'pingRefused'
  | 'passwordRefused'
  | 'accepted'
  | 'continue'
  | 'fullResync'
  /** The master is loading, or is a replica without a link of its own. */
  | 'notReady'
  /** Any other answer to PSYNC. */
  | 'psyncRefused'
  | 'received'
  | 'loaded'
  /** The connection could not be made, or closed during the handshake. */
  | 'unreachable'
  /** The transfer or the stream has broken off. */
  | 'lost';

export interface SyncNames {
  state: SyncState;
  event: SyncEvent;
  /** Nothing has come from the master for `repl-timeout`. */
  guard: 'isMasterSilent';
  action:
    | 'hangUp'
    | 'dial'
    | 'ping'
    | 'introduce'
    | 'askToSync'
    | 'askWithoutPsync'
    | 'download'
    | 'load'
    | 'resume'
    | 'begin'
    | 'closeSilentLink'
    | 'logConnecting'
    | 'logReconnecting'
    | 'logHandshakeTimeout'
    | 'logTransferTimeout';
}

type SyncRules = Rule<SyncNames>[];

const GIVE_UP: SyncRules = [{ target: 'waiting', actions: ['hangUp'] }];

const HANDSHAKE_FAILURES: Record<'unreachable' | 'tick', SyncRules> = {
  unreachable: GIVE_UP,
  tick: [
    {
      guard: 'isMasterSilent',
      target: 'connecting',
      reenter: true,
      actions: ['logHandshakeTimeout', 'logReconnecting', 'hangUp'],
    },
  ],
};

const TRANSFER_FAILURES: Record<'lost' | 'tick', SyncRules> = {
  lost: [{ target: 'connecting', actions: ['logReconnecting', 'hangUp'] }],
  tick: [
    {
      guard: 'isMasterSilent',
      target: 'connecting',
      actions: ['logTransferTimeout', 'logReconnecting', 'hangUp'],
    },
  ],
};

/** How a replica gets in step with its master. replica/upstream.ts says what each guard and action means. */
export const syncChart = new Chart<SyncNames>({
  initial: 'master',
  anyState: {
    follow: [{ target: 'connecting', actions: ['logConnecting', 'hangUp'] }],
    promote: [{ target: 'master', actions: ['hangUp'] }],
  },
  states: {
    master: { on: { boot: [{ target: 'waiting' }] } },
    waiting: { on: { retry: [{ target: 'connecting', actions: ['logConnecting'] }] } },
    connecting: { entry: 'dial', on: { opened: [{ target: 'pinging' }], ...HANDSHAKE_FAILURES } },
    pinging: {
      entry: 'ping',
      on: { pong: [{ target: 'introducing' }], pingRefused: GIVE_UP, ...HANDSHAKE_FAILURES },
    },
    introducing: {
      entry: 'introduce',
      on: { accepted: [{ target: 'negotiating' }], passwordRefused: GIVE_UP, ...HANDSHAKE_FAILURES },
    },
    negotiating: {
      entry: 'askToSync',
      on: {
        continue: [{ target: 'streaming', actions: ['resume'] }],
        fullResync: [{ target: 'transferring' }],
        notReady: GIVE_UP,
        psyncRefused: [{ target: 'transferring', actions: ['askWithoutPsync'] }],
        ...HANDSHAKE_FAILURES,
      },
    },
    transferring: { entry: 'download', on: { received: [{ target: 'loading' }], ...TRANSFER_FAILURES } },
    loading: {
      entry: 'load',
      on: { loaded: [{ target: 'streaming', actions: ['begin'] }], ...TRANSFER_FAILURES },
    },
    streaming: {
      on: {
        tick: [{ guard: 'isMasterSilent', actions: ['closeSilentLink'] }],
        lost: [{ target: 'connecting' }],
      },
    },
  },
});
