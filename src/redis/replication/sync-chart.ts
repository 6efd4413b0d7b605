import { setup } from 'xstate';

export type SyncEvent =
  /** REPLICAOF, or the cluster, has named a master. */
  | 'follow'
  /** The config file names one. */
  | 'boot'
  | 'promote'
  /** The once-a-second timer has found it waiting. */
  | 'retry'
  | 'opened'
  | 'pong'
  | 'accepted'
  | 'continue'
  | 'fullResync'
  | 'received'
  | 'loaded'
  /** The master is not there, or said no. */
  | 'refused'
  /** A link that was working has closed or timed out. */
  | 'lost';

export type SyncAction =
  'hangUp' | 'dial' | 'ping' | 'introduce' | 'askToSync' | 'download' | 'load' | 'resume' | 'begin';

const HANDSHAKE_FAILURES = {
  refused: { target: 'waiting', actions: 'hangUp' },
  lost: { target: 'connecting', reenter: true, actions: 'hangUp' },
} as const;

/**
 * How a replica gets in step with its master. `Upstream` runs this chart and carries out its
 * actions; the views draw it. It keeps no time: timeouts reach it as events.
 */
export const syncChart = setup({
  types: { events: {} as { type: SyncEvent } },
  actions: {} as Record<SyncAction, () => void>,
}).createMachine({
  id: 'sync',
  initial: 'master',
  on: {
    follow: { target: '.connecting', actions: 'hangUp' },
    promote: { target: '.master', actions: 'hangUp' },
  },
  states: {
    master: {
      description: 'Follows nobody.',
      on: { boot: 'waiting' },
    },
    waiting: {
      description: 'Has no link, and dials again within a second.',
      on: { retry: 'connecting' },
    },
    connecting: {
      description: 'Is opening a connection to the master.',
      entry: 'dial',
      on: { opened: 'pinging', ...HANDSHAKE_FAILURES },
    },
    pinging: {
      description: 'Checks that the master answers.',
      entry: 'ping',
      on: { pong: 'introducing', ...HANDSHAKE_FAILURES },
    },
    introducing: {
      description: 'Gives its password, its address and what it can do.',
      entry: 'introduce',
      on: { accepted: 'negotiating', ...HANDSHAKE_FAILURES },
    },
    negotiating: {
      description: 'Has asked to carry on from its id and offset.',
      entry: 'askToSync',
      on: {
        continue: { target: 'streaming', actions: 'resume' },
        fullResync: 'transferring',
        ...HANDSHAKE_FAILURES,
      },
    },
    transferring: {
      description: "Is receiving a snapshot of all the master's data.",
      entry: 'download',
      on: { received: 'loading', lost: HANDSHAKE_FAILURES.lost },
    },
    loading: {
      description: 'Is replacing its data with the snapshot.',
      entry: 'load',
      on: { loaded: { target: 'streaming', actions: 'begin' }, lost: HANDSHAKE_FAILURES.lost },
    },
    streaming: {
      description: "Applies the master's writes as they come.",
      on: { lost: 'connecting' },
    },
  },
});

export type SyncState = keyof typeof syncChart.states;
