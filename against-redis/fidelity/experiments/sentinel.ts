import type { PlainReply } from '../../../src/redis/protocol/plain.ts';
import type { Experiment, Observations } from '../experiment.ts';
import type { Trial } from '../trial.ts';

const SENTINELS = ['s1', 's2', 's3'];
const PING_PERIOD_MS = 1000;
const FORCE_FAILOVER = 'SENTINEL FAILOVER mymaster';
const SDOWN = /^\+sdown master/;
const ODOWN = /^\+odown/;
const TRIED = /^\+try-failover/;
const ELECTED = /^\+elected-leader/;
const SWITCHED = /^\+switch-master/;
const DEMOTED = /^\+convert-to-slave/;

/** `loglevel verbose` logs the role changes, which the real trials heard through Pub/Sub. */
function deployment(downAfterMs: number, quorum = 2, priorities = [100, 100]): Experiment['scenario'] {
  const replicas = priorities.map(
    (priority, index) => [`r${index + 1}`, { config: { 'replica-priority': priority } }] as const,
  );
  return {
    topology: {
      mode: 'sentinel',
      replicas: replicas.length,
      quorum,
      sentinelConfig: { 'down-after-milliseconds': downAfterMs, loglevel: 'verbose' },
      nodes: Object.fromEntries(replicas),
    },
  };
}

/** As in the real records: up to the replicas that it lists on switching. */
function eventsOf(trial: Trial, sentinel: string): string {
  const names = trial.lines(/^[+-](?!sdown sentinel)/, sentinel).map(({ text }) => text.split(' ')[0]);
  return names.join(' ').replace(/(\+switch-master( \+slave(?= |$))*).*/, '$1');
}

function eventsByPart(trial: Trial): Observations['outcomes'] {
  const followers = SENTINELS.filter((name) => trial.first(TRIED, name) === undefined);
  return {
    leader_events: trial.lines(ELECTED).map(({ node }) => eventsOf(trial, node)),
    follower_events: followers.map((name) => eventsOf(trial, name)),
  };
}

function textOf(reply: PlainReply): string {
  return typeof reply === 'string' ? reply : `-${(reply as { error: string }).error}`;
}

function milestonesOf(trial: Trial): Observations['milestones'] {
  return {
    first_sdown: trial.first(SDOWN),
    first_odown: trial.first(ODOWN),
    elected_leader: trial.first(ELECTED),
    abort_no_good_slave: trial.first(/^-failover-abort-no-good-slave/),
    replica_became_master: trial.first(/^MASTER MODE enabled/),
    promoted_slave: trial.first(/^\+promoted-slave/),
    first_switch_master: trial.first(SWITCHED),
    last_switch_master: trial.last(SWITCHED),
  };
}

async function untilAllSwitched(trial: Trial): Promise<Observations> {
  await trial.until(SWITCHED, /^s/, { count: SENTINELS.length });
  return { milestones: milestonesOf(trial), outcomes: eventsByPart(trial) };
}

function lostMaster(id: string, signal: 'SIGKILL' | 'SIGSTOP', downAfterMs: number): Experiment {
  return {
    id,
    title: `${signal} on the master, down-after ${downAfterMs / 1000} s`,
    scenario: deployment(downAfterMs),
    async perform(trial) {
      trial.startClock();
      await trial.do(signal === 'SIGKILL' ? { kill: 'm1' } : { pause: 'm1' });
      const { milestones, outcomes } = await untilAllSwitched(trial);
      await trial.advance(PING_PERIOD_MS);
      await trial.idle(PING_PERIOD_MS);
      trial.startClock();
      await trial.do(signal === 'SIGKILL' ? { restart: 'm1' } : { resume: 'm1' });
      return {
        milestones: { ...milestones, convert_to_slave_from_return: await trial.until(DEMOTED) },
        outcomes,
      };
    },
  };
}

/** One sentinel is left, and is watched until it has stood `attempts` times or `limitMs` is over. */
function minority(id: string, title: string, quorum: number, attempts: 1 | 2, limitMs: number): Experiment {
  return {
    id,
    title,
    scenario: deployment(1000, quorum),
    async perform(trial) {
      await trial.do({ kill: 's2' });
      await trial.do({ kill: 's3' });
      await trial.until(/^\+sdown sentinel/, 's1', { count: 2 });
      trial.startClock();
      await trial.do({ kill: 'm1' });
      const abortedMs = await trial.until(/^-failover-abort-not-elected/, 's1', { limitMs });
      if (attempts === 2) await trial.until(TRIED, 's1', { count: 2, limitMs });
      const [triedMs, retriedMs] = trial.lines(TRIED).map(({ at }) => at);
      return {
        milestones: {
          sdown: trial.first(SDOWN),
          odown: trial.first(ODOWN),
          try_failover: triedMs,
          abort_not_elected: abortedMs,
          retry_gap: retriedMs && retriedMs - triedMs,
        },
        outcomes: {
          events: eventsOf(trial, 's1'),
          ckquorum: textOf(await trial.command('s1', 'SENTINEL CKQUORUM mymaster')),
        },
      };
    },
  };
}

const manualFailover: Experiment = {
  id: 'A.manual_failover',
  title: 'SENTINEL FAILOVER with a healthy master',
  scenario: deployment(5000),
  async perform(trial) {
    trial.startClock();
    const reply = textOf(await trial.command('s1', FORCE_FAILOVER));
    const secondReply = textOf(await trial.command('s1', FORCE_FAILOVER));
    const { milestones, outcomes } = await untilAllSwitched(trial);
    return {
      milestones: { ...milestones, convert_to_slave: await trial.until(DEMOTED) },
      outcomes: { ...outcomes, reply, second_call_reply: secondReply },
    };
  },
};

const byPriority: Experiment = {
  id: 'A.priority_0_10_100',
  title: 'SIGKILL on the master, replicas of priority 0, 10 and 100',
  scenario: deployment(1000, 2, [0, 10, 100]),
  async perform(trial) {
    trial.startClock();
    await trial.do({ kill: 'm1' });
    return untilAllSwitched(trial);
  },
};

const noneEligible: Experiment = {
  id: 'A.priority_all_0',
  title: 'SIGKILL on the master, every replica of priority 0',
  scenario: deployment(1000, 2, [0, 0]),
  async perform(trial) {
    trial.startClock();
    await trial.do({ kill: 'm1' });
    await trial.advance(5000);
    const seen = { milestones: milestonesOf(trial), outcomes: eventsByPart(trial) };
    const reply = textOf(await trial.command('s1', FORCE_FAILOVER));
    return { ...seen, outcomes: { ...seen.outcomes, sentinel_failover_reply: reply } };
  },
};

/** Each strikes as soon as the deployment has settled. That is inferred: see docs/contributor/recorded-experiments.md. */
export const SENTINEL_EXPERIMENTS: Experiment[] = [
  lostMaster('A.s3_q2_da1000_kill', 'SIGKILL', 1000),
  lostMaster('A.s3_q2_da5000_kill', 'SIGKILL', 5000),
  lostMaster('A.s3_q2_da5000_stop', 'SIGSTOP', 5000),
  manualFailover,
  byPriority,
  noneEligible,
  minority('A.minority_q1', 'one sentinel of three left, quorum 1', 1, 1, 20_000),
  minority(
    'A.minority_q1_retry',
    'one sentinel of three left, quorum 1, until it tries again',
    1,
    2,
    400_000,
  ),
  minority('A.minority_q2', 'one sentinel of three left, quorum 2', 2, 1, 20_000),
];
