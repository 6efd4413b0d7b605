// Small deployments for tests to change in one way, import and run.
import type { Lab } from '../../api.ts';
import { Checkers } from '../../checkers/checkers.ts';
import { labOver, serialiser } from '../../lab.ts';
import { Run } from '../../run.ts';
import { readScenario } from '../../scenario/read.ts';
import type { Topology } from '../../scenario/schema.ts';
import { toYaml } from '../../scenario/write.ts';
import type { DrillReport } from '../drill/report.ts';
import { drilled } from '../drill/testing.ts';
import type { Placement } from './options.ts';
import { imported, notesOf } from './testing.ts';

type Texts = Record<string, string>;
/** A Compose service. `flags` are added to its server's command. */
type Service = { flags?: string } & Record<string, unknown>;

interface Composed {
  db?: Service;
  copy?: Service;
  watch?: Service;
  /** Flags for both servers. */
  both?: string;
  /** The sentinels' config. */
  conf?: string;
  others?: Record<string, Service>;
  /** What the file has beside its services. */
  top?: object;
}

interface Started extends Lab {
  log: () => Promise<string>;
  /** Whether the application's writes succeed in the next two seconds. */
  takesWrites: () => Promise<boolean>;
  survives: (action?: Parameters<Lab['do']>[0]) => Promise<boolean>;
}

export const WATCH = `sentinel resolve-hostnames yes
sentinel monitor shop db 6379 2
sentinel down-after-milliseconds shop 1000
sentinel failover-timeout shop 5000
`;
const COPIES_CONFIG = 'sh -c "cp /etc/watch.conf /data/ && redis-sentinel /data/watch.conf"';

/** A master, a replica and three sentinels in one Compose file. JSON is YAML too. */
export function composed({
  db = {},
  copy = {},
  watch = {},
  both = '',
  conf = WATCH,
  others = {},
  top = {},
}: Composed = {}): Texts {
  const server = ({ flags = '', ...rest }: Service, first: string): Service => ({
    image: 'redis:7.2',
    command: `redis-server --repl-diskless-sync-delay 0 ${first} ${both} ${flags}`,
    ...rest,
  });
  const services = {
    db: server(db, ''),
    copy: server(copy, '--replicaof db 6379'),
    watch: {
      image: 'redis:7.2',
      command: COPIES_CONFIG,
      volumes: ['./watch.conf:/etc/watch.conf:ro'],
      deploy: { replicas: 3 },
      ...watch,
    },
    ...others,
  };
  return { 'compose.yaml': JSON.stringify({ services, ...top }, null, 2), 'watch.conf': conf };
}

/** The same on three machines, from their config files. */
export function configs({ master = '', replica = '', both = 'protected-mode no', watch = '' } = {}): Texts {
  const sentinel = WATCH.replace(' db ', ' 10.1.0.1 ') + watch;
  return {
    'master.conf': `repl-diskless-sync-delay 0\n${both}\n${master}`,
    'replica.conf': `repl-diskless-sync-delay 0\nreplicaof 10.1.0.1 6379\n${both}\n${replica}`,
    ...Object.fromEntries([1, 2, 3].map((number) => [`sentinel-${number}.conf`, sentinel])),
  };
}

export async function started(
  files: Texts,
  { placement, topology }: { placement?: Placement; topology?: Partial<Topology> } = {},
): Promise<Started> {
  const { scenario } = imported(files, placement);
  if (!scenario) throw new Error(notesOf(files, 'refused').join('\n'));
  const load = [{ name: 'shop', rate: 5, writes: 1 }];
  // A replica that is refused dials again at once, as in Redis, which costs less on a slower network.
  const network = { latency: 20 };
  const yaml = toYaml({ ...scenario, topology: { ...scenario.topology, ...topology }, network, load });
  const run = new Run(await readScenario(yaml));
  const checkers = new Checkers(run, false);
  await run.advanceTo(0);
  const lab = labOver(run, serialiser(), () => checkers);
  const served = (): number => checkers.tallies.get('shop')?.ok ?? 0;
  const takesWrites = async (): Promise<boolean> => {
    const before = served();
    await lab.advance(2000);
    return served() > before;
  };
  const survives: Started['survives'] = async (action = { kill: 'm1' }) => {
    await lab.do(action);
    await lab.advance(8000);
    return takesWrites();
  };
  const log = async (): Promise<string> => (await lab.logs()).map(({ text }) => text).join('\n');
  return Object.assign(lab, { log, takesWrites, survives });
}

/** With one seed, losing each node. */
export async function verdictOf(files: Texts, placement?: Placement): Promise<DrillReport['verdict']> {
  return (await drilled(imported(files, placement).scenario ?? {}, { lose: ['node'] })).verdict;
}
