import { CAPACITY } from '../redis/server/capacity.ts';

const HOUR_MS = 3_600_000;

/** Past one of these, a scenario or an action is refused. */
export const LIMITS = {
  nodes: 1200,
  loads: 100,
  requestsPerSecond: 1_000_000,
  keys: 10_000_000,
  valueBytes: 16 * 2 ** 20,
  steps: 20_000,
  seeds: 1_000_000,
  runMs: 7 * 24 * HOUR_MS,
  clockShiftMs: 10 * 365 * 24 * HOUR_MS,
  scenarioCharacters: 2_000_000,
  linkCharacters: 200_000,
  /** Past one of these, a server refuses the command. */
  data: CAPACITY,
} as const;

/** How much of a run is remembered. Older entries are dropped. */
export const KEPT = {
  logLines: 100_000,
  replies: 20_000,
  replyCharacters: 64_000_000,
  cliJobs: 1000,
  cliCharacters: 4_000_000,
} as const;
