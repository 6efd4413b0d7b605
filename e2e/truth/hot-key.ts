import { HOT_KEY, HOT_KEY_REMEDIES } from '../../src/shared/hot-key.ts';
import type { Process } from '../../src/sim/process.ts';
import { Random } from '../../src/sim/random.ts';
import { nsToMs } from '../../src/sim/time.ts';
import { type HotKeyAnswer, hotKeyProbe, type Lane } from '../../src/lab/probes/hot-key.ts';
import { checkScenario } from '../../src/lab/scenario/check.ts';
import type { Scenario } from '../../src/lab/scenario/schema.ts';
import { HOT_KEY_LAB, HOT_KEY_NAME, hotKeySettings } from '../../src/lessons/hot-key.ts';
import { around, Comparison, type Result } from './labs/comparison.ts';
import { drawMoments, drawSteps, processFaults } from './labs/faults.ts';
import { Wire } from './labs/wire.ts';

const SPAN_MS = 14_000;
/** Long enough for every request to end, one way or another. */
const DRAINING_MS = 6000;
const HEATED_MS = 500.37;
const REMEDIED_MS = 7000.37;
const MEAN_MS = 1500;

/** A request as its caller saw it, once it was over. */
interface Call {
  command: string;
  key: string;
  value: number;
  server: string;
  fromMs: number;
  toMs: number;
  isOk: boolean;
  wasRedirected: boolean;
}

/** Heats a key under faults, and holds the Hot key view's figures against the callers' own accounts and the wire. */
export async function compareHotKey(seed: number): Promise<Result> {
  const random = new Random(`hot-key/${seed}`);
  const comparison = new Comparison(drawScenario(random, seed));
  const { world } = comparison.run;
  const calls: Call[] = [];
  world.requestDone.on((_, { args, reply, address, startedNs, outcome, redirects }) =>
    calls.push({
      command: args[0],
      key: args[1],
      value: Number(args[2] ?? reply),
      server: comparison.servers.find((node) => node.address.host === address?.host)?.name ?? '',
      fromMs: nsToMs(startedNs),
      toMs: comparison.nowMs,
      isOk: outcome === 'ok',
      wasRedirected: redirects > 0,
    }),
  );
  const sentNames = new Set<string>();
  new Wire(comparison.run, (name) => world.nodes.has(name)).sent.on(({ args, server }) =>
    sentNames.add(`${server.process.name} ${args[0]} ${args[1]}`),
  );

  const moments = drawMoments(random, 10, SPAN_MS).filter((ms) => ms >= MEAN_MS);
  const cpuAt = new Map<number, Map<object | undefined, [least: number, most: number]>>();
  const seen = new Map<number, HotKeyAnswer>();
  for (const ms of [...new Set(moments.flatMap((each) => [each - MEAN_MS, each]))].sort((a, b) => a - b)) {
    await comparison.advanceTo(ms);
    cpuAt.set(ms, new Map(comparison.servers.map(({ process }) => [process, workMsOf(process, ms)])));
    if (!moments.includes(ms)) continue;
    const answer = hotKeyProbe.fromJournal(comparison.at(), {});
    seen.set(ms, answer);
    for (const { name, status, busyShare, hotNames } of answer.lanes) {
      const { process } = world.nodeNamed(name);
      const [before, after] = [ms - MEAN_MS, ms].map((each) => cpuAt.get(each)?.get(process));
      if (status === 'up' && before !== undefined && after !== undefined)
        comparison.figure(`how busy ${name} is`, busyShare, [
          (after[0] - before[1]) / MEAN_MS,
          (after[1] - before[0]) / MEAN_MS,
        ]);
      for (const key of hotNames)
        comparison.holds(
          `${name} is said to serve ${key}, a name that is not hot`,
          key.startsWith(HOT_KEY_NAME),
        );
    }
  }
  await comparison.advanceTo(SPAN_MS + DRAINING_MS);

  for (const [ms, answer] of seen) {
    comparison.same(
      `the picture, on seeking back to ${ms}`,
      hotKeyProbe.fromJournal(comparison.at(ms), {}),
      answer,
    );
    const open = calls
      .filter(({ fromMs, toMs }) => fromMs <= ms && ms < toMs)
      .sort((a, b) => a.fromMs - b.fromMs);
    comparison.figure(
      `the requests waiting at ${ms}`,
      answer.waitingCount,
      open.filter(({ server }) => server).length,
    );
    for (const lane of answer.lanes) {
      checkMeans(comparison, lane, calls, ms);
      if (!open.some(({ wasRedirected }) => wasRedirected)) checkQueue(comparison, lane, open, ms);
    }
    checkPrice(comparison, answer, calls, ms, sentNames);
  }
  for (const { name, keyCount, status } of hotKeyProbe.fromJournal(comparison.at(), {}).lanes)
    if (status === 'up' && comparison.history.cuts.last?.cuts.length === undefined)
      comparison.same(`the keys on ${name}`, keyCount, await comparison.ask(name, 'DBSIZE'));
  return comparison.result;
}

/** Work is charged when it begins, so the thread may have yet to do the last of it. */
function workMsOf(process: Process | undefined, nowMs: number): [least: number, most: number] {
  const chargedMs = nsToMs(process?.cpuNs ?? 0);
  return [chargedMs - Math.max(0, nsToMs(process?.busyUntilNs ?? 0) - nowMs), chargedMs];
}

const isHot = ({ key }: Call): boolean => key.startsWith(HOT_KEY_NAME);

function checkQueue(comparison: Comparison, { name, queue }: Lane, open: Call[], ms: number): void {
  const waiting = open.filter(({ server }) => server === name);
  const otherPlaces = waiting.flatMap((call, place) => (isHot(call) ? [] : [place]));
  comparison.figure(`the queue of ${name} at ${ms}`, queue.length, waiting.length);
  comparison.same(
    `the places of other keys in the queue of ${name} at ${ms}`,
    queue.otherPlaces,
    otherPlaces,
  );
  const call = queue.bystander && waiting[queue.bystander.place];
  if (otherPlaces.length > 0)
    comparison.same(
      `the request stuck at ${name} at ${ms}`,
      queue.bystander?.command,
      call && !isHot(call) && `${call.command} ${call.key}`,
    );
}

function checkMeans(comparison: Comparison, lane: Lane, calls: Call[], ms: number): void {
  const ended = calls.filter(({ server, toMs }) => server === lane.name && toMs > ms - MEAN_MS && toMs <= ms);
  const answered = ended.filter(({ isOk }) => isOk);
  const meanMs = answered.reduce((sum, { fromMs, toMs }) => sum + toMs - fromMs, 0) / answered.length;
  comparison.figure(`the time that ${lane.name} takes at ${ms}`, lane.answerMs ?? NaN, around(meanMs, 1e-6));
  comparison.figure(
    `the failures at ${lane.name} at ${ms}`,
    lane.failuresPerSecond,
    ((ended.length - answered.length) * 1000) / MEAN_MS,
  );
}

function checkPrice(
  comparison: Comparison,
  { hot, attempt }: HotKeyAnswer,
  calls: Call[],
  ms: number,
  sentNames: Set<string>,
): void {
  if (attempt?.before) {
    const actedMs = attempt.kind === 'shard' ? HEATED_MS + 2000 : REMEDIED_MS;
    const sampledMs = Math.floor(actedMs / 100) * 100;
    const waiting = calls.filter(
      ({ server, fromMs, toMs }) =>
        server === attempt.before?.server && fromMs <= sampledMs && sampledMs < toMs,
    );
    if (attempt.kind === 'shard' || waiting.length > 8)
      comparison.figure('the queue before', attempt.before.waiting, around(waiting.length, 4));
  }
  if (hot?.remedy === 'copies' && ms === SPAN_MS) {
    const written = new Set(
      [...sentNames]
        .flatMap((each) => each.split(' SET ').slice(1))
        .filter((key) => key.startsWith(HOT_KEY_NAME)),
    );
    comparison.holds('an update writes more names than it is said to', written.size <= HOT_KEY.copies + 1);
  }
  if (hot?.remedy !== 'localCache' || !hot.tally) return;
  const answered = calls.filter((call) => isHot(call) && call.isOk && call.toMs <= ms);
  const fetched = answered.filter(({ command, fromMs }) => command === 'GET' && fromMs >= REMEDIED_MS);
  const { reads, localReads, staleReads } = hot.tally;
  comparison.figure(`the reads that Redis answered by ${ms}`, reads - localReads, fetched.length);
  // Local reads cross no wire. But they come at random, so their stale share is that of the time.
  const isStaleAt = (at: number): boolean => {
    const [held, confirmed] = ['GET', 'SET'].map((name) =>
      answered.findLast(
        ({ command, toMs }) => command === name && toMs <= at && (name === 'SET' || toMs > REMEDIED_MS),
      ),
    );
    return held !== undefined && confirmed !== undefined && held.value < confirmed.value;
  };
  let staleMs = 0;
  for (let at = REMEDIED_MS; at < ms; at += 5) if (isStaleAt(at)) staleMs += 5;
  const sentOn = calls.filter(
    (call) => isHot(call) && call.command === 'GET' && call.fromMs <= ms && isStaleAt(call.fromMs),
  );
  const expected = (staleMs * (hot.rate ?? 0)) / 1000;
  const fetchedStale = fetched.filter((read) =>
    answered.some(
      ({ command, toMs, value }) => command === 'SET' && toMs <= read.fromMs && value > read.value,
    ),
  );
  comparison.figure(
    `the stale answers by ${ms}`,
    staleReads - fetchedStale.length + sentOn.length,
    around(expected, 4 * Math.sqrt(expected) + 2),
  );
}

function drawScenario(random: Random, seed: number): Scenario {
  const rate = random.pick([80, 160, 320]);
  const { topology, load } = hotKeySettings(rate);
  const faults = ['m1', 'm2', 'r1'].map((name) => processFaults(name, ['shop']));
  return checkScenario({
    ...HOT_KEY_LAB,
    seed,
    topology: { ...HOT_KEY_LAB.topology, ...topology },
    load,
    steps: [
      { at: HEATED_MS, hotKey: HOT_KEY_NAME, rate, from: 'shop' },
      ...(seed % 3 === 0 ? [{ at: HEATED_MS + 2000, add: 'm4', shardOf: 'm1' }] : []),
      { at: REMEDIED_MS, load: 'shop', hotKeyRemedy: HOT_KEY_REMEDIES[seed % 4] },
      ...(random.fraction() < 0.6 ? drawSteps(random, faults, SPAN_MS) : []),
      { at: SPAN_MS + 1, hotKey: HOT_KEY_NAME, rate: 0, from: 'shop' },
      { at: SPAN_MS + 1, load: 'shop', rate: 0 },
    ].sort((a, b) => a.at - b.at),
  });
}
