import { assign, setup } from 'xstate';

/** The replica that the chart drives. */
export interface Candidate {
  /** Its last attempt is so long ago that it may plan another. */
  readonly mayPlan: boolean;
  readonly hasLapsed: boolean;
  readonly hasAsked: boolean;
  readonly votesNeeded: number;
  plan(): void;
  giveWay(): void;
  requestVotes(): void;
  takeOver(): void;
}

export type ElectionEvent =
  | { type: 'VOTE'; voterId: string }
  | {
      type:
        | 'MASTER_LOST'
        | 'MASTER_BACK'
        | 'UNFIT'
        | 'OUTRANKED'
        | 'DELAY_OVER'
        | 'TALLY'
        | 'TIMED_OUT'
        | 'RETRY'
        | 'PROMOTED'
        | 'DEMOTED';
    };

interface Context {
  candidate: Candidate;
  voterIds: string[];
}

/** A master that fails again soon finds the last attempt still running its course. */
const STAND = [
  { guard: 'mayPlan', target: 'waiting', actions: ['clearVotes', 'plan'] },
  { guard: 'hasLapsed', target: 'expired' },
  { guard: 'hasAsked', target: 'canvassing' },
  { target: 'waiting' },
] as const;

const STEP_BACK = { MASTER_BACK: 'following', UNFIT: 'barred' } as const;

/** A cluster replica's election. A manual failover enters it as MASTER_LOST too. */
export const electionMachine = setup({
  types: {} as { context: Context; events: ElectionEvent; input: Candidate },
  guards: {
    mayPlan: ({ context }) => context.candidate.mayPlan,
    hasLapsed: ({ context }) => context.candidate.hasLapsed,
    hasAsked: ({ context }) => context.candidate.hasAsked,
    hasMajority: ({ context }) => context.voterIds.length >= context.candidate.votesNeeded,
  },
  actions: {
    clearVotes: assign({ voterIds: [] }),
    countVote: assign({
      voterIds: ({ context, event }) =>
        event.type === 'VOTE' ? [...context.voterIds, event.voterId] : context.voterIds,
    }),
    plan: ({ context }) => context.candidate.plan(),
    giveWay: ({ context }) => context.candidate.giveWay(),
    requestVotes: ({ context }) => context.candidate.requestVotes(),
    takeOver: ({ context }) => context.candidate.takeOver(),
  },
}).createMachine({
  id: 'election',
  context: ({ input }) => ({ candidate: input, voterIds: [] }),
  initial: 'following',
  on: { PROMOTED: '.master', VOTE: { actions: 'countVote' } },
  states: {
    following: {
      description: 'Its master is up, as far as it knows.',
      on: { MASTER_LOST: STAND, UNFIT: 'barred' },
    },
    barred: {
      description: 'Its master has failed, but it may not stand.',
      on: { MASTER_LOST: STAND, MASTER_BACK: 'following' },
    },
    waiting: {
      description:
        'It waits 500 ms, up to 500 more at random, and a second for each replica that has more data.',
      on: {
        ...STEP_BACK,
        OUTRANKED: { actions: 'giveWay' },
        DELAY_OVER: { target: 'canvassing', actions: 'requestVotes' },
        TIMED_OUT: 'expired',
      },
    },
    canvassing: {
      description: 'It has raised the epoch and asked every master for its vote.',
      on: {
        ...STEP_BACK,
        TALLY: { guard: 'hasMajority', target: 'master', actions: 'takeOver' },
        TIMED_OUT: 'expired',
      },
    },
    expired: {
      description: 'No majority came in time. It waits as long again before another try.',
      on: { ...STEP_BACK, RETRY: { target: 'waiting', actions: ['clearVotes', 'plan'] } },
    },
    master: {
      description: 'It is a master.',
      on: { DEMOTED: 'following' },
    },
  },
});
