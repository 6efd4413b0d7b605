import { kindOf } from '../actions/actions.ts';
import { LIMITS } from '../limits.ts';
import type { Step } from '../scenario/action-schema.ts';
import { countsOf, nodeCountOf } from '../scenario/roster.ts';
import type { Scenario } from '../scenario/schema.ts';
import type { Change } from './change.ts';
import { type Difference, settingDifference } from './differences.ts';
import { settingOf } from './settings.ts';

export interface Suggestion {
  change: Change;
  difference: Difference;
}

const MOST_SUGGESTIONS = 8;
const SHORT_WAIT_MS = 1000;
const LONG_WAIT_MS = 5000;
const SLOW_NETWORK_MS = 50;
/** A server that is slowed this much is the subject of its lab. */
const VERY_SLOW_CPU = 100;
const FEW_CORES = 16;

/** Whether it suits the run, the setting's path, and the value to try given the present one. */
type Idea = [suits: boolean, setting: string, tried: (present: unknown) => string | number];

const otherWait = (ms: unknown): number => (Number(ms) > SHORT_WAIT_MS ? SHORT_WAIT_MS : LONG_WAIT_MS);
const other =
  <T extends string | number>(usual: T, changed: T) =>
  (present: unknown): T =>
    String(present) === String(usual) ? changed : usual;

/** A few changes that are worth trying on that run, those nearest to its subject first. */
export function suggestionsFor(recording: Scenario, nowMs: number): Suggestion[] {
  const ofSettings = ideasFor(recording)
    .filter(([suits]) => suits)
    .map(([, setting, tried]): Suggestion => {
      const path = setting.split('.');
      const value = tried(settingOf(recording, path));
      return { change: { setting, value }, difference: settingDifference(recording, path, value) };
    });
  const fault = recording.steps?.findLast((step) => step.at <= nowMs && kindOf(step) === 'fault');
  // Another seed suits every run, and comes last.
  const [first, ...rest] = ofSettings.slice(0, -1);
  const all = [first, ...(fault ? [insteadOf(fault)] : []), ...rest];
  return [...all.slice(0, MOST_SUGGESTIONS - 1), ...ofSettings.slice(-1)];
}

function insteadOf(step: Step): Suggestion {
  const { at } = step;
  const instead =
    'kill' in step ? { at, pause: step.kill } : 'pause' in step ? { at, kill: step.pause } : undefined;
  return { change: { step, instead }, difference: { from: step, to: instead } };
}

function ideasFor(recording: Scenario): Idea[] {
  const { topology, locks, app } = recording;
  const { mode } = topology;
  const { masters, replicas, sentinels } = countsOf(topology);
  const hasReplicas = replicas.every((count) => count > 0);
  const canGrow =
    mode !== 'standalone' && new Set(replicas).size === 1 && nodeCountOf(topology) + masters <= LIMITS.nodes;
  const backlog = topology.config?.['repl-backlog-size'];
  const limitsMemory = Boolean(topology.config?.maxmemory);
  return [
    [locks !== undefined, 'locks.lease', (ms) => Math.min(LIMITS.runMs, Number(ms) * 3)],
    [locks !== undefined && locks.kind !== 'watchdog', 'locks.kind', () => 'watchdog'],
    [locks !== undefined, 'locks.fencing', other('none', 'incr')],
    [limitsMemory, 'topology.config.maxmemory-policy', other('allkeys-lru', 'allkeys-lfu')],
    [
      app?.database?.hotQuery !== undefined,
      'app.database.hotQuery',
      (ms) => Math.min(LIMITS.runMs, Number(ms) * 2 || SHORT_WAIT_MS),
    ],
    [
      app !== undefined,
      'app.database.cores',
      (cores) => (Number(cores) > FEW_CORES ? FEW_CORES : 4 * Number(cores)),
    ],
    [app !== undefined, 'app.ttl', (ms) => (Number(ms) > LONG_WAIT_MS ? LONG_WAIT_MS : 60_000)],
    [limitsMemory, 'topology.config.maxmemory-samples', other(5, 10)],
    [
      hasReplicas && typeof backlog === 'number',
      'topology.config.repl-backlog-size',
      (size) => Number(size) * 4,
    ],
    [(topology.cpu ?? 1) >= VERY_SLOW_CPU, 'topology.cpu', (cpu) => Math.round(Number(cpu) / 2)],
    [mode === 'sentinel', 'topology.sentinelConfig.down-after-milliseconds', otherWait],
    [mode === 'cluster', 'topology.config.cluster-node-timeout', otherWait],
    [hasReplicas, 'topology.config.min-replicas-to-write', other(0, 1)],
    [sentinels > 1, 'topology.quorum', (quorum) => (quorum === sentinels ? sentinels - 1 : sentinels)],
    [mode === 'cluster', 'topology.config.cluster-require-full-coverage', other('yes', 'no')],
    [canGrow, 'topology.replicas', (count) => Number(count) + 1],
    [true, 'topology.config.appendonly', other('no', 'yes')],
    [true, 'network.latency', (ms) => (Number(ms) < SLOW_NETWORK_MS ? SLOW_NETWORK_MS : 1)],
    [true, 'seed', (seed) => (Number(seed) + 1) % Number.MAX_SAFE_INTEGER],
  ];
}
