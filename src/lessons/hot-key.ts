import type { ScenarioInput } from '../lab/scenario/schema.ts';

/** It lives on m2, and its six copies fall two to each master. */
export const HOT_KEY_NAME = 'post:today';
/** Reads a second of the hot key. */
export const HOT_KEY_SIZES = [80, 320, 1600, 4000];

/** A quarter more than one server can answer, unpipelined and at full speed. */
const OVERLOADING_RATE = 160_000;

/** The reads a second that overload a server which is slowed that many times. */
export function overloadingRate(cpu: number): number {
  return Math.round(OVERLOADING_RATE / cpu);
}

/** The servers are slowed until that many reads a second overload one, and the other traffic is in proportion. */
export function hotKeySettings(rate: number): { topology: { cpu: number }; load: ScenarioInput['load'] } {
  const traffic = { rate: rate * 0.15, keys: rate / 10, writes: 0.3 };
  return {
    topology: { cpu: OVERLOADING_RATE / rate },
    load: [{ name: 'shop', ...traffic, connections: 4, timeout: 1200, retries: 0 }],
  };
}

const { topology, load } = hotKeySettings(HOT_KEY_SIZES[0]);

export const HOT_KEY_LAB = {
  version: 1,
  title: 'Hot key',
  topology: {
    mode: 'cluster',
    replicas: [0, 2, 0],
    ...topology,
    // Housekeeping and gossip are slowed too, and at their usual pace would keep every server busy.
    config: { hz: 2, 'cluster-node-timeout': 30_000, 'cluster-allow-replica-migration': 'no' },
  },
  load,
} satisfies ScenarioInput;
