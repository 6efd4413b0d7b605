import type { PlainReply } from '../../../src/redis/protocol/plain.ts';
import type { Experiment, Observations } from '../experiment.ts';
import type { Trial } from '../trial.ts';

const PFAIL = /possibly failing/;
const FAIL = /as failing \(quorum reached\)|^FAIL message received/;
const STATE_FAIL = /Cluster state changed: fail/;
const STATE_OK = /Cluster state changed: ok/;
const ELECTION_START = /Starting a failover election/;
const ELECTION_WON = /Failover election won/;
const DEMOTED = /Reconfiguring myself as a replica/;
/** Keys in slots of `m1` and of `m3`. */
const LOST_KEY = 'b';
const SAFE_KEY = 'a';
const PROBE_PERIOD_MS = 250;

const PROCESS_START =
  'a real process took 9 to 70 ms to load and start, which is nearly all of this time. A simulated one starts at once.';
const SCHEDULING =
  'a few round trips and disk syncs. The real spread of a few milliseconds is processes waiting for two shared cores.';

function scenario(timeoutMs: number, replicas: number): Experiment['scenario'] {
  const config = { 'cluster-node-timeout': timeoutMs, loglevel: 'debug' };
  return { topology: { mode: 'cluster', masters: 3, replicas, config } };
}

/** In the spelling of the real trials, where `m1` is the failed node and `r1` the promoted one. */
function spell(trial: Trial, reply: PlainReply): string {
  if (typeof reply === 'string') return reply;
  if (typeof reply !== 'object' || reply === null || Array.isArray(reply)) return JSON.stringify(reply);
  const roleAt = (host: string): string =>
    host === trial.run.world.nodes.get('m1')?.address.host
      ? 'failed'
      : host === trial.run.world.nodes.get('r1')?.address.host
        ? 'promoted'
        : host;
  const text = reply.error.replace(
    /\d+ ([\d.]+):\d+$/,
    (_, host: string) => `<slot> 127.0.0.1:<${roleAt(host)}>`,
  );
  return `-${text}`;
}

type Probes = Record<string, [node: string, command: string]>;

const SURVIVOR_PROBES: Probes = {
  survivor_get_dead_slot: ['m3', `GET ${LOST_KEY}`],
  survivor_get_own_slot: ['m3', `GET ${SAFE_KEY}`],
};

/** Repeats each command until the end, and returns the different replies that each got in turn. */
async function probe(trial: Trial, probes: Probes, isOver: () => boolean): Promise<Record<string, string>> {
  const seen = new Map(Object.keys(probes).map((name) => [name, [] as string[]]));
  for (let isLast = false; !isLast; await trial.advance(isLast ? 0 : PROBE_PERIOD_MS)) {
    isLast = isOver() || trial.nowMs > 120_000;
    for (const [name, [node, command]] of Object.entries(probes)) {
      const reply = spell(trial, await trial.command(node, command));
      if (seen.get(name)?.at(-1) !== reply) seen.get(name)?.push(reply);
    }
  }
  return Object.fromEntries(Array.from(seen, ([name, replies]) => [name, replies.join(' | ')]));
}

async function prepare(trial: Trial, timeoutMs: number): Promise<void> {
  await trial.command('m1', `SET ${LOST_KEY} v`);
  await trial.command('m3', `SET ${SAFE_KEY} v`);
  await trial.idle(timeoutMs);
  trial.startClock();
}

async function slotHealth(trial: Trial): Promise<Observations['outcomes']> {
  const info = (await trial.command('m3', 'CLUSTER INFO')) as string;
  const values = Array.from(
    info.matchAll(/^cluster_(?:state|slots_(?:ok|p?fail)):(\w+)/gm),
    ([, value]) => value,
  );
  return { state_slotsOk_slotsPfail_slotsFail: values.join(' | ') };
}

function detection(trial: Trial): NonNullable<Observations['milestones']> {
  return {
    first_pfail: trial.first(PFAIL),
    first_pfail_on_master: trial.first(PFAIL, /^m/),
    first_fail: trial.first(FAIL),
    last_fail: trial.last(FAIL),
    first_state_fail: trial.first(STATE_FAIL),
    last_state_fail: trial.last(STATE_FAIL),
    election_start: trial.first(ELECTION_START),
  };
}

function lostMaster(fault: 'kill' | 'stop', timeoutMs: number): Experiment {
  return {
    id: `B.3m3r_nt${timeoutMs}_${fault}`,
    title: `${fault === 'kill' ? 'SIGKILL' : 'SIGSTOP'} on a master of 3+3, node timeout ${timeoutMs / 1000} s`,
    scenario: scenario(timeoutMs, 1),
    async perform(trial) {
      await prepare(trial, timeoutMs);
      await trial.do(fault === 'kill' ? { kill: 'm1' } : { pause: 'm1' });
      const probes: Probes = { ...SURVIVOR_PROBES, replica_get_dead_slot: ['r1', `GET ${LOST_KEY}`] };
      const outcomes = await probe(trial, probes, () => trial.lines(STATE_OK).length === 5);
      const milestones = {
        ...detection(trial),
        election_scheduled: trial.first(/Start of election delayed/),
        election_won: trial.first(ELECTION_WON),
        all_ok: trial.last(STATE_OK),
        clusterdown_window: (trial.last(STATE_OK) ?? NaN) - (trial.first(STATE_FAIL) ?? NaN),
      };
      trial.startClock();
      await trial.do(fault === 'kill' ? { restart: 'm1' } : { resume: 'm1' });
      const demotedMs = await trial.until(DEMOTED, 'm1');
      return { milestones: { ...milestones, old_master_demoted_from_return: demotedMs }, outcomes };
    },
    explanations: { old_master_demoted_from_return: fault === 'kill' ? PROCESS_START : SCHEDULING },
  };
}

const manualFailover: Experiment = {
  id: 'B.manual_failover',
  title: 'CLUSTER FAILOVER in 3+3',
  scenario: scenario(5000, 1),
  async perform(trial) {
    const onMaster = await trial.command('m1', 'CLUSTER FAILOVER');
    await trial.command('r1', 'PING');
    await prepare(trial, 5000);
    const reply = await trial.command('r1', 'CLUSTER FAILOVER');
    const write = await trial.command('m1', `SET ${LOST_KEY} v`);
    await trial.advance(1000);
    return {
      milestones: {
        election_start: trial.first(ELECTION_START),
        election_won: trial.first(ELECTION_WON),
        old_master_demoted: trial.first(DEMOTED, 'm1'),
        first_state_fail: trial.first(STATE_FAIL),
      },
      outcomes: {
        reply: spell(trial, reply),
        reply_on_a_master: spell(trial, onMaster),
        old_master_set: spell(trial, write),
      },
    };
  },
  explanations: {
    election_start:
      'both take under a millisecond, so each trial reads 0 or 1. Logs are stamped in whole milliseconds, so ' +
      "the real 0.5 ms reads 1 in half the trials, and the lab's 0.1 ms seldom does.",
    first_state_fail:
      'seen in 1 real trial of 20. It takes a node that hears of the demotion before it hears of the winner.',
  },
};

const noReplica: Experiment = {
  id: 'B.no_replica_coverage_yes',
  title: 'SIGKILL on one of three masters without replicas, restarted 2 s after FAIL',
  scenario: scenario(5000, 0),
  async perform(trial) {
    await prepare(trial, 5000);
    await trial.do({ kill: 'm1' });
    const probes: Probes = { ...SURVIVOR_PROBES, survivor_set_own_slot: ['m3', `SET ${SAFE_KEY} v`] };
    const seen = await probe(trial, probes, () => trial.lines(FAIL).length === 2);
    const outcomes = { ...seen, ...(await slotHealth(trial)) };
    await trial.advance((trial.last(FAIL) ?? 0) + 2000 - trial.nowMs);
    const milestones = { ...detection(trial), restarted_at: trial.nowMs };
    await trial.do({ restart: 'm1' });
    const clearedMs = await trial.until(/Clear FAIL state/, undefined, { count: 2 });
    const okMs = await trial.until(STATE_OK, undefined, { count: 3, limitMs: 10_000 });
    return { milestones: { ...milestones, fail_cleared_everywhere: clearedMs, all_ok: okMs }, outcomes };
  },
};

const twoOfThree: Experiment = {
  id: 'B.two_of_three_killed',
  title: 'SIGKILL on two masters of 3+3',
  scenario: scenario(5000, 1),
  async perform(trial) {
    await prepare(trial, 5000);
    await trial.do({ kill: 'm1' });
    await trial.do({ kill: 'm2' });
    const seen = await probe(trial, SURVIVOR_PROBES, () => trial.nowMs > 25_000);
    return {
      milestones: { ...detection(trial), surviving_master_state_fail: trial.first(STATE_FAIL, 'm3') },
      outcomes: { ...seen, ...(await slotHealth(trial)) },
    };
  },
};

export const CLUSTER_FAILOVER_EXPERIMENTS: Experiment[] = [
  lostMaster('kill', 5000),
  lostMaster('stop', 5000),
  lostMaster('kill', 15_000),
  manualFailover,
  noReplica,
  twoOfThree,
];
