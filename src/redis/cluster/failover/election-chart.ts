import { Chart, type Rule } from '../../statechart.ts';
import type { ElectionState } from '../inspect-types.ts';

export interface ElectionNames {
  state: ElectionState;
  event: 'tick' | 'promoted' | 'demoted';
  guard:
    /** Its master is not marked FAIL, and no manual failover is ready to start. */
    | 'isMasterUp'
    | 'isUnfit'
    /** Its last attempt, if any, began so long ago that it may plan another. */
    | 'mayPlan'
    | 'hasLapsed'
    | 'hasAsked'
    | 'isOutranked'
    | 'isDelayOver'
    | 'hasMajority';
  action:
    | 'standDown'
    | 'plan'
    | 'giveWay'
    | 'requestVotes'
    | 'takeOver'
    /** Tries the rules again within the same tick. */
    | 'lookAgain';
}

type ElectionRule = Rule<ElectionNames>;

const STAND_DOWN: ElectionRule = { guard: 'isMasterUp', target: 'following', actions: ['standDown'] };
const BAR: ElectionRule = { guard: 'isUnfit', target: 'barred', actions: ['lookAgain'] };
const PLAN: ElectionRule = { guard: 'mayPlan', target: 'waiting', actions: ['plan'] };
const EXPIRE: ElectionRule = { guard: 'hasLapsed', target: 'expired', actions: ['lookAgain'] };

/** A master that fails again soon finds the last attempt still running its course. */
const RESUME: ElectionRule[] = [
  EXPIRE,
  { guard: 'hasAsked', target: 'canvassing', actions: ['lookAgain'] },
  { target: 'waiting', actions: ['lookAgain'] },
];

/** A cluster replica's bid to replace its master. election.ts says what each guard and action means. */
export const electionChart = new Chart<ElectionNames>({
  initial: 'following',
  anyState: { promoted: [{ target: 'master' }] },
  states: {
    following: { on: { tick: [{ guard: 'isMasterUp' }, BAR, PLAN, ...RESUME] } },
    barred: { on: { tick: [STAND_DOWN, { guard: 'isUnfit' }, PLAN, ...RESUME] } },
    waiting: {
      on: {
        tick: [
          STAND_DOWN,
          BAR,
          EXPIRE,
          { guard: 'isOutranked', actions: ['giveWay', 'lookAgain'] },
          { guard: 'isDelayOver', target: 'canvassing', actions: ['requestVotes'] },
        ],
      },
    },
    canvassing: {
      on: {
        tick: [STAND_DOWN, BAR, EXPIRE, { guard: 'hasMajority', target: 'master', actions: ['takeOver'] }],
      },
    },
    expired: { on: { tick: [STAND_DOWN, BAR, PLAN] } },
    master: { on: { demoted: [{ target: 'following' }] } },
  },
});
