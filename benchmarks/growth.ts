import { median } from 'd3';
import { spawnSync } from 'node:child_process';
import { Checkers } from '../src/lab/checkers/checkers.ts';
import { drill } from '../src/lab/deployment/drill/drill.ts';
import { playLoss } from '../src/lab/deployment/drill/trial.ts';
import { exportDeployment } from '../src/lab/deployment/export.ts';
import { importDeployment } from '../src/lab/deployment/import/import.ts';
import { createLab } from '../src/lab/lab.ts';
import { reportOn } from '../src/lab/report.ts';
import { Run } from '../src/lab/run.ts';
import { readScenario } from '../src/lab/scenario/read.ts';
import { planSearch } from '../src/lab/search/plan.ts';
import { playTrial } from '../src/lab/search/trial.ts';
import { ENGINE_NAMES } from '../src/shared/engines.ts';
import { USUAL_FAULT_KINDS } from '../src/shared/faults.ts';
import { search } from '../src/shared/search.ts';
import { msToNs } from '../src/sim/time.ts';
import { CLI } from '../e2e/cli/serve.ts';
import { type Case, type Figure, rounded, secondsOf } from './case.ts';
import { MOST_GROWTH } from './features/case.ts';

/** A usual size, and the job at any size. What it returns is kept while the heap is measured. */
type Job = [usual: number, run: (size: number) => unknown];

const times = <T>(length: number, item: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => item(index));
const scenarioOf = (topology: object, rest = {}): string => JSON.stringify({ version: 1, topology, ...rest });

const ONE = { mode: 'standalone' };
const SENTINEL = {
  mode: 'sentinel',
  sentinelConfig: { 'down-after-milliseconds': 1000, 'failover-timeout': 2000 },
};
const clusterOf = (nodes: number): object => ({
  mode: 'cluster',
  masters: nodes / 2,
  config: { 'cluster-node-timeout': 2000 },
});
const pairsOf = (nodes: number): object => ({ mode: 'replication', masters: nodes / 2, replicas: 1 });
/** m1, r1, m2, r2 and so on. */
const nodeInPairs = (index: number): string => `${'mr'[index % 2]}${(index >> 1) + 1}`;

/** As `redscope run` does, from the text to the report. */
async function played(topology: object, rest: object): Promise<unknown> {
  const scenario = await readScenario(scenarioOf(topology, rest));
  const checkers = new Checkers(new Run(scenario), false);
  await checkers.run.advanceTo(msToNs(scenario.until ?? 0));
  const { failures, programs } = reportOn(checkers);
  if (failures.length > 0 || programs.some(({ status }) => status !== 0))
    throw new Error(`The job failed: ${failures.join()}`);
  return checkers;
}

function imported(files: [name: string, content: string][]): unknown {
  const { scenario, notes } = importDeployment(files.map(([name, content]) => ({ name, content })));
  if (!scenario) throw new Error(`The import failed: ${notes[0].subject}`);
  return scenario;
}

async function drilled(topology: object, seeds: number): Promise<unknown> {
  return drill(await readScenario(scenarioOf(topology)), { seeds: [1, seeds], seeksFix: false }, [playLoss]);
}

const byName = <T>(length: number, entry: (index: number) => [string, T]): Record<string, T> =>
  Object.fromEntries(times(length, entry));

/** No try breaks it, so all are played. */
async function searched(faults: number, tries: number): Promise<unknown> {
  const scenario = await readScenario(
    scenarioOf(SENTINEL, { load: [{ rate: 20 }], expect: [{ figure: 'ok', atLeast: 1 }] }),
  );
  const plan = await planSearch(scenario, { faults, tries, only: USUAL_FAULT_KINDS });
  return search([(trial) => playTrial(plan, trial)], plan.baseline, tries, () => {});
}

const failovers = (count: number): object[] =>
  times(count, (index) => [
    { at: index * 6000, pause: ['m1', 'r1'][index % 2] },
    { at: index * 6000 + 3000, resume: ['m1', 'r1'][index % 2] },
  ]).flat();

const failingOver = (sizes: object): Promise<unknown> =>
  played({ ...SENTINEL, ...sizes }, { steps: [{ at: 0, kill: 'm1' }], until: '10s' });

const JOBS: Record<string, Job> = {
  steps: [
    500,
    (size) =>
      played(ONE, { steps: times(size, (at) => ({ at, run: `SET k${at} v`, node: 'm1' })), until: size }),
  ],
  'calls of lab.command': [
    1000,
    async (size) => {
      const lab = await createLab(scenarioOf(ONE));
      for (let index = 0; index < size; index++) await lab.command('m1', ['SET', index, 'v']);
      return lab;
    },
  ],
  loads: [10, (size) => played(clusterOf(6), { load: times(size, () => ({ zipf: 1 })), until: '5s' })],
  'requests a second': [5000, (size) => played(SENTINEL, { load: [{ rate: size }], until: '1s' })],
  'keys, all written': [
    10_000,
    (size) => played(ONE, { load: [{ rate: 20_000, keys: size, writes: 1 }], until: size / 20 }),
  ],
  'seconds of a run': [60, (size) => played(SENTINEL, { load: [{ rate: 50 }], until: size * 1000 })],
  'failovers under load': [
    5,
    (size) =>
      played(
        { ...SENTINEL, replicas: 1 },
        { load: [{ rate: 50, writes: 1 }], steps: failovers(size), until: size * 6000 },
      ),
  ],
  'masters under Sentinel, one failing over': [5, (size) => failingOver({ masters: size })],
  'replicas under Sentinel': [5, (size) => failingOver({ replicas: size })],
  // Every sentinel hears every other's hello.
  'pairs of sentinels': [90, (size) => failingOver({ sentinels: Math.ceil(Math.sqrt(size)) })],
  'writes kept in an AOF': [
    10_000,
    (size) =>
      played(
        { ...ONE, config: { appendonly: 'yes' } },
        { load: [{ rate: 10_000, keys: 100, writes: 1 }], until: size / 10 },
      ),
  ],
  'conditions of expect': [
    20,
    (size) =>
      played(SENTINEL, {
        load: [{}],
        steps: failovers(1),
        until: size * 500,
        expect: times(size, (index) => [{ log: '+sdown' }, { figure: 'ok', after: index }][index % 2]),
      }),
  ],
  'nodes under the checkers': [
    20,
    (size) => played({ ...ONE, masters: size }, { load: [{}], until: '5s', expect: [{ figure: 'ok' }] }),
  ],
  'items of a cache application': [
    3000,
    (size) =>
      played(ONE, {
        app: {
          items: size,
          remedies: { localCache: { size: size / 3 } },
          traffic: { visitors: { rate: 2000 } },
        },
        until: size / 2,
      }),
  ],
  'app servers': [
    5,
    (size) =>
      played(ONE, {
        app: { servers: size, remedies: { mutex: true }, traffic: { visitors: { rate: size * 100 } } },
        until: '3s',
      }),
  ],
  'lock workers': [
    1,
    (size) =>
      played(
        { ...ONE, masters: 5 },
        { locks: { kind: 'redlock', workers: size, work: 20, rest: 200 }, until: '60s' },
      ),
  ],
  'hosts, each losing power': [
    100,
    (size) =>
      played(
        {
          ...pairsOf(size),
          hosts: byName(size, (index) => [`h${index}`, { memory: '1gb', disk: '1gb' }]),
          nodes: byName(size, (index) => [nodeInPairs(index), { host: `h${index}` }]),
        },
        {
          steps: times(size, (index) => ({ at: (1000 * index) / size, powerOff: `h${index}` })),
          until: '2s',
        },
      ),
  ],
  'zones, with a node in each': [
    100,
    (size) =>
      played(
        {
          ...pairsOf(size),
          hosts: byName(size, (index) => [nodeInPairs(index), { zone: `z${index}` }]),
        },
        {
          network: { zoneLatency: 1 },
          steps: [
            { at: 0, powerOff: 'z0' },
            { at: 0, cut: [['z2'], ['z3']] },
          ],
          until: '5s',
        },
      ),
  ],
  'names, each moved': [
    100,
    (size) =>
      played(
        { ...SENTINEL, addressing: 'name', names: byName(size, (index) => [`db${index}`, 'm1']) },
        {
          load: [{ node: 'db0' }],
          steps: times(size, (at) => ({ at, dns: `db${at}`, to: 'r1' })),
          until: '2s',
        },
      ),
  ],
  programs: [
    5,
    (size) =>
      played(SENTINEL, {
        programs: times(size, (index) => ({
          name: `api${index}`,
          code: "for (;;) { await redis.incr('hits'); await sleep(50); }",
        })),
        until: '3s',
      }),
  ],
  'replicas, of every engine': [
    6,
    (size) =>
      failingOver({
        replicas: size,
        nodes: byName(size, (index) => [
          `r${index + 1}`,
          { engine: ENGINE_NAMES[index % ENGINE_NAMES.length] },
        ]),
      }),
  ],
  'tries of a search': [5, (size) => searched(3, size)],
  'faults in a try of a search': [1, (size) => searched(size, 10)],
  'slots of a reshard': [
    300,
    (size) =>
      played(clusterOf(6), {
        steps: [
          {
            at: 0,
            cli: `--cluster reshard m1 --cluster-from m1 --cluster-to m2 --cluster-slots ${size} --cluster-yes`,
          },
        ],
        until: size * 5,
      }),
  ],
  'files imported': [
    50,
    (size) =>
      imported(
        times(size, (index) => [
          `redis${index}.conf`,
          `port ${7000 + index}\n${index ? 'replicaof 127.0.0.1 7000\n' : ''}${'# A comment\n'.repeat(1000)}`,
        ]),
      ),
  ],
  'services imported': [
    100,
    (size) =>
      imported([
        [
          'compose.yaml',
          `x-redis: &redis { image: redis, restart: always }\nservices:\n${times(size, (index) => `  redis${index}: { <<: *redis, command: "--hz 20${index ? ' --replicaof redis0 6379' : ''}" }\n`).join('')}`,
        ],
      ]),
  ],
  'seeds of a drill': [2, (size) => drilled({ ...ONE, nodes: { m1: { autoRestart: '1s' } } }, size)],
  'nodes exported': [100, async (size) => exportDeployment(await readScenario(scenarioOf(pairsOf(size))))],
};

function heapMb(): number {
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

/** The results of one job. Were all runs collected, the code compiled for their objects would go too. */
const kept: unknown[] = [];

async function costOf(job: () => unknown): Promise<{ ms: number; mb: number }> {
  const [beforeMb, before] = [heapMb(), process.cpuUsage()];
  kept.push(await job());
  const { user, system } = process.cpuUsage(before);
  return { ms: (user + system) / 1000, mb: Math.max(0, heapMb() - beforeMb) };
}

async function startUp(): Promise<Figure> {
  const msOf = async (...args: string[]): Promise<string> => {
    const rounds: number[] = [];
    while (rounds.length < 3) rounds.push(await secondsOf(() => spawnSync(process.execPath, args)));
    return `${rounded(median(rounds) * 1000)} ms`;
  };
  const [bare, help, run] = [
    await msOf('--eval', ''),
    await msOf(CLI, '--help'),
    await msOf(CLI, 'run', 'lock-lease'),
  ];
  return {
    what: 'Start-up: Node alone, redscope --help, a whole short lesson',
    measured: [bare, help, run].join(', '),
  };
}

/** CPU time and the heap that stays, at a usual size and at ten times that. JOBS, a regular expression, picks some. */
export const growth: Case = async () => {
  const figures: Figure[] = [];
  for (const [name, [usual, run]] of Object.entries(JOBS)) {
    if (!new RegExp(process.env.JOBS ?? '').test(name)) continue;
    // This round compiles the code for both.
    kept.splice(0, Infinity, await run(4 * usual));
    const [small, large] = [await costOf(() => run(usual)), await costOf(() => run(10 * usual))];
    figures.push({
      what: `${usual.toLocaleString('en')} and ${(10 * usual).toLocaleString('en')} ${name}`,
      measured: `time grows ${rounded(large.ms / small.ms)}× to ${rounded(large.ms)} ms; heap ${small.mb.toFixed(1)} and ${large.mb.toFixed(1)} MB`,
      target: `≤ ${MOST_GROWTH}×`,
      // A heap under a megabyte is lost in the noise.
      isMet: Math.max(large.ms / small.ms, large.mb / Math.max(1, small.mb)) <= MOST_GROWTH,
    });
  }
  return [...figures, await startUp()];
};
