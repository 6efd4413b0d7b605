import { Track } from '../history/track.ts';
import type { Condition } from '../scenario/condition-schema.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { World } from '../world/world.ts';
import type { Checkers } from './checkers.ts';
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
const THE_RUN = '';
const ERRORS = 'errors by code';

/** One figure of one member through time, kept only where it changes. */
class Series {
  readonly points: Track<{ atMs: number; value: number }>;
  private reading = 0;
  private value = 0;

  constructor(budget: number) {
    this.points = new Track(budget);
  }

  at(ms: number): number {
    return this.points.at(ms)?.value ?? 0;
  }

  set(atMs: number, value: number): void {
    if (value !== this.value) this.points.add({ atMs, value });
    this.value = value;
  }

  /** A counter that has gone down has started again. What it counted in the warm-up is left out. */
  count(atMs: number, reading: number): void {
    if (atMs > 0) this.set(atMs, this.value + (reading < this.reading ? reading : reading - this.reading));
    this.reading = reading;
  }
}

/** Figures at every sample, so that a condition reads the same at any playhead. */
export class Ledger {
  /** By figure, then by member. */
  private readonly series = new Map<string, Map<string, Series>>();
  private readonly figures: [string, Figure][];
  private readonly keepsErrors: boolean;

  /** Given conditions, it keeps only what they read. */
  constructor(
    private readonly world: World,
    private readonly checkers: Checkers,
    conditions: readonly Condition[] | undefined,
  ) {
    const wanted = conditions?.flatMap(readingsOf);
    this.figures = Object.entries(FIGURES).filter(([name]) => wanted?.includes(name) ?? true);
    this.keepsErrors = wanted?.includes(ERRORS) ?? true;
  }

  /** NaN for a ratio of nothing. `isPeak` takes a level's highest in the window. */
  value(name: string, window: Window, isPeak = false): number {
    const { derived, total, level, ofRun, ofWindow, isTotal } = figureNamed(name);
    const { of, fromMs, toMs } = window;
    if (ofWindow) return ofWindow(this.checkers, fromMs, toMs);
    if (derived) return derived((other) => this.value(other, window), toMs - fromMs);
    const series = this.seriesOf(name, ofRun && !(of && (total ?? level)) ? THE_RUN : of);
    if (total ?? isTotal) return series.reduce((sum, each) => sum + each.at(toMs) - each.at(fromMs), 0);
    const levels = series.flatMap((each) =>
      isPeak
        ? [each.at(fromMs), ...each.points.between(fromMs, toMs).map(({ value }) => value)]
        : each.at(toMs),
    );
    return levels.reduce((highest, each) => Math.max(highest, each), 0);
  }

  /** Of a node, the errors that it sent. Otherwise, the requests that ended in that error. */
  errorCount(error: string, { of, fromMs, toMs }: Window): number {
    const series = [...this.seriesOf(`got ${error}`, of), ...(of ? this.seriesOf(`sent ${error}`, of) : [])];
    return series.reduce((sum, each) => sum + each.at(toMs) - each.at(fromMs), 0);
  }

  sample(atMs: number): void {
    const { checkers, figures, keepsErrors } = this;
    if (figures.length === 0 && !keepsErrors) return;
    const { members } = this.world;
    for (const [name, { total, level, ofRun }] of figures) {
      if (ofRun) this.open(name, THE_RUN).set(atMs, ofRun(checkers, atMs));
      const read = total ?? level;
      for (const member of read ? members : []) {
        const reading = read?.(member, checkers);
        if (reading === undefined) continue;
        if (total) this.open(name, member.name).count(atMs, reading);
        else this.open(name, member.name).set(atMs, reading);
      }
    }
    for (const member of keepsErrors ? members : []) {
      const { name, server } = member as RedisNode;
      const errors = server?.stats.errorsByCode ?? checkers.tallies.get(name)?.errors ?? [];
      for (const [error, count] of errors)
        this.open(`${server ? 'sent' : 'got'} ${error}`, name).count(atMs, count);
    }
  }

  private seriesOf(name: string, of: string | undefined): Series[] {
    const byMember = this.series.get(name);
    return of === undefined ? [...(byMember?.values() ?? [])] : [byMember?.get(of) ?? []].flat();
  }

  private open(name: string, of: string): Series {
    let byMember = this.series.get(name);
    if (!byMember) this.series.set(name, (byMember = new Map<string, Series>()));
    let series = byMember.get(of);
    if (series) return series;
    byMember.set(
      of,
      (series = new Series(Math.max(FEWEST_POINTS_EACH, POINTS_KEPT / this.world.nodes.size))),
    );
    return series;
  }
}

function readingsOf(condition: Condition): string[] {
  if ('figure' in condition) return sourcesOf(condition.figure);
  if ('not' in condition) return readingsOf(condition.not);
  if ('any' in condition) return condition.any.flatMap(readingsOf);
  if ('all' in condition) return condition.all.flatMap(readingsOf);
  return 'error' in condition ? [ERRORS] : [];
}

function sourcesOf(figure: string): string[] {
  const sources = [figure];
  figureNamed(figure).derived?.((other) => sources.push(...sourcesOf(other)), 1);
  return sources;
}
