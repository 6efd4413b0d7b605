import type { Experiment } from '../experiment.ts';

export const CLUSTER_EXPERIMENTS: Experiment[] = [];
