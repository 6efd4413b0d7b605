import type { LockOptions } from '../../lab/locks/schema.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import { REDLOCK_MASTERS } from '../../lessons/lock-table.ts';

export type LockChanges = Partial<Pick<LockOptions, 'kind' | 'fencing' | 'fenceReads'>>;

/** The same scenario and the same faults, under another lock. What it expected was of the old one. */
export function withLock(scenario: Scenario, changes: LockChanges): Scenario {
  const { topology, steps } = scenario;
  const locks = { ...(scenario.locks as LockOptions), ...changes };
  const changed = {
    ...scenario,
    locks,
    expect: undefined,
    steps: steps?.map((step) => ('breakpoint' in step && step.before ? { ...step, orLater: true } : step)),
  };
  if (changes.kind !== 'redlock') return changed;
  // Redlock needs several masters, and does not wait for replicas.
  const hasOneMaster = topology.mode !== 'cluster' && (topology.masters ?? 1) === 1;
  return {
    ...changed,
    locks: { ...locks, wait: undefined },
    topology: hasOneMaster ? withMasters(topology, REDLOCK_MASTERS) : topology,
  };
}

/** Back to one master, which is all that any lock but Redlock uses. */
export function withFewerMasters(scenario: Scenario): Scenario {
  const { topology } = scenario;
  return topology.mode === 'cluster' ? scenario : { ...scenario, topology: withMasters(topology, 1) };
}

function withMasters(topology: Scenario['topology'], masters: number): Scenario['topology'] {
  return { ...topology, masters, replicas: [topology.replicas].flat()[0] };
}
