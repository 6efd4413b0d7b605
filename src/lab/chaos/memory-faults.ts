import { Random } from '../../sim/random.ts';
import { rosterOf } from '../scenario/roster.ts';
import type { Topology } from '../scenario/schema.ts';
import type { TimedAction } from './faults.ts';
import { isTurnOf } from './turns.ts';

const FAULT_MS = 200;

/** For two seeds in seven, a server runs out of memory or loses its saving child, and is restarted by `endMs`. */
export function memoryFaults(seed: number, topology: Topology, endMs: number): TimedAction[] {
  const isOutOfMemory = isTurnOf('outOfMemory', seed);
  if (!isOutOfMemory && !isTurnOf('killedChild', seed)) return [];
  const random = new Random(`memory faults/${seed}`);
  const node = random.pick(rosterOf(topology).filter(({ role }) => role !== 'sentinel')).name;
  const at = random.below(endMs - FAULT_MS);
  const remedy = { at: at + FAULT_MS + random.below(endMs - FAULT_MS - at), restart: node };
  if (isOutOfMemory) return [{ at, limitMemory: node, to: '1mb', for: FAULT_MS / 2 }, remedy];
  // A small save is over at once, so a slow disk keeps the child there to be killed.
  return [
    { at, slow: node, fsync: FAULT_MS },
    { at, run: 'BGSAVE', node },
    { at: at + FAULT_MS / 2, killChild: node },
    { at: at + FAULT_MS / 2, unslow: node },
    remedy,
  ];
}
