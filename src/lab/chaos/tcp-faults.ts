import { Random } from '../../sim/random.ts';
import { rosterOf } from '../scenario/roster.ts';
import type { Topology } from '../scenario/schema.ts';
import type { TimedAction } from './faults.ts';
import { isTurnOf } from './turns.ts';

/** For one seed in three, a node loses packets for a while, which ends by `endMs`. */
export function tcpFaults(seed: number, topology: Topology, endMs: number): TimedAction[] {
  if (!isTurnOf('packetLoss', seed)) return [];
  const random = new Random(`tcp faults/${seed}`);
  const node = random.pick(rosterOf(topology)).name;
  const at = random.below(endMs);
  return [
    { at, slow: node, loss: random.pick([0.01, 0.05, 0.2]) },
    { at: at + 1 + random.below(endMs - at), unslow: node },
  ];
}
