import type { Unfitness } from '../../../shared/diagnosis.ts';
import type { ReplicaFilter } from '../../../redis/sentinel/view.ts';

/** A sentinel calls any silent replica down. One that is really running is only out of its reach. */
export function unfitnessOf(filter: ReplicaFilter, isRunning: boolean): Unfitness {
  return filter === 'down' && isRunning ? 'disconnected' : filter;
}
