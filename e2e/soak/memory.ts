// npm run soak -- memory [HOURS]. Fails a master over and restarts it, again and again under writes and
// scripts, and checks that the heap, once collected, grows by under 2 MB an hour.
import { Checkers } from '../../src/lab/checkers/checkers.ts';
import { Run } from '../../src/lab/run.ts';
import { checkScenario } from '../../src/lab/scenario/check.ts';
import { Random } from '../../src/sim/random.ts';
import { msToNs } from '../../src/sim/time.ts';

const [hours = 3] = process.argv.slice(2).map(Number);
const ROUND_MS = 30_000;
const ROUND_COUNT = Math.round((hours * 3_600_000) / ROUND_MS);
const QUARTER = Math.ceil(ROUND_COUNT / 4);
/** From the first quarter to the last. Compiled code and the run's record of its actions and saves add a little. */
const MOST_GROWTH_MB = 2 * 0.75 * hours;
const CONFIG = {
  save: '20 1',
  appendonly: 'yes',
  'auto-aof-rewrite-min-size': '256kb',
  'repl-backlog-size': '64kb',
  'repl-diskless-sync-delay': 0,
};
const TOPOLOGIES = [
  {
    mode: 'sentinel',
    config: CONFIG,
    sentinelConfig: { 'down-after-milliseconds': 2000, 'failover-timeout': 5000 },
  },
  { mode: 'cluster', config: { ...CONFIG, 'cluster-node-timeout': 2000, 'repl-diskless-load': 'swapdb' } },
];

function heapMegabytes({ transcript }: Run): number {
  // The log and the replies have bounds of their own, which take longer than this to reach.
  while (transcript.lines.shift() ?? transcript.replies.shift());
  // A WebAssembly memory goes only at the second.
  for (let count = 0; count < 2; count++) (globalThis.gc as () => void)();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

async function playRound(run: Run, random: Random, round: number): Promise<void> {
  const servers = [...run.world.nodes.values()].filter((node) => !node.isSentinel);
  const { name } = random.pick(servers.filter(({ server }) => !server?.isReplica));
  const script = `return #cjson.encode{redis.call('ping'), ${round}}`;
  const library = `#!lua name=soak\\nredis.register_function('f', function() ${script} end)`;
  for (const line of [`EVAL "${script}" 0`, `FUNCTION LOAD REPLACE "${library}"`, 'FCALL f 0', 'WAIT 1 100'])
    await run.do({ run: line, node: name });
  await run.advanceTo(run.nowNs + msToNs(200));
  const [fault, remedy] = random.pick([
    [{ kill: name }, { restart: name }],
    [{ stop: name }, { restart: name }],
    [{ powerOff: name }, { powerOn: name }],
    [{ pause: name }, { resume: name }],
  ]);
  for (const action of [fault, remedy, { restart: random.pick([...run.world.nodes.keys()]) }]) {
    await run.do(action);
    await run.advanceTo(run.nowNs + msToNs(ROUND_MS / 3));
  }
}

for (const topology of TOPOLOGIES) {
  const load = [{ rate: 50, writes: 0.8, keys: 1000, ttl: '1m', valueSize: 100 }];
  const run = new Run(checkScenario({ version: 1, topology, load }));
  // As under `redscope run`.
  new Checkers(run, false);
  const random = new Random('soak');
  const sizes: number[] = [];
  await run.advanceTo(0);
  for (let round = 1; round <= ROUND_COUNT; round++) {
    await playRound(run, random, round);
    if (round % QUARTER === 0) sizes.push(heapMegabytes(run));
  }
  if (Math.max(...sizes) > sizes[0] + MOST_GROWTH_MB) process.exitCode = 1;
  console.log(`${topology.mode}: ${sizes.map((size) => size.toFixed(1)).join(', ')} MB`);
}
