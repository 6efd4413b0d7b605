import { DAMAGES, DATA_FILES } from '../../shared/disks.ts';
import { Random } from '../../sim/random.ts';
import type { Action } from '../scenario/action-schema.ts';
import { rosterOf } from '../scenario/roster.ts';
import type { Topology } from '../scenario/schema.ts';
import type { TimedAction } from './faults.ts';

const SHARE_OF_SEEDS = 0.25;

/** For some seeds, a disk fills or a file is damaged. It is mended, and its node restarted, by `endMs`. */
export function diskFaults(seed: number, topology: Topology, endMs: number): TimedAction[] {
  const random = new Random(`disk faults/${seed}`);
  if (random.fraction() >= SHARE_OF_SEEDS) return [];
  const roster = rosterOf(topology);
  const any = random.pick(roster).name;
  const server = random.pick(roster.filter(({ role }) => role !== 'sentinel')).name;
  const files = DATA_FILES.filter((file) => file !== 'nodes.conf' || topology.mode === 'cluster');
  const [faults, remedies] = random.pick<[Action[], Action[]]>([
    [[{ fillDisk: any }], [{ freeDisk: any }, { restart: any }]],
    [
      [{ fillDisk: server }, { run: 'BGSAVE', node: server }],
      [{ freeDisk: server }, { restart: server }],
    ],
    [
      [{ damage: server, file: 'aof', how: 'zeros' }, { restart: server }],
      [{ repairAof: server }, { restart: server }],
    ],
    [
      [{ damage: server, file: random.pick(files), how: random.pick(DAMAGES) }, { restart: server }],
      [{ restart: server, wipe: true }],
    ],
  ]);
  const at = random.below(endMs);
  const mendedAt = at + 1 + random.below(endMs - at);
  return [
    ...faults.map((fault) => ({ at, ...fault })),
    ...remedies.map((remedy) => ({ at: mendedAt, ...remedy })),
  ];
}
