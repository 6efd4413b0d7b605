// A stampede: every request for the hot item round one expiry of its key, and the queries that they caused.

import { EXPIRY_NOTICE_MS } from '../../../shared/cache.ts';
import type { Ending } from '../../../clients/app/load-balancer.ts';
import { lockKeyOf } from '../../../clients/app/remedies/breakdown.ts';
import { HOT_ID } from '../../../clients/database/catalogue.ts';
import type { History } from '../../history/history.ts';
import type { Moment } from '../../history/moments.ts';
import { Track } from '../../history/track.ts';
import type { ProbeContext } from '../../probes/probe.ts';
import type { Run } from '../../run.ts';
import { strideFor } from '../../probes/stride.ts';
import type { AppTier } from '../tier.ts';
import { approachOf, type Expiry, isComing, watchExpiries } from './expiries.ts';
import { KeyLives, type KeySpan } from './key-lives.ts';
import { type Excerpt, type Visit, VisitLog } from './visit-log.ts';

export interface StampedeQuery {
  /** For a variant: the scenario's own expiry, or null if it has none, so that both are drawn round one instant. */
  expiry?: Expiry | null;
  /** Begins early enough to show a rebuild that comes ahead of the expiry. */
  isEarly?: boolean;
  /** While it follows the playhead, it moves in steps of this length. */
  stepMs?: number;
}

export interface RequestRow {
  atMs: number;
  /** Its end, or the playhead. */
  untilMs: number;
  ending: Ending | undefined;
  hasMissed: boolean;
  /** How many requests of the crowd came before it. One that came before the crowd or after it has none. */
  place: number | undefined;
}

export interface QueryBar {
  atMs: number;
  untilMs: number;
  /** Another was under way when it began. */
  isRepeat: boolean;
  /** When its caller came. For a query in the background, when it began. */
  askedMs: number;
  /** The place in the crowd of its caller or, in the background, of the last request before it. */
  place: number | undefined;
}

export interface StampedeFigures {
  requests: number;
  misses: number;
  /** Of those, the ones that have had their answer. */
  answeredMisses: number;
  queries: number;
  repeats: number;
  /** Those that missed and then waited without a query of their own. */
  waiters: number;
  /** How long those that missed have taken, whether they asked or waited. */
  meanMissMs: number;
  /** Those that an app server answered without asking anyone. */
  local: number;
  stale: number;
  fallbacks: number;
  failed: number;
}

export interface Stampede {
  nowMs: number;
  key: string;
  expiry: Expiry | undefined;
  /** From 0, while the picture follows the playhead, to 1, once it stands still round the expiry. */
  approach: number;
  fromMs: number;
  toMs: number;
  /** How long it shows before the expiry, once it stands still. */
  leadMs: number;
  /** How long it shows further requests after the crowd. */
  tailMs: number;
  keySpans: KeySpan[];
  /** When Redis held the key that callers take as a lock, under the remedy `mutex` or a user's own code. */
  lock: { key: string; spans: KeySpan[] };
  /** The expiry is still to come, and nothing has put it off. */
  isComing: boolean;
  /** When the key's value is going to run out, if that is soon. */
  freshUntilMs: number;
  /** The time without a fresh key that the expiry led to. */
  gap: (KeySpan & { isOver: boolean }) | undefined;
  /** The requests from the expiry until the key is back, or until a rebuild would have ended. */
  crowd: { count: number; expected: number; untilMs: number };
  /** With more requests than there is room for, an even sample of them. The figures count them all. */
  rows: RequestRow[];
  queries: QueryBar[];
  /** How many requests each row stands for. */
  stride: number;
  figures: StampedeFigures;
  isOver: boolean;
  /** The item was fetched so long before the expiry that only `isEarly` shows it. */
  hasEarlyQuery: boolean;
  /** The record of this stretch has made room for later ones. */
  isForgotten: boolean;
}

const LOCK_KEY = lockKeyOf(HOT_ID);
const MOST_ROWS = 300;
/** So few queries are all drawn, whichever rows the sample holds. */
const FEW_QUERIES = 30;
const SHORTEST_REBUILD_MS = 20;
const SHORTEST_LIVE_MS = 1500;
const LONGEST_GAP_MS = 20_000;
/** In rebuild times: before the expiry, after the key is back, and the least that is shown after the expiry. */
const LEAD = 0.6;
const TAIL = 1.1;
const REACH = 2.2;
const REAL_MS = { lead: 900, gap: 4500, drain: 3000, conclusion: 1300 };

/** Notes each expiry of the hot key, and has Auto slow down for its beats. */
export class Stampedes {
  /** An entry without an expiry lets the picture follow the playhead again. */
  readonly shown = new Track<{ atMs: number; expiry?: Expiry }>(200);
  private current: { expiry: Expiry; moments: Moment[]; isBack: boolean } | undefined;

  constructor(
    private readonly run: Run,
    private readonly history: History,
  ) {
    const tier = run.world.app;
    if (!tier) return;
    const lives = history.recorder(KeyLives);
    if (tier.options.remedies?.mutex || tier.options.code) lives.watch(LOCK_KEY);
    run.acting.on(({ at, ...action }) => {
      if (!this.current && !('run' in action) && this.shown.last?.expiry) this.shown.add({ atMs: at });
    });
    watchExpiries(run, lives, [HOT_ID], ['hot', 'all'], (expiry) => this.begin(expiry, rebuildMsOf(tier)));
    lives.checked.on((atMs) => {
      const { current } = this;
      if (!current || current.isBack || atMs <= current.expiry.dueMs) return;
      current.isBack = gapOf(lives, current.expiry, rebuildMsOf(tier), atMs)?.isOver ?? false;
      if (current.isBack) this.slow(atMs, atMs + rebuildMsOf(tier), REAL_MS.drain);
    });
  }

  sample(atMs: number): void {
    const { current, history } = this;
    if (!current || atMs < current.expiry.dueMs) return;
    if (!stampedeAt(history, this.run.world.app as AppTier, atMs, current.expiry, {}).isOver) return;
    this.slow(atMs, atMs + 1, REAL_MS.conclusion);
    this.current = undefined;
  }

  private begin(expiry: Expiry, rebuildMs: number): void {
    const { atMs, dueMs } = expiry;
    const { moments } = this.history;
    for (const moment of this.current?.moments ?? []) moments.endEarly(moment, atMs);
    this.current = { expiry, moments: [], isBack: false };
    this.shown.add({ atMs, expiry });
    this.history.recorder(VisitLog).keep(HOT_ID, dueMs - leadMsOf(rebuildMs, true), dueMs + LONGEST_GAP_MS);
    this.slow(Math.max(atMs, dueMs - LEAD * rebuildMs), dueMs, REAL_MS.lead);
    this.slow(dueMs, dueMs + rebuildMs, REAL_MS.gap);
  }

  private slow(atMs: number, untilMs: number, realMs: number): void {
    this.current?.moments.push(this.history.moments.stretch(atMs, untilMs, realMs, 'stampede'));
  }
}

export const stampedeProbe = {
  isAnimated: true,
  fromJournal({ history, nowMs }: ProbeContext, query: StampedeQuery): Stampede | undefined {
    const tier = history.checkers.app?.tier;
    const { expiry = history.recorder(Stampedes).shown.at(nowMs)?.expiry } = query;
    return tier && stampedeAt(history, tier, nowMs, expiry ?? undefined, query);
  },
};

/** How long a lone query for the hot item takes, which is the picture's unit of time. */
function rebuildMsOf({ database: { options } }: AppTier): number {
  return Math.max(SHORTEST_REBUILD_MS, options.hotQuery ?? options.query);
}

function leadMsOf(rebuildMs: number, isEarly: boolean): number {
  return LEAD * rebuildMs + (isEarly ? EXPIRY_NOTICE_MS : 0);
}

function gapOf(lives: KeyLives, { dueMs }: Expiry, rebuildMs: number, nowMs: number): Stampede['gap'] {
  const spans = nowMs < dueMs ? [] : lives.spans(HOT_ID, dueMs, Math.min(nowMs, dueMs + LONGEST_GAP_MS));
  const gap = spans.find(({ state, fromMs }) => state !== 'fresh' && fromMs < dueMs + rebuildMs);
  const back = gap && spans.find(({ state, fromMs }) => state === 'fresh' && fromMs >= gap.toMs);
  return gap && { ...gap, toMs: back?.fromMs ?? spans[spans.length - 1].toMs, isOver: back !== undefined };
}

function stampedeAt(
  history: History,
  tier: AppTier,
  nowMs: number,
  expiry: Expiry | undefined,
  { isEarly = false, stepMs }: StampedeQuery,
): Stampede {
  const lives = history.recorder(KeyLives);
  const rebuildMs = rebuildMsOf(tier);
  const leadMs = leadMsOf(rebuildMs, isEarly);
  const approach = expiry ? approachOf(expiry, leadMs, nowMs) : 0;
  const dueMs = expiry?.dueMs ?? Infinity;
  const gap = expiry && gapOf(lives, expiry, rebuildMs, nowMs);

  const liveMs = Math.max(SHORTEST_LIVE_MS, (LEAD + REACH) * rebuildMs);
  const liveEndMs = Math.max(liveMs, stepMs ? Math.ceil(nowMs / stepMs) * stepMs : nowMs);
  const between = (live: number, still: number): number =>
    approach > 0 ? live + approach * (still - live) : live;
  const fromMs = between(liveEndMs - liveMs, Math.min(nowMs, dueMs - leadMs));
  const crowdUntilMs = Math.max(dueMs + rebuildMs, gap?.toMs ?? 0);
  const lastMs = Math.min(crowdUntilMs + TAIL * rebuildMs, dueMs + LONGEST_GAP_MS);

  const record = history.recorder(VisitLog).between(fromMs, Math.min(nowMs, lastMs), HOT_ID);
  const [earlyMs, usualMs] = [true, false].map((each) => dueMs - leadMsOf(rebuildMs, each));
  const early = history.recorder(VisitLog).between(earlyMs, Math.min(nowMs, usualMs), HOT_ID);
  const { visits, queries } = record ?? { visits: [], queries: [] };
  const endMs = [...visits, ...queries].reduce((latest, each) => Math.max(latest, each.endMs), lastMs);
  const drawnUntilMs = Math.min(nowMs, endMs);
  const toMs = between(
    liveEndMs,
    Math.max(dueMs + REACH * rebuildMs, drawnUntilMs + 0.05 * (drawnUntilMs - dueMs)),
  );
  const crowd = new Track<Visit>(Infinity);
  const isInCrowd = (atMs: number): boolean => atMs >= dueMs && atMs < crowdUntilMs;
  crowd.items = visits.filter(({ atMs }) => isInCrowd(atMs));
  const placeAt = (atMs: number): number | undefined =>
    isInCrowd(atMs) ? Math.max(0, crowd.countUpTo(atMs) - 1) : undefined;
  // The run beside this one may need a longer axis than this one does.
  const keyUntilMs = Math.min(nowMs, dueMs + 2 * LONGEST_GAP_MS);
  const freshUntilMs = lives.freshUntilMs(HOT_ID, keyUntilMs);
  return {
    nowMs,
    key: tier.hotKey,
    expiry,
    approach,
    fromMs,
    toMs,
    leadMs,
    tailMs: TAIL * rebuildMs,
    keySpans: lives.spans(HOT_ID, fromMs, keyUntilMs),
    lock: {
      key: LOCK_KEY,
      spans: lives.spans(LOCK_KEY, fromMs, keyUntilMs).filter(({ state }) => state === 'fresh'),
    },
    isComing: expiry !== undefined && isComing(expiry, freshUntilMs, nowMs),
    freshUntilMs,
    gap,
    crowd: {
      count: crowd.items.length,
      expected: (hotRateOf(tier) * rebuildMs) / 1000,
      untilMs: crowdUntilMs,
    },
    ...marksOf({ visits, queries }, nowMs, placeAt),
    figures: figuresOf({ visits, queries }, nowMs),
    isOver: nowMs >= endMs,
    hasEarlyQuery: approach === 1 && (early?.queries.length ?? 0) > 0,
    isForgotten: !record,
  };
}

/** Requests a second for the hot item that the scenario's own traffic makes, leaving popularity aside. */
function hotRateOf({ options: { traffic = {} } }: AppTier): number {
  return Object.values(traffic).reduce((sum, { rate = 0, hot = 0 }) => sum + rate * hot, 0);
}

function repeatsAmong(queries: Excerpt['queries']): boolean[] {
  let busyUntilMs = -Infinity;
  return queries.map(({ atMs, endMs }) => {
    const isRepeat = atMs < busyUntilMs;
    busyUntilMs = Math.max(busyUntilMs, endMs);
    return isRepeat;
  });
}

function marksOf(
  { visits, queries }: Excerpt,
  nowMs: number,
  placeAt: (atMs: number) => number | undefined,
): Pick<Stampede, 'rows' | 'queries' | 'stride'> {
  const rowOf = ({ atMs, endMs, ending, missedMs }: Visit): RequestRow => ({
    atMs,
    untilMs: Math.min(nowMs, endMs),
    ending: endMs <= nowMs ? ending : undefined,
    hasMissed: missedMs <= nowMs,
    place: placeAt(atMs),
  });
  const stride = strideFor(visits.length, MOST_ROWS);
  const rows = visits.filter(({ serial }) => serial % stride === 0).map(rowOf);
  const repeats = repeatsAmong(queries);
  const bars = queries.flatMap(({ atMs, endMs, visit }, index): QueryBar[] => {
    if (index >= FEW_QUERIES && (visit?.serial ?? index) % stride !== 0) return [];
    const askedMs = visit?.atMs ?? atMs;
    return [
      { atMs, untilMs: Math.min(nowMs, endMs), isRepeat: repeats[index], askedMs, place: placeAt(askedMs) },
    ];
  });
  return { rows, queries: bars, stride };
}

function figuresOf({ visits, queries }: Excerpt, nowMs: number): StampedeFigures {
  const hasAsked = ({ stop, stoppedMs }: Visit): boolean => stop === 'database' && stoppedMs <= nowMs;
  const endedAs = (visit: Visit, ending: Ending): boolean => visit.endMs <= nowMs && visit.ending === ending;
  const countOf = (ending: Ending): number => visits.filter((visit) => endedAs(visit, ending)).length;
  const misses = visits.filter(({ missedMs }) => missedMs <= nowMs);
  const waiters = misses.filter(
    (visit) => visit.missedMs < Math.min(nowMs, visit.endMs) && !hasAsked(visit) && !endedAs(visit, 'stale'),
  );
  const missMs = misses.reduce((sum, { atMs, endMs }) => sum + Math.min(nowMs, endMs) - atMs, 0);
  return {
    requests: visits.length,
    misses: misses.length,
    answeredMisses: misses.filter((visit) => endedAs(visit, 'served')).length,
    queries: queries.length,
    repeats: repeatsAmong(queries).filter(Boolean).length,
    waiters: waiters.length,
    meanMissMs: missMs / Math.max(1, misses.length),
    local: visits.filter((visit) => visit.stop === 'app' && endedAs(visit, 'served')).length,
    stale: countOf('stale'),
    fallbacks: countOf('fallback'),
    failed: countOf('failed'),
  };
}
