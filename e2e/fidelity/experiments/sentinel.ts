import type { Experiment } from '../experiment.ts';

export const SENTINEL_EXPERIMENTS: Experiment[] = [];
