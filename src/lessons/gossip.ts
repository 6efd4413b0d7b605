import type { ScenarioInput } from '../lab/scenario/schema.ts';

/**
 * Masters only, so that every node's suspicion counts, and one spare to be the first newcomer. Without
 * full coverage a dead master does not stop the others, which is another lesson.
 */
export const GOSSIP_LAB = {
  version: 1,
  title: 'Gossip',
  topology: {
    mode: 'cluster',
    masters: 10,
    replicas: 0,
    spares: 1,
    config: { 'cluster-node-timeout': 5000, 'cluster-require-full-coverage': 'no' },
  },
} satisfies ScenarioInput;
