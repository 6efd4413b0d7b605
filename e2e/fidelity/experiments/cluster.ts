import { CLUSTER_FAILOVER_EXPERIMENTS } from './cluster-failover.ts';
import { CLUSTER_GOSSIP_EXPERIMENTS } from './cluster-gossip.ts';
import type { Experiment } from '../experiment.ts';

export const CLUSTER_EXPERIMENTS: Experiment[] = [
  ...CLUSTER_FAILOVER_EXPERIMENTS,
  ...CLUSTER_GOSSIP_EXPERIMENTS,
];
