import { task } from '../../sim/scheduler.ts';
import { msToNs, nsToMs, onTheClock } from '../../sim/time.ts';
import { Checks } from '../chaos/checks.ts';
import { Sense } from './sense.ts';
import { Series } from './series.ts';
import { isAboutState, StateReader } from './state-watch.ts';
import { isWatched, Watches } from './watches.ts';
import { type Leaf, leavesOf, WHOLE_RUN } from './windows.ts';
import type { Condition } from '../scenario/condition-schema.ts';
import type { Member } from '../world/member.ts';
import { RedisNode } from '../world/redis-node.ts';
import type { World } from '../world/world.ts';
import type { Checkers } from '../checkers/checkers.ts';
import { type Figure, figureNamed, FIGURES } from './figures.ts';

/** After `fromMs`, up to `toMs`; of one member, or of all. */
export interface Window {
  of: string | undefined;
  fromMs: number;
  toMs: number;
}

/** Shared between the members, for each figure. */
const POINTS_KEPT = 12_000;
const FEWEST_POINTS_EACH = 20;
const MOST_POINTS_EACH = 2000;
const THE_RUN = '';
const ERRORS = 'errors by code';

/**
 * All that conditions read, kept so that one reads the same at any playhead. A condition that is given to
 * `watch` is judged on the whole run: figures are sampled at the very edges of its window, and kept there.
 */
export class Ledger {
  readonly watches: Watches;
  readonly state: StateReader;
  readonly checks: Checks;
  readonly sense: Sense;
  /** Every error that a node has sent or a client has got. */
  readonly errorNames: string[] = [];
  /** By figure, then by member. */
  private readonly series = new Map<string, Map<string, Series>>();
  private readonly figures: [string, Figure][];
  private readonly keepsErrors: boolean;
  private readonly edgesMs = new Set<number>();
  private readonly mastersAtEdges = new Map<number, string[]>();

  /** Given conditions, it keeps only the figures that they read. */
  constructor(
    private readonly world: World,
    private readonly checkers: Checkers,
    conditions: readonly Condition[] | undefined,
  ) {
    const { run } = checkers;
    const wanted = conditions
      ?.flatMap((condition) => leavesOf(condition, WHOLE_RUN))
      .flatMap(({ leaf }) => readingsOf(leaf));
    this.figures = Object.entries(FIGURES).filter(([name]) => wanted?.includes(name) ?? true);
    this.keepsErrors = wanted?.includes(ERRORS) ?? true;
    this.state = new StateReader(checkers);
    this.watches = new Watches(run, this.state);
    this.checks = new Checks(checkers);
    this.sense = new Sense(run);
    this.watch(run.scenario.expect ?? []);
    // What a server has counted and stored since the last sample would die with it.
    run.acting.on((step) => {
      if ('run' in step) return;
      this.sampleCounts(nsToMs(run.nowNs));
      this.sampleLevels(nsToMs(run.nowNs));
    });
  }

  /** Counting from `fromMs`, which is 0 before the run has begun, and after that the present. */
  watch(conditions: readonly Condition[], fromMs = 0): void {
    for (const { leaf, window } of conditions.flatMap((each) => leavesOf(each, { fromMs, toMs: Infinity }))) {
      if (isWatched(leaf)) this.watches.add(leaf, window);
      if (!isWatched(leaf) || isAboutState(leaf))
        for (const edgeMs of [window.fromMs, window.toMs]) this.keepEdge(edgeMs);
    }
    for (const condition of conditions) this.watchChecks(condition);
  }

  watchChecks(condition: Condition): void {
    for (const { leaf } of leavesOf(condition, WHOLE_RUN)) if ('check' in leaf) this.checks.add(leaf.check);
  }

  /** NaN where there is nothing to measure. `isPeak` takes a level's highest in the window. */
  value(name: string, window: Window, isPeak = false): number {
    const { derived, total, level, ofRun, ofWindow, isTotal } = figureNamed(name);
    const [of, fromMs, toMs] = [window.of, onTheClock(window.fromMs), onTheClock(window.toMs)];
    if (ofWindow) return ofWindow(this.checkers, fromMs, toMs, of);
    if (derived) return derived((other) => this.value(other, window), toMs - fromMs);
    const series = this.seriesOf(name, ofRun && !(of && (total ?? level)) ? THE_RUN : of);
    if (total ?? isTotal) return growthOf(series, window);
    const levels = series
      .flatMap((each) => (isPeak ? each.candidatesForPeak(fromMs, toMs) : each.at(toMs)))
      .filter((each) => !Number.isNaN(each));
    return levels.reduce((highest, each) => Math.max(highest, each), levels[0] ?? NaN);
  }

  /** Of a node, the errors that it sent. Otherwise, the requests that ended in that error. */
  errorCount(error: string, window: Window): number {
    const { of } = window;
    return growthOf(
      [...this.seriesOf(`got ${error}`, of), ...(of ? this.seriesOf(`sent ${error}`, of) : [])],
      window,
    );
  }

  /** What a program added to one of its tallies. NaN if it keeps none of that name. */
  tally(name: string, window: Window): number {
    const series = this.seriesOf(`tally ${name}`, window.of);
    return series.length > 0 ? growthOf(series, window) : NaN;
  }

  mastersAt(ms: number): string[] {
    return this.mastersAtEdges.get(onTheClock(ms)) ?? this.checkers.account.masters.at(ms)?.masters ?? [];
  }

  sample(atMs: number): void {
    const isEdge = this.edgesMs.has(atMs);
    this.sampleCounts(atMs);
    this.sampleLevels(atMs);
    for (const [name, { ofRun, isTotal }] of this.figures)
      if (ofRun) this.open(name, THE_RUN, isTotal ? 0 : NaN).set(atMs, ofRun(this.checkers, atMs));
    this.watches.sample(atMs);
    this.checks.sample(atMs, isEdge);
    if (!isEdge) return;
    this.mastersAtEdges.set(atMs, this.checkers.account.masters.last?.masters ?? []);
    for (const byMember of this.series.values()) for (const series of byMember.values()) series.pin(atMs);
  }

  /** Has every figure sampled at that very instant, and kept. */
  keepEdge(ms: number): void {
    const edgeMs = onTheClock(ms);
    if (edgeMs === 0 || edgeMs === Infinity || this.edgesMs.has(edgeMs)) return;
    const { scheduler } = this.world.simulation;
    this.edgesMs.add(edgeMs);
    if (msToNs(edgeMs) === scheduler.nowNs) this.sample(edgeMs);
    else if (msToNs(edgeMs) > scheduler.nowNs)
      scheduler.schedule(
        task(() => this.checkers.sample()),
        msToNs(edgeMs),
      );
  }

  private sampleCounts(atMs: number): void {
    const { checkers, figures, keepsErrors } = this;
    // A tally has no warm-up, so what was counted at time 0 is taken up by the next sample.
    for (const [program, tallies] of atMs > 0 ? this.world.exchange.tallies : [])
      for (const [name, sum] of tallies) this.open(`tally ${name}`, program, 0).count(atMs, sum);
    if (figures.length === 0 && !keepsErrors) return;
    const { members } = this.world;
    for (const [name, { total, isPerProcess }] of figures) {
      for (const member of total ? members : []) {
        const reading = total?.(member, checkers);
        if (reading !== undefined)
          this.open(name, member.name, 0).count(atMs, reading, isPerProcess && member.process);
      }
    }
    for (const member of keepsErrors ? members : []) this.sampleErrors(member, atMs);
  }

  private sampleErrors(member: Member, atMs: number): void {
    const server = member instanceof RedisNode ? member.server : undefined;
    const errors = server?.stats.errorsByCode ?? this.checkers.tallies.get(member.name)?.errors ?? [];
    for (const [error, count] of errors) {
      const name = `${server ? 'sent' : 'got'} ${error}`;
      if (!this.series.has(name)) this.errorNames.push(error);
      this.open(name, member.name, 0).count(atMs, count, server);
    }
  }

  private sampleLevels(atMs: number): void {
    const { checkers, world } = this;
    for (const [name, { level }] of this.figures) {
      if (!level) continue;
      for (const node of world.nodes.values()) {
        // A window that ends at the very instant of a death has the node as it was until then.
        if (node.down?.sinceNs !== checkers.nowNs)
          this.open(name, node.name, NaN).set(atMs, level(node, checkers) ?? NaN);
      }
      for (const [member, series] of this.series.get(name) ?? [])
        if (!world.nodes.has(member)) series.set(atMs, NaN);
    }
  }

  private seriesOf(name: string, of: string | undefined): Series[] {
    const byMember = this.series.get(name);
    return of === undefined ? [...(byMember?.values() ?? [])] : [byMember?.get(of) ?? []].flat();
  }

  private open(name: string, of: string, initial: number): Series {
    let byMember = this.series.get(name);
    if (!byMember) this.series.set(name, (byMember = new Map<string, Series>()));
    let series = byMember.get(of);
    if (series) return series;
    const share = Math.min(MOST_POINTS_EACH, POINTS_KEPT / this.world.nodes.size);
    series = new Series(Math.max(FEWEST_POINTS_EACH, share), initial);
    byMember.set(of, series);
    return series;
  }
}

function growthOf(series: readonly Series[], { fromMs, toMs }: Window): number {
  return series.reduce((sum, each) => sum + each.at(onTheClock(toMs)) - each.at(onTheClock(fromMs)), 0);
}

function readingsOf(leaf: Leaf): string[] {
  if ('figure' in leaf) return sourcesOf(leaf.figure);
  return 'error' in leaf ? [ERRORS] : [];
}

function sourcesOf(figure: string): string[] {
  const sources = [figure];
  figureNamed(figure).derived?.((other) => sources.push(...sourcesOf(other)), 1);
  return sources;
}
