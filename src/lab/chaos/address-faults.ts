import { Random } from '../../sim/random.ts';
import { checkScenario } from '../scenario/check.ts';
import { rosterOf } from '../scenario/roster.ts';
import type { Scenario } from '../scenario/schema.ts';
import type { TimedAction } from './faults.ts';
import { isTurnOf } from './turns.ts';

/** The last is long enough to cause TILT. */
const LOOK_UP_DELAYS_MS = [0, 300, 2500];

/**
 * For one seed in five, a node returns at a new address before `endMs`. Where nodes know each other by name, a name also
 * vanishes for a while. Servers that know each other by address never find one that has moved, so `mustMend` gives them names.
 */
export function withAddressFaults(scenario: Scenario, endMs: number, mustMend: boolean): Scenario {
  const { seed = 0, topology, steps = [] } = scenario;
  if (!isTurnOf('newAddress', seed)) return scenario;
  const random = new Random(`address faults/${seed}`);
  const removed = steps.flatMap((step) =>
    'remove' in step ? step.remove : 'replace' in step ? step.replace : [],
  );
  const staying = rosterOf(topology).filter(({ name }) => !removed.includes(name));
  if (staying.length === 0) return scenario;
  const masters = staying.filter(({ role }) => role === 'master');
  const pickNode = (): string => random.pick(masters.length > 0 && random.below(2) ? masters : staying).name;
  const faults: TimedAction[] = [{ at: random.below(endMs), restart: pickNode(), newIp: true }];
  const isByName = topology.mode !== 'cluster' && mustMend ? true : random.below(2) === 1;
  if (isByName) {
    const [name, at] = [pickNode(), random.below(endMs)];
    faults.push(
      { at, dns: name, to: 'none', delay: random.pick(LOOK_UP_DELAYS_MS) },
      { at: at + random.below(endMs - at), dns: name, to: name },
    );
  }
  return checkScenario({
    ...scenario,
    topology: { ...topology, addressing: isByName ? 'name' : 'ip' },
    steps: [...steps, ...faults],
  });
}
