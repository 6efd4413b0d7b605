import { Random } from '../../sim/random.ts';
import type { Action } from '../scenario/action-schema.ts';
import { rosterOf } from '../scenario/roster.ts';
import type { Topology } from '../scenario/schema.ts';
import type { TimedAction } from './faults.ts';
import { isTurnOf } from './turns.ts';

const ZONES = ['east', 'west', 'north'];
const CRASHES = 4;
const CRASH_GAP_MS = 300;

interface Platform {
  /** To be laid over the topology. */
  settings: Partial<Topology>;
  steps: TimedAction[];
}

/** For one seed in seven, the nodes are in zones and may be supervised. A zone is lost and a node is troubled, until `endMs`. */
export function platformFaults(seed: number, topology: Topology, endMs: number): Platform {
  if (!isTurnOf('lostZone', seed)) return { settings: {}, steps: [] };
  const random = new Random(`platform faults/${seed}`);
  const names = rosterOf(topology).map(({ name }) => name);
  const hosts = Object.fromEntries(names.map((name) => [name, { zone: random.pick(ZONES) }]));
  const { zone } = hosts[random.pick(names)];
  const others = [...new Set(Object.values(hosts).map((host) => host.zone))].filter((each) => each !== zone);
  const [loss, remedy] = random.pick<[Action, Action]>([
    [{ powerOff: zone }, { powerOn: zone }],
    others.length > 0
      ? [{ cut: [[zone], others] }, { heal: 'all' }]
      : [{ slow: zone, latency: 50 }, { unslow: zone }],
  ]);
  const lostAt = random.below(endMs);

  const node = random.pick(names);
  const at = random.below(endMs - CRASHES * CRASH_GAP_MS);
  const troubles = random.pick<TimedAction[]>([
    [{ at, pause: node }],
    Array.from({ length: CRASHES }, (_, index) => ({ at: at + index * CRASH_GAP_MS, kill: node })),
  ]);
  const supervision = random.pick<Partial<Topology>>([
    {},
    { supervisor: 'docker' },
    { supervisor: 'kubernetes', probe: { period: 500, timeout: 500, failures: 3 }, grace: 1000 },
  ]);
  return {
    settings: { hosts, ...supervision },
    steps: [
      { at: lostAt, ...loss },
      { at: lostAt + 1 + random.below(endMs - lostAt), ...remedy },
      ...troubles,
      { at: endMs, restart: node },
    ],
  };
}
