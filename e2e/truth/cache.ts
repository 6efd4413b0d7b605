import { Random } from '../../src/sim/random.ts';
import { msToNs } from '../../src/sim/time.ts';
import { NO_COUNTS } from '../../src/clients/app/tally.ts';
import type { AppFigures } from '../../src/lab/app/snapshot.ts';
import type { AppTier } from '../../src/lab/app/tier.ts';
import {
  cacheCommandsProbe,
  cacheProbe,
  cacheSeriesProbe,
  type CacheState,
} from '../../src/lab/probes/cache.ts';
import { reportOn } from '../../src/lab/report.ts';
import { Run } from '../../src/lab/run.ts';
import type { Scenario } from '../../src/lab/scenario/schema.ts';
import { DatabaseCheck } from './labs/cache-database.ts';
import { drawCacheRun, SPAN_MS } from './labs/cache-scenario.ts';
import { CacheServers, type ServerAnswers } from './labs/cache-servers.ts';
import { CacheWitness } from './labs/cache-witness.ts';
import { around, Comparison, type Known, type Result } from './labs/comparison.ts';
import { drawMoments } from './labs/faults.ts';

type KnownFigures = Partial<Record<keyof AppFigures, Known>>;

const SAMPLE_MS = 100;
const RECENT_MS = 400;
/** Nodes are asked this long before a moment, and again just after it. */
const LEAD_MS = 60;
/** The names that `expect` has for figures of `summary.app`, where they differ. */
const EXPECT_NAMES = {
  hitRatio: 'cacheHitRatio',
  misses: 'cacheMisses',
  p50Ms: 'p50',
  p99Ms: 'p99',
  stale: 'staleAnswers',
  wasted: 'wastedQueries',
};
const SAME_NAMES = [
  'callers',
  'served',
  'refused',
  'shed',
  'errors',
  'queries',
  'hotQueries',
  'collapses',
  'fallbacks',
  'blocked',
  'falsePositiveRate',
];

/** Plays one of the Cache page's labs under faults, and holds its figures against an outside account. */
export async function compareCacheLab(seed: number): Promise<Result> {
  const random = new Random(`cache/${seed}`);
  const { lab, compared, window } = await drawCacheRun(random, seed);
  const comparison = new Comparison(compared);
  const witness = new CacheWitness(comparison.run);
  const servers = new CacheServers(comparison);
  const database = new DatabaseCheck(comparison, witness);
  await comparison.advanceTo(0);
  await servers.ask();

  for (const momentMs of drawMoments(random, 3, SPAN_MS)) {
    await comparison.advanceTo(momentMs - LEAD_MS);
    const [writesBefore, stepsBefore] = [witness.writeCount, comparison.stepCount];
    const before = await servers.ask();
    const busiestMs = servers.busiestMs;
    if (comparison.nowMs >= momentMs) continue;
    await comparison.advanceTo(momentMs);
    const state = cacheProbe.fromJournal(comparison.at(), {}) as CacheState;
    checkMembers(comparison, state);
    database.check(state);
    const after = await servers.ask();
    if (comparison.stepCount === stepsBefore)
      checkKeys(comparison, state, momentMs, [before, after], witness.writeCount - writesBefore);
    checkBusiest(comparison, state, [busiestMs, servers.busiestMs]);

    witness.settle();
    checkProbes(comparison, witness, momentMs);
    // As after seeking back.
    checkProbes(comparison, witness, random.fraction() * momentMs);
    const { app } = reportOn(comparison.history.checkers).summary;
    compareFigures(comparison, 'summary.app', app as AppFigures, knownFigures(witness, 0, comparison.nowMs));
  }

  await comparison.advanceTo(SPAN_MS);
  witness.settle();
  comparison.same('the number of callers who vanished', 0, witness.vanishedCount);
  checkExpect(comparison, knownFigures(witness, window.after, window.before), window);
  const { total } = cacheProbe.fromJournal(comparison.at(SPAN_MS), {}) as CacheState;
  comparison.figure(
    'served + refused + failed + waiting, of the callers that the lab beside it had,',
    total.served + total.refused + total.errors + total.waiting,
    await countCallers(lab),
  );
  return comparison.result;
}

/** Compare lists a variant beside its lab, so the two must have had the same callers. */
async function countCallers(lab: Scenario): Promise<number> {
  // With no app server to answer them, the callers come all the same and cost little to simulate.
  const steps = lab.steps?.filter((step) => 'traffic' in step);
  const run = new Run({ ...lab, topology: { mode: 'standalone' }, app: { ...lab.app, warm: false }, steps });
  let count = 0;
  run.world.app?.loadBalancer.arrived.on(() => count++);
  await run.advanceTo(0);
  for (const { name } of run.world.app?.servers ?? []) await run.do({ kill: name });
  await run.advanceTo(msToNs(SPAN_MS));
  return count;
}

function knownFigures(witness: CacheWitness, fromMs: number, toMs: number): KnownFigures {
  const count = (name: string): number => witness.count(name, fromMs, toMs);
  const names = Object.keys(NO_COUNTS).filter((name) => name !== 'wasted');
  const counts = names.map((name) => [name, [count(name) - count(`unsure ${name}`), count(name)]]);
  const latencies = witness.latencies
    .filter(({ atMs }) => atMs > fromMs && atMs <= toMs)
    .map(({ ms }) => Math.max(0.001, ms))
    .sort((a, b) => a - b);
  const percentile = (share: number): Known => {
    const ms = latencies[Math.ceil(share * latencies.length) - 1] ?? NaN;
    return around(ms, 0.05 * ms);
  };
  const found = count('localHits') + count('hits');
  return {
    ...(Object.fromEntries(counts) as KnownFigures),
    spanMs: toMs - fromMs,
    waiting: witness.count('callers', 0, toMs) - witness.count('visits', 0, toMs),
    hitRatio: found / (found + count('misses')),
    falsePositiveRate: count('falsePositives') / (count('falsePositives') + count('rightlyFiltered')),
    p50Ms: percentile(0.5),
    p99Ms: percentile(0.99),
    ...(fromMs === 0 && toMs % SAMPLE_MS === 0 && knownPeaks(witness, toMs)),
  };
}

function knownPeaks(witness: CacheWitness, toMs: number): KnownFigures {
  const peakOf = (countIn: (fromMs: number, toMs: number) => number): number => {
    const counts = Array.from({ length: toMs / SAMPLE_MS }, (_, index) =>
      countIn(index * SAMPLE_MS, (index + 1) * SAMPLE_MS),
    );
    return (Math.max(0, ...counts) * 1000) / SAMPLE_MS;
  };
  const longest = Math.max(
    0,
    ...witness.queueLengths.filter(({ atMs }) => atMs <= toMs).map(({ length }) => length),
  );
  return {
    peakQueries: [
      peakOf((...span) => witness.count('queries', ...span) - witness.count('unsure queries', ...span)),
      peakOf((...span) => witness.count('queries', ...span)),
    ],
    peakQueue: [longest, witness.wasDatabaseFrozen ? witness.count('queries', 0, toMs) : longest],
  };
}

function compareFigures(
  comparison: Comparison,
  source: string,
  claimed: AppFigures,
  known: KnownFigures,
): void {
  for (const [name, value] of Object.entries(known))
    comparison.figure(`${name} of ${source}`, claimed[name as keyof AppFigures], value);
}

function checkProbes(comparison: Comparison, witness: CacheWitness, playheadMs: number): void {
  const context = comparison.at(playheadMs);
  // The views show the last sample. The edges of `expect` are sampled too.
  const { total, recent } = cacheProbe.fromJournal(context, {}) as CacheState;
  const sampledMs = total.spanMs;
  comparison.figure(`the end of "since time 0" at ${playheadMs}`, sampledMs, [
    playheadMs - SAMPLE_MS,
    playheadMs,
  ]);
  compareFigures(comparison, `the totals at ${sampledMs}`, total, knownFigures(witness, 0, sampledMs));
  comparison.figure('the span of the recent figures', recent.spanMs, [
    Math.min(sampledMs, RECENT_MS - SAMPLE_MS),
    RECENT_MS + SAMPLE_MS,
  ]);
  compareFigures(
    comparison,
    `the recent figures at ${sampledMs}`,
    recent,
    knownFigures(witness, sampledMs - recent.spanMs, sampledMs),
  );
  const point = cacheSeriesProbe.fromJournal(context, { stepMs: 500 }).at(-1);
  if (point)
    compareFigures(
      comparison,
      `the chart at ${point.atMs}`,
      point,
      knownFigures(witness, point.atMs - 500, point.atMs),
    );
  const listed = cacheCommandsProbe.fromJournal(context, {});
  for (const name of witness.times.keys()) {
    if (!name.startsWith('command ')) continue;
    const claimed = listed
      .filter(({ line }) => `command ${line.split(' ')[0]}` === name)
      .reduce((sum, { count }) => sum + count, 0);
    comparison.figure(`the count of ${name}`, claimed, witness.count(name, 0, sampledMs));
  }
}

function checkExpect(
  comparison: Comparison,
  known: KnownFigures,
  window: { after: number; before: number },
): void {
  for (const [name, value] of Object.entries(known)) {
    const figure = SAME_NAMES.includes(name) ? name : EXPECT_NAMES[name as keyof typeof EXPECT_NAMES];
    // `errors` is counted by client, at each sample.
    if (figure && figure !== 'errors') comparison.expectFigure({ figure, ...window }, value);
  }
  // The rest have been compared as figures of the summary.
  const app = reportOn(comparison.history.checkers).summary.app as AppFigures;
  const rest = {
    errors: app.errors,
    wastedQueries: app.wasted,
    peakQueries: app.peakQueries,
    peakQueue: app.peakQueue,
    cacheMemory: app.memoryBytes,
    busiestCpu: app.busiestShare,
  };
  for (const [figure, value] of Object.entries(rest)) comparison.expectFigure({ figure }, value);
}

function checkMembers(comparison: Comparison, state: CacheState): void {
  const { servers } = comparison.run.world.app as AppTier;
  const awake = servers.filter(({ process }) => process?.isAlive && !process.isPaused);
  comparison.same('the app servers', state.servers, { up: awake.length, all: servers.length });
  // A spare, such as a cluster node that has lost its identity, is not the shop's Redis.
  const spares = comparison.history.members.at(comparison.nowMs).filter(({ role }) => role === 'spare');
  const [running, answering] = [comparison.servers.filter(({ isUp }) => isUp), comparison.awakeServers].map(
    (nodes) => nodes.map(({ name }) => name).filter((name) => !spares.some((spare) => spare.name === name)),
  );
  comparison.same('Redis', state.redis, answering.length > 0 ? 'up' : running.length > 0 ? 'frozen' : 'down');
  comparison.same(
    'the nodes with a busy share',
    state.nodes.flatMap(({ name, busyShare }) => (busyShare === undefined ? [] : name)).sort(),
    answering.sort(),
  );
}

/** The answers from before and after the moment enclose the claim, give or take what was written between them. */
function checkKeys(
  comparison: Comparison,
  state: CacheState,
  momentMs: number,
  answers: ServerAnswers[],
  writeCount: number,
): void {
  const { valueSize } = (comparison.run.world.app as AppTier).options;
  const bytes = answers.flatMap(({ memoryBytes }) => memoryBytes ?? []);
  if (bytes.length < answers.length) return;
  const slack = writeCount * comparison.servers.length * (2 * valueSize + 200);
  comparison.figure('the cached data', state.total.memoryBytes, [
    Math.min(...bytes) - slack,
    Math.max(...bytes) + slack,
  ]);
  const [first, second] = answers.map(({ hotExpiresMs }) => hotExpiresMs);
  const doubtMs = 2 + Math.max(...answers.map(({ tookMs }) => tookMs));
  if (writeCount === 0 && first === undefined && second === undefined)
    comparison.same('the TTL of the hot key', state.hotTtlMs, undefined);
  else if (
    first !== undefined &&
    second !== undefined &&
    (first === second ? writeCount === 0 : Math.abs(first - second) < doubtMs)
  )
    comparison.figure('the TTL of the hot key', state.hotTtlMs, around(first - momentMs, 2 * doubtMs));
}

/** What a node used between its last answer and its death is unknown, so after a death there is only a floor. */
function checkBusiest(comparison: Comparison, { total }: CacheState, [leastMs, mostMs]: number[]): void {
  const hasAnyEnded = comparison.run.applied.some((step) =>
    ['kill', 'stop', 'restart', 'replace', 'powerOff', 'pause', 'redis'].some((verb) => verb in step),
  );
  // The first asking came a little after time 0.
  const slackMs = 0.02 * mostMs + 1;
  comparison.figure('the busy time of the busiest node', total.busiestShare * total.spanMs, [
    leastMs - slackMs,
    hasAnyEnded ? total.spanMs : mostMs + slackMs,
  ]);
}
