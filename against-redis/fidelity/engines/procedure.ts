import { LOOPBACK_NETWORK } from '../../../src/cli/compare/common-ground.ts';
import { checkScenario } from '../../../src/lab/scenario/check.ts';
import type { Action } from '../../../src/lab/scenario/action-schema.ts';
import type { Scenario, ScenarioInput } from '../../../src/lab/scenario/schema.ts';
import type { LogLine } from '../../../src/lab/transcript.ts';
import { ENGINE_NAMES, type EngineName } from '../../../src/shared/engines.ts';
import { Random } from '../../../src/sim/random.ts';

// The procedure of docs/contributor/failover-trials.md, which the real trials and the lab's both follow.

export type Milestones = Record<string, number | undefined>;

/** A kind of deployment, and what is timed in it. Its log lines count from the fault. */
interface Deployment {
  name: string;
  topology: ScenarioInput['topology'];
  /** The period of its slowest timer, over which the faults are spread. */
  periodMs: number;
  isOver(lines: readonly LogLine[], nowMs: number): boolean;
  milestonesIn(lines: readonly LogLine[]): Milestones;
}

export interface Failover {
  id: string;
  title: string;
  engine: EngineName;
  deployment: Deployment;
  fault: Action;
  config?: Record<string, string>;
}

/** A replica reports its offset once a second, so by then the master knows that it has the write. */
const EARLIEST_FAULT_MS = 1100;
const LONGEST_TRIAL_MS = 30_000;
/** How long a cluster is given to hear of the winner. */
const AFTERMATH_MS = 1500;

const FAIL = /as failing \(quorum reached\)|^FAIL message received/;
const WON = /^Failover election won/;
const SWITCHED = /^\+switch-master/;

function timesOf(lines: readonly LogLine[], pattern: RegExp): number[] {
  return lines.filter(({ text }) => pattern.test(text)).map(({ at }) => at);
}

const SENTINEL: Deployment = {
  name: 'sentinel',
  topology: { mode: 'sentinel', replicas: 2, quorum: 2, sentinelConfig: { 'down-after-milliseconds': 3000 } },
  periodMs: 10_000,
  isOver: (lines) => timesOf(lines, SWITCHED).length >= 3,
  milestonesIn: (lines) => ({
    first_sdown: timesOf(lines, /^\+sdown master/).at(0),
    first_odown: timesOf(lines, /^\+odown/).at(0),
    elected_leader: timesOf(lines, /^\+elected-leader/).at(0),
    promoted_slave: timesOf(lines, /^\+promoted-slave/).at(0),
    first_switch_master: timesOf(lines, SWITCHED).at(0),
    last_switch_master: timesOf(lines, SWITCHED).at(2),
  }),
};

const CLUSTER: Deployment = {
  name: 'cluster',
  topology: { mode: 'cluster', masters: 3, replicas: 1, config: { 'cluster-node-timeout': 5000 } },
  periodMs: 5000,
  isOver: (lines, nowMs) => timesOf(lines, WON).some((wonMs) => nowMs >= wonMs + AFTERMATH_MS),
  milestonesIn(lines) {
    const [failMs, wonMs] = [FAIL, WON].map((pattern) => timesOf(lines, pattern).at(0));
    return {
      first_fail: failMs,
      election_start: timesOf(lines, /^Starting a failover election/).at(0),
      election_won: wonMs,
      fail_to_won: failMs === undefined || wonMs === undefined ? undefined : wonMs - failMs,
      all_ok: timesOf(lines, /^Cluster state changed: ok/).at(-1),
    };
  },
};

/** The same without the milestones of a failure, which an orderly handover does not have. */
function orderly(deployment: Deployment, names: readonly string[]): Deployment {
  const milestonesIn = (lines: readonly LogLine[]): Milestones => {
    const all = deployment.milestonesIn(lines);
    return Object.fromEntries(names.map((name) => [name, all[name]]));
  };
  return { ...deployment, milestonesIn };
}

const SIGNALS = { SIGKILL: { kill: 'm1' }, SIGTERM: { stop: 'm1' } };

export const FAILOVERS: Failover[] = [
  ...ENGINE_NAMES.flatMap((engine) =>
    [SENTINEL, CLUSTER].flatMap((deployment) =>
      Object.entries(SIGNALS).map(([signal, fault]) => ({
        id: `${engine}.${deployment.name}.${signal}`,
        title: '',
        engine,
        deployment,
        fault,
      })),
    ),
  ),
  {
    id: 'valkey-9.1.cluster.handover',
    title: 'SIGTERM with `shutdown-on-sigterm failover`',
    engine: 'valkey-9.1',
    deployment: orderly(CLUSTER, ['election_start', 'election_won']),
    fault: SIGNALS.SIGTERM,
    config: { 'shutdown-on-sigterm': 'failover' },
  },
  {
    id: 'valkey-9.1.sentinel.handover',
    title: '`SENTINEL FAILOVER mymaster COORDINATED`',
    engine: 'valkey-9.1',
    deployment: orderly(SENTINEL, [
      'elected_leader',
      'promoted_slave',
      'first_switch_master',
      'last_switch_master',
    ]),
    fault: { run: 'SENTINEL FAILOVER mymaster COORDINATED', node: 's1' },
  },
];

/** One trial. The seed decides when each process is launched and when the fault is struck. */
export function scenarioOf({ engine, deployment, fault, config }: Failover, seed: number): Scenario {
  const { topology, periodMs } = deployment;
  const faultMs = EARLIEST_FAULT_MS + new Random(`fault/${seed}`).below(periodMs);
  return checkScenario({
    version: 1,
    seed,
    network: LOOPBACK_NETWORK,
    topology: { ...topology, engine, config: { ...topology.config, ...config } },
    // In a cluster, the slot of this key is one of m1's.
    steps: [
      { at: 0, run: 'SET b v', node: 'm1' },
      { at: faultMs, ...fault },
    ],
    until: faultMs + LONGEST_TRIAL_MS,
  });
}

/** The lines from a moment on, timed from it in whole milliseconds. */
export function linesSince(lines: readonly LogLine[], startMs: number): LogLine[] {
  return lines.map((line) => ({ ...line, at: Math.floor(line.at) - startMs })).filter(({ at }) => at >= 0);
}
