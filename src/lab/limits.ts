import { CAPACITY } from '../redis/server/capacity.ts';
import { LARGEST_FILE_BYTES } from '../shared/file-limit.ts';

const HOUR_MS = 3_600_000;

/** Past one of these, a scenario or an action is refused. */
export const LIMITS = {
  nodes: 1200,
  /** Masters times sentinels squared: each sentinel keeps every other in mind, once for each master. */
  sentinelPairs: 40_000,
  /** Those that `hosts` describes. Each has at most one zone. */
  hosts: 2000,
  /** In the topology's `names`. */
  names: 1000,
  loads: 100,
  programs: 50,
  /** Of one program. */
  codeCharacters: 100_000,
  requestsPerSecond: 1_000_000,
  keys: 10_000_000,
  valueBytes: 16 * 2 ** 20,
  /** Planned or done by hand: a run remembers every action as a step, so that it can be replayed. */
  steps: 1_000_000,
  /** In one step, and in the rest of a scenario. */
  values: 50_000,
  actionCharacters: 256_000_000,
  /** Snapshots and AOFs, on all disks together. */
  diskBytes: 2 ** 30,
  seeds: 1_000_000,
  runMs: 7 * 24 * HOUR_MS,
  clockShiftMs: 10 * 365 * 24 * HOUR_MS,
  scenarioCharacters: 2_000_000,
  fileBytes: LARGEST_FILE_BYTES,
  linkCharacters: 200_000,
  /** Past one of these, a server refuses the command. */
  data: CAPACITY,
} as const;

/** How much of a run is remembered. Older entries are dropped. */
export const KEPT = {
  logLines: 100_000,
  replies: 20_000,
  replyCharacters: 64_000_000,
  /** Of all that users' programs print. */
  outputLines: 20_000,
  cliJobs: 1000,
  /** Of one run of redis-cli, and of all. */
  cliCharacters: 4_000_000,
  allCliCharacters: 64_000_000,
} as const;
