import { evenSlotRanges } from '../../sharding/slots.ts';
import type { EngineName } from '../../shared/engines.ts';
import { Random } from '../../sim/random.ts';
import { Simulation } from '../../sim/simulation.ts';
import type { Action } from '../scenario/action-schema.ts';
import { engineOf, rosterOf } from '../scenario/roster.ts';
import type { Topology } from '../scenario/schema.ts';
import type { TimedAction } from './faults.ts';

interface Order {
  source: string;
  target: string;
  targetId: string;
  range: string;
}

/** How each engine that can migrate atomically is told to begin, and to stop. */
const ORDERS: Partial<Record<EngineName, (order: Order) => [Action, Action]>> = {
  'redis-8.8': ({ target, range }) => [
    { run: `CLUSTER MIGRATION IMPORT ${range}`, node: target },
    { run: 'CLUSTER MIGRATION CANCEL ALL', node: target },
  ],
  'valkey-9.1': ({ source, targetId, range }) => [
    { run: `CLUSTER MIGRATESLOTS SLOTSRANGE ${range} NODE ${targetId}`, node: source },
    { run: 'CLUSTER CANCELSLOTMIGRATIONS', node: source },
  ],
};
const MOST_MIGRATIONS = 3;
const CANCELLED_SHARE = 0.2;
/** The most that the snapshot of each key takes, so that other faults can fall inside a migration. */
const LONGEST_KEY_US = 200_000;

/** Up to three atomic slot migrations that begin before `endMs`, where the engine has them. */
export function migrationFaults(seed: number, topology: Topology, endMs: number): TimedAction[] {
  if (topology.mode !== 'cluster') return [];
  const random = new Random(`migration faults/${seed}`);
  const masters = rosterOf(topology)
    .filter(({ role }) => role === 'master')
    .map(({ name }) => name);
  const ranges = evenSlotRanges(masters.length);
  return Array.from({ length: random.below(MOST_MIGRATIONS + 1) }).flatMap(() => {
    const source = random.pick(masters);
    const target = random.pick(masters.filter((name) => name !== source));
    const [first, last] = ranges[masters.indexOf(source)];
    const from = first + 1 + random.below((last - first) >> 1);
    const range = `${from} ${from + random.below(last - from)}`;
    const targetId = new Simulation({ seed }).random(target, 'node-id').hex(40);
    const [begin, cancel] =
      ORDERS[engineOf(topology, topology.nodes?.[source])]?.({ source, target, targetId, range }) ?? [];
    if (!begin || !cancel) return [];
    const at = 1000 + random.below(endMs - 1000);
    return [
      {
        at,
        run: `CONFIG SET rdb-key-save-delay ${random.pick([0, random.below(LONGEST_KEY_US)])}`,
        node: source,
      },
      { at, ...begin },
      ...(random.fraction() < CANCELLED_SHARE ? [{ at: at + random.below(1000), ...cancel }] : []),
      { at: endMs, run: 'CONFIG SET rdb-key-save-delay 0', node: source },
    ];
  });
}
