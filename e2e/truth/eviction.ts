import { Random } from '../../src/sim/random.ts';
import type { Census } from '../../src/lab/eviction/census.ts';
import type { Evicted } from '../../src/lab/eviction/watch.ts';
import { evictionProbe, type EvictionStory } from '../../src/lab/probes/eviction.ts';
import { checkScenario } from '../../src/lab/scenario/check.ts';
import type { Scenario } from '../../src/lab/scenario/schema.ts';
import { EVICTION_LAB, POLICIES, SCAN } from '../../src/lessons/eviction.ts';
import { around, Comparison, fieldsOf, type Result } from './labs/comparison.ts';
import { checkHitRatios } from './labs/eviction-hits.ts';
import { EvictionWitness } from './labs/eviction-witness.ts';
import { drawMoments, drawSteps, type Fault, serverFaults, TOPOLOGIES } from './labs/faults.ts';

const NODE = 'm1';
const SPAN_MS = 6000;
const RATE = 200;
/** An empty server takes 866 kB and an item a little over 4 kB, so these hold about 50 to 200. */
const LIMITS_KB = [1200, 1400, 1800];
const TTL_SECONDS = 900;
const MEASURES = {
  idle: "redis.call('OBJECT', 'IDLETIME', key)",
  frequency: "redis.call('OBJECT', 'FREQ', key)",
  ttl: "redis.call('TTL', key)",
};

/** Plays the Eviction lab under faults, and holds what its views would show against the server's own answers. */
export async function compareEvictionLab(seed: number): Promise<Result> {
  const random = new Random(`eviction/${seed}`);
  const policy = random.pick(POLICIES);
  const comparison = new Comparison(drawScenario(random, seed, policy));
  const witness = new EvictionWitness(comparison.run, NODE, policy);
  const seen: [atMs: number, story: string][] = [];
  for (const momentMs of drawMoments(random, 4, SPAN_MS)) {
    if (comparison.nowMs >= momentMs) continue;
    await comparison.advanceTo(momentMs - 150);
    const earlier = isAwake(comparison) ? await comparison.info(NODE) : {};
    const earlierMs = comparison.nowMs;
    await comparison.advanceTo(momentMs);
    checkHitRatios(comparison, witness, momentMs);
    checkHitRatios(comparison, witness, 200 * random.below(momentMs / 200));
    await whileQuiet(comparison, () => checkStory(comparison, witness, earlier, earlierMs));
    await comparison.advanceTo(comparison.nowMs + 1);
    seen.push([comparison.nowMs - 0.5, JSON.stringify(storyAt(comparison, comparison.nowMs - 0.5))]);
  }
  for (const [atMs, story] of seen)
    comparison.holds(
      `seeking back to ${atMs} shows something else`,
      JSON.stringify(storyAt(comparison, atMs)) === story,
    );
  return comparison.result;
}

function drawScenario(random: Random, seed: number, policy: string): Scenario {
  const limit = (): string => `${random.pick(LIMITS_KB)}kb`;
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

function storyAt(comparison: Comparison, playheadMs?: number): EvictionStory {
  return evictionProbe.fromJournal(comparison.at(playheadMs), { node: NODE }) as EvictionStory;
}

function isAwake(comparison: Comparison): boolean {
  return comparison.awakeServers.some(({ name }) => name === NODE);
}

/** Several answers describe one state only while nobody else is writing, so callers are shed and steps put off. */
async function whileQuiet(comparison: Comparison, check: () => Promise<void>): Promise<void> {
  const { run } = comparison;
  const later = run.recording().steps?.slice(run.applied.length) ?? [];
  const shed = async (share: number): Promise<void> => {
    for (const traffic of run.inventory.streams ?? []) await run.do({ traffic, shed: share });
  };
  run.replan(() => false);
  await shed(1);
  await comparison.advanceTo(comparison.nowMs + 20);
  await check();
  await shed(0);
  run.plan(later.map((step) => ({ ...step, at: Math.max(step.at, comparison.nowMs + 2) })));
}

async function checkStory(
  comparison: Comparison,
  witness: EvictionWitness,
  earlier: Record<string, string>,
  earlierMs: number,
): Promise<void> {
  const node = comparison.servers.find(({ name }) => name === NODE);
  const { census, condition, evictions, isFrozen } = storyAt(comparison);
  comparison.same(
    'whether the server is down',
    condition === 'down' && !census && evictions.length === 0,
    !node?.isUp,
  );
  comparison.same('whether the server is frozen', isFrozen, Boolean(node?.isUp && node.process?.isPaused));
  if (!isAwake(comparison)) return;

  // Asking takes memory, and may evict. The second round changes nothing.
  await askServer(comparison);
  const answers = await askServer(comparison);
  const story = storyAt(comparison);
  const { info } = answers;
  if (!answers.keys) return;
  checkCensus(comparison, story.census as Census, answers);

  const [limit, usedBytes] = [Number(info.maxmemory), usedBytesIn(info)];
  const hasEvictedOfLate =
    earlier.run_id === info.run_id &&
    witness.changedMs < earlierMs &&
    Number(info.evicted_keys) > Number(earlier.evicted_keys);
  const allowed =
    limit === 0
      ? ['unlimited']
      : info.role !== 'master'
        ? ['replica']
        : answers.isOutOfMemory
          ? ['outOfMemory']
          : hasEvictedOfLate
            ? ['evicting']
            : ['evicting', 'calm'];
  // A command's own buffer can tip the balance.
  if (Math.abs(usedBytes - limit) < 2000) allowed.push('outOfMemory', 'evicting', 'calm');
  comparison.holds(
    `the server is called ${story.condition}, but is ${allowed.join(' or ')}`,
    allowed.includes(story.condition),
  );
  for (const [index, evicted] of story.evictions.entries())
    checkEviction(comparison, witness, evicted, answers, story.evictions.slice(index));
  if (!comparison.run.applied.some((step) => ['restart', 'replace', 'powerOn'].some((verb) => verb in step)))
    for (const [figure, field] of [
      ['evicted', 'evicted_keys'],
      ['misses', 'keyspace_misses'],
    ])
      comparison.expectFigure({ figure, of: NODE }, Number(info[field]));
  comparison.expectFigure({ figure: 'keys', of: NODE }, answers.keys.length);
}

interface Answers {
  info: Record<string, string>;
  samples: number;
  isOutOfMemory: boolean;
  /** Undefined if the server refused, as it does while it loads. */
  keys: [key: string, ttl: number, amount: number][] | undefined;
}

async function askServer(comparison: Comparison): Promise<Answers> {
  const config = fieldsOf(await comparison.ask(NODE, 'CONFIG', 'GET', 'maxmemory*'));
  const script = `local found = {}
for _, key in ipairs(redis.call('KEYS', '*')) do
  found[#found + 1] = { key, redis.call('TTL', key), ${MEASURES[measureOf(config['maxmemory-policy'] as string)]} }
end
return found`;
  // It is refused like any write when memory is full, and otherwise writes nothing.
  const write = await comparison.ask(NODE, 'SETRANGE', 'nothing', 0, '');
  const keys = await comparison.ask(NODE, 'EVAL_RO', script, 0);
  return {
    info: await comparison.info(NODE),
    samples: Number(config['maxmemory-samples']),
    isOutOfMemory: JSON.stringify(write).includes('OOM'),
    keys: Array.isArray(keys) ? (keys as Answers['keys']) : undefined,
  };
}

function measureOf(policy: string): keyof typeof MEASURES {
  return /lfu/.test(policy) ? 'frequency' : /ttl/.test(policy) ? 'ttl' : 'idle';
}

function usedBytesIn(info: Record<string, string>): number {
  return Number(info.used_memory) - Number(info.mem_not_counted_for_evict);
}

function checkCensus(comparison: Comparison, census: Census, { info, samples, keys = [] }: Answers): void {
  const policy = info.maxmemory_policy;
  comparison.same(
    'the settings',
    [census.policy, census.measure, census.maxBytes, census.samples],
    [policy, measureOf(policy), Number(info.maxmemory), samples],
  );
  comparison.figure('the memory in use', census.usedBytes, around(usedBytesIn(info), 2000));
  comparison.figure('the keys', census.keyCount, keys.length);
  comparison.figure('the keys evicted', census.evictedCount, Number(info.evicted_keys));
  const measured = keys.filter(([, ttl]) => ttl >= 0 || !policy.startsWith('volatile'));
  comparison.figure('the keys that are drawn', census.eligibleCount, measured.length);
  comparison.figure('the dots', census.amounts.length, Math.ceil(measured.length / census.keysPerAmount));
  if (census.keysPerAmount > 1) return;
  const drawn = census.amounts.toSorted();
  const amounts = measured.map(([, , amount]) => amount).sort((a, b) => a - b);
  const gap = Math.max(0, ...amounts.map((amount, index) => Math.abs(amount - drawn[index])));
  comparison.figure(`the greatest error in the ${census.measure} of a dot`, gap, [0, 1]);
}

/** `fromThisOn` is this eviction and the later ones of its instant. None has come since. */
function checkEviction(
  comparison: Comparison,
  witness: EvictionWitness,
  evicted: Evicted,
  answers: Answers,
  fromThisOn: Evicted[],
): void {
  const { atMs, victim, pool, sample, policy, measure, leastRecent } = evicted;
  const { info, samples, keys = [] } = answers;
  comparison.figure('the time of the eviction on show', atMs, [
    Math.max(witness.changedMs, comparison.nowMs - 1000),
    comparison.nowMs,
  ]);
  comparison.same('its policy', policy, info.maxmemory_policy);
  const isRewritten = (key: string): boolean => (witness.writtenMs.get(key) ?? -Infinity) >= atMs;
  comparison.holds(
    `the victim ${victim.key} is still there`,
    isRewritten(victim.key) || !keys.some(([key]) => key === victim.key),
  );
  comparison.same('whether there is a pool', pool.length > 0, !policy.endsWith('random'));
  if (pool.length > 0 && keys.length >= samples + 20)
    comparison.figure('the size of the sample', sample.length, [Math.min(16, samples), 16]);
  const measures = new Set(witness.policies.map(measureOf));
  for (const seen of [...pool, victim]) {
    comparison.holds(
      `${seen.key} is scored by ${seen.measure}, which no policy did`,
      measures.has(seen.measure),
    );
    const most = {
      idle: measures.has('frequency') ? 2 ** 24 : atMs / 1000 + 1,
      frequency: 255,
      ttl: TTL_SECONDS,
    }[seen.measure];
    comparison.figure(`the ${seen.measure} of ${seen.key}`, seen.amount, [0, most]);
  }
  comparison.figure(
    'the scores left by an old policy',
    evicted.leftoverCount,
    pool.filter((each) => each.measure !== measure).length,
  );

  // What follows needs every key to have come over the wire, and not from a master or a file.
  const candidates = [
    ...keys
      .filter(([key, ttl]) => !isRewritten(key) && (ttl >= 0 || policy.startsWith('allkeys')))
      .map(([key]) => key),
    ...fromThisOn.map((each) => each.victim.key),
  ];
  const usesMs = candidates.map((key) => witness.lastUseMs(key, atMs) ?? NaN);
  if (witness.deletedMs >= atMs || usesMs.some(Number.isNaN)) return;
  comparison.figure(
    `the last use of ${leastRecent?.key}, which exact LRU would take,`,
    witness.lastUseMs(leastRecent?.key ?? '', atMs),
    Math.min(...usesMs),
  );
  if (measure === 'idle' && !measures.has('frequency'))
    comparison.figure(
      'the idle time of the victim',
      victim.amountNow,
      around((atMs - (witness.lastUseMs(victim.key, atMs) ?? NaN)) / 1000, 1.01),
    );
}
