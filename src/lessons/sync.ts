import type { Step } from '../lab/scenario/action-schema.ts';
import type { ScenarioInput } from '../lab/scenario/schema.ts';

/**
 * Writes a second, and the size of each. Redis trims the backlog by whole blocks of 20 kB, so at the smallest size
 * each write fills one block, and the backlog holds a steady number of them.
 */
const VALUE_BYTES: Record<number, number> = { 2: 20_405, 10: 4000, 50: 2000, 250: 1000 };
export const SYNC_SIZES = Object.keys(VALUE_BYTES).map(Number);

/** In seconds of writes: what the backlog holds, and what the data set comes to. */
const BACKLOG_SECONDS = 4.9;
const DATA_SECONDS = 30;
const SNAPSHOT_SECONDS = 3;

/** Both servers start with the same keys, and the link between them is slow enough to watch a snapshot cross. */
export function syncSettings(rate: number): Pick<ScenarioInput, 'topology' | 'load'> & { steps: Step[] } {
  const [valueSize, keys] = [VALUE_BYTES[rate], rate * DATA_SECONDS];
  const config = {
    'repl-backlog-size': Math.round(rate * valueSize * BACKLOG_SECONDS),
    // A snapshot from disk says how long it is, and these values would compress to nothing.
    'repl-diskless-sync': 'no',
    rdbcompression: 'no',
  };
  return {
    topology: { mode: 'replication', replicas: 1, config },
    load: [{ name: 'shop', rate, keys: keys - 1, writes: 1, valueSize }],
    steps: [
      ...['m1', 'r1'].map((node) => ({ at: 0, run: `DEBUG POPULATE ${keys} key ${valueSize}`, node })),
      { at: 0, slow: 'r1', bandwidth: Math.round((keys * valueSize) / SNAPSHOT_SECONDS) },
    ],
  };
}

export const SYNC_LAB = {
  version: 1,
  title: 'Full and partial sync',
  network: { latency: 5, jitter: 0 },
  ...syncSettings(SYNC_SIZES[0]),
} satisfies ScenarioInput;
