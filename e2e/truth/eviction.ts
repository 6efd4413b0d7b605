import { Random } from '../../src/sim/random.ts';
import { checkScenario } from '../../src/lab/scenario/check.ts';
import type { Scenario } from '../../src/lab/scenario/schema.ts';
import { EVICTION_LAB, POLICIES, SCAN } from '../../src/lessons/eviction.ts';
import { scan, shelfLab, valuesOf } from '../../src/lessons/shelf.ts';
import { overlay } from '../../src/shared/overlay.ts';
import { Comparison, type Result } from './labs/comparison.ts';
import { checkAddition } from './labs/eviction-addition.ts';
import { checkHitRatios, checkReadsOnShow } from './labs/eviction-hits.ts';
import { checkShelf, sceneOf } from './labs/eviction-shelf.ts';
import { EvictionWitness } from './labs/eviction-witness.ts';
import { drawMoments, drawSteps, type Fault, serverFaults, TOPOLOGIES } from './labs/faults.ts';

const NODE = 'm1';
const SPAN_MS = 6000;
const RATE = 200;
/** An empty server takes 866 kB and an item a little over 4 kB, so these hold about 50 to 200. */
const LIMITS_KB = [1200, 1400, 1800];
const SHELF_SIZES = [24, 48, 200];

/** Plays the Eviction lab under faults, and holds what its views would show against the server's own answers. */
export async function compareEvictionLab(seed: number): Promise<Result> {
  const random = new Random(`eviction/${seed}`);
  const policy = random.pick(POLICIES);
  const comparison = new Comparison(drawScenario(random, seed, policy));
  const witness = new EvictionWitness(comparison.run, NODE, policy);
  const seen: [atMs: number, scene: string][] = [];
  for (const momentMs of drawMoments(random, 4, SPAN_MS)) {
    if (comparison.nowMs >= momentMs) continue;
    await comparison.advanceTo(momentMs);
    if (comparison.run.scenario.app) {
      checkHitRatios(comparison, witness, momentMs);
      checkHitRatios(comparison, witness, 200 * random.below(momentMs / 200));
    }
    checkReadsOnShow(comparison, witness);
    await whileQuiet(comparison, async () => {
      if (await checkShelf(comparison, witness)) await checkAddition(comparison, witness, random);
    });
    await comparison.advanceTo(comparison.nowMs + 1);
    seen.push([comparison.nowMs - 0.5, JSON.stringify(sceneOf(comparison, NODE, comparison.nowMs - 0.5))]);
  }
  for (const [atMs, scene] of seen)
    comparison.holds(
      `seeking back to ${atMs} shows something else`,
      JSON.stringify(sceneOf(comparison, NODE, atMs)) === scene,
    );
  return comparison.result;
}

function drawScenario(random: Random, seed: number, policy: string): Scenario {
  const shelf = seed % 2 === 0 ? shelfLab(random.pick(SHELF_SIZES)) : undefined;
  const limit = (): string =>
    shelf
      ? String(shelfLab(random.pick([24, 200])).topology.config?.maxmemory)
      : `${random.pick(LIMITS_KB)}kb`;
  const set = (name: string, value: string | number): Fault[0] => ({
    run: `CONFIG SET ${name} ${value}`,
    node: NODE,
  });
  const settings = (): Fault[] => [
    [set('maxmemory-policy', random.pick(POLICIES)), set('maxmemory-policy', random.pick(POLICIES))],
    [set('maxmemory-policy', random.pick(POLICIES))],
    [set('maxmemory', limit())],
    [set('maxmemory', random.pick(['0', '16mb'])), set('maxmemory', limit())],
    [set('maxmemory-samples', 1 + random.below(20))],
  ];
  if (shelf) {
    const scans: Fault[] = [[scan(24, valuesOf(shelf))]];
    const steps = drawSteps(random, [scans, settings(), serverFaults(NODE, ['visitors'])], SPAN_MS);
    const load = shelf.load?.map((each) => ({ ...each, warmUp: '15s' }));
    return checkScenario(
      overlay(shelf, { seed, topology: { config: { 'maxmemory-policy': policy } }, load, steps }),
    );
  }
  const use: Fault[] = [
    [
      { ...SCAN, rate: RATE },
      { traffic: SCAN.traffic, rate: 0 },
    ],
    [{ traffic: 'visitors', shift: 1009 }],
    [{ run: 'SET precious 1', node: NODE }],
    [{ run: `DEL item:1 item:2 item:3`, node: NODE }],
    [{ run: `EXISTS ${Array.from({ length: 200 }, (_, index) => `item:${index}`).join(' ')}`, node: NODE }],
  ];
  const { standalone, replication, sentinel } = TOPOLOGIES;
  const config = {
    maxmemory: limit(),
    'maxmemory-policy': policy,
    save: '',
    'repl-backlog-size': '16kb',
    'latency-tracking': 'no',
  };
  return checkScenario({
    version: 1,
    seed,
    topology: { ...random.pick([standalone, standalone, replication, sentinel]), config },
    app: { ...EVICTION_LAB.app, items: 2000, traffic: { visitors: { rate: RATE, zipf: 0.9 } } },
    steps: drawSteps(random, [settings(), settings(), use, serverFaults(NODE, ['app1'])], SPAN_MS),
  });
}

/** Several answers describe one state only while nobody else is writing, so callers are shed and steps put off. */
async function whileQuiet(comparison: Comparison, check: () => Promise<void>): Promise<void> {
  const { run } = comparison;
  const later = run.recording().steps?.slice(run.applied.length) ?? [];
  const rates = [...run.world.loads.values()]
    .filter(({ rate }) => rate > 0)
    .map(({ name, rate }) => [name, rate] as const);
  const shed = async (share: number): Promise<void> => {
    for (const traffic of run.inventory.streams ?? []) await run.do({ traffic, shed: share });
    for (const [load, rate] of rates) await run.do({ load, rate: rate * (1 - share) });
  };
  run.replan(() => false);
  await shed(1);
  await comparison.advanceTo(comparison.nowMs + 20);
  await check();
  await shed(0);
  run.plan(later.map((step) => ({ ...step, at: Math.max(step.at, comparison.nowMs + 2) })));
}
