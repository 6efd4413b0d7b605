import type { Random } from '../../../src/sim/random.ts';
import type { Action } from '../../../src/lab/scenario/action-schema.ts';
import type { ScenarioInput } from '../../../src/lab/scenario/schema.ts';

/** What is done, and what would undo it. */
export type Fault = [action: Action, undoing?: Action];

/** Failovers are quick, so that a short run has room for them. */
export const TOPOLOGIES = {
  standalone: { mode: 'standalone' },
  replication: { mode: 'replication', replicas: 1 },
  sentinel: { mode: 'sentinel', replicas: 1, sentinelConfig: { 'down-after-milliseconds': 500 } },
  cluster: { mode: 'cluster', replicas: 1, config: { 'cluster-node-timeout': 600 } },
} satisfies Record<string, ScenarioInput['topology']>;

const UNDONE_SHARE = 0.6;
/** Steps fall between the instants at which the lab samples, so that there is no doubt which came first. */
const OFF_GRID_MS = 0.37;

/** What can befall any process. */
export function processFaults(name: string, others: string[]): Fault[] {
  return [
    [{ kill: name }, { restart: name }],
    [{ restart: name }],
    [{ stop: name }, { restart: name }],
    [{ pause: name }, { resume: name }],
    [{ powerOff: name }, { powerOn: name }],
    [{ cut: [[name], others.filter((other) => other !== name)] }, { heal: 'all' }],
  ];
}

export function serverFaults(name: string, clients: string[]): Fault[] {
  return [
    ...processFaults(name, clients),
    [{ restart: name, wipe: true }],
    [{ replace: name }],
    [{ run: 'FLUSHALL', node: name }],
    [{ run: 'CLIENT KILL TYPE normal', node: name }],
  ];
}

/** Two to five faults, each from a group picked at random. Some are never undone, so some runs never recover. */
export function drawSteps(random: Random, groups: Fault[][], spanMs: number): (Action & { at: number })[] {
  return Array.from({ length: 2 + random.below(4) }).flatMap(() => {
    const [action, undoing] = random.pick(random.pick(groups));
    const at = random.below(spanMs * 0.8) + OFF_GRID_MS;
    const undone = undoing && random.fraction() < UNDONE_SHARE;
    return [{ ...action, at }, ...(undone ? [{ ...undoing, at: at + 1 + random.below(spanMs / 3) }] : [])];
  });
}

/** In order, on the instants at which the lab samples. The last is the end of the run. */
export function drawMoments(random: Random, count: number, spanMs: number): number[] {
  const moments = Array.from({ length: count - 1 }, () => 200 * (1 + random.below(spanMs / 200 - 1)));
  return [...new Set([...moments, spanMs])].sort((a, b) => a - b);
}
