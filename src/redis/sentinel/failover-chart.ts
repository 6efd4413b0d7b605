import { setup } from 'xstate';

export type FailoverEvent =
  | 'agreedDown'
  | 'forced'
  | 'elected'
  | 'notElected'
  | 'replicaChosen'
  | 'noGoodReplica'
  | 'replicaReachable'
  | 'replicaTimedOut'
  | 'promotionSeen'
  | 'allRepointed'
  | 'outOfTime'
  | 'reset';

export type FailoverAction =
  | 'stand'
  | 'waiveVotes'
  | 'takeOffice'
  | 'announceChoice'
  | 'sendPromotion'
  | 'publishNewAddress'
  | 'end'
  | 'endLate'
  | 'abortUnelected'
  | 'abortWithoutReplica'
  | 'abortUnpromoted'
  | 'standDown';

/**
 * One sentinel's failover of one master. failover.ts sends the events and carries out the actions;
 * the page draws this same definition. `meta.redisName` is the state as SENTINEL MASTER gives it.
 */
export const failoverChart = setup({
  types: { events: {} as { type: FailoverEvent }, meta: {} as { redisName: string } },
  actions: {} as Record<FailoverAction, () => void>,
}).createMachine({
  id: 'failover',
  initial: 'watching',
  // A new address, whether its own doing or a peer's, or SENTINEL RESET.
  on: { reset: '.watching' },
  states: {
    watching: {
      description: 'Waits for a quorum to find the master down.',
      meta: { redisName: 'none' },
      entry: 'standDown',
      on: { agreedDown: 'electing', forced: { target: 'electing', actions: 'waiveVotes' } },
    },
    electing: {
      description: 'Opens a new epoch and asks for votes.',
      meta: { redisName: 'wait_start' },
      entry: 'stand',
      on: { elected: 'selecting', notElected: { target: 'watching', actions: 'abortUnelected' } },
    },
    selecting: {
      description: 'Ranks the replicas.',
      meta: { redisName: 'select_slave' },
      entry: 'takeOffice',
      on: {
        replicaChosen: 'promoting',
        noGoodReplica: { target: 'watching', actions: 'abortWithoutReplica' },
      },
    },
    promoting: {
      description: 'Tells the best replica to become a master.',
      meta: { redisName: 'send_slaveof_noone' },
      entry: 'announceChoice',
      on: {
        replicaReachable: { target: 'confirming', actions: 'sendPromotion' },
        replicaTimedOut: { target: 'watching', actions: 'abortUnpromoted' },
      },
    },
    confirming: {
      description: 'Waits for its INFO to say that it is one.',
      meta: { redisName: 'wait_promotion' },
      on: {
        promotionSeen: 'repointing',
        replicaTimedOut: { target: 'watching', actions: 'abortUnpromoted' },
      },
    },
    repointing: {
      description: 'Spreads the new address and moves the other replicas over.',
      meta: { redisName: 'reconf_slaves' },
      entry: 'publishNewAddress',
      on: {
        allRepointed: { target: 'switching', actions: 'end' },
        outOfTime: { target: 'switching', actions: 'endLate' },
      },
    },
    switching: {
      description: 'Starts watching the new master.',
      meta: { redisName: 'update_config' },
    },
  },
});
