import { Signal } from '../../../sim/signal.ts';
import { nsToMs } from '../../../sim/time.ts';
import type { ItemRequest } from '../../../clients/app/app.ts';
import type { Ending } from '../../../clients/app/load-balancer.ts';
import type { ItemQuery } from '../../../clients/app/tally.ts';
import { Track } from '../../history/track.ts';
import type { Run } from '../../run.ts';

/** How far a read got: not as far as Redis, to a hit there, past a miss but not to the database, or to the database. */
export type Stop = 'app' | 'redis' | 'pastRedis' | 'database';

/** One caller's read of one item. A time that has not come yet is Infinity. */
export interface Visit {
  readonly atMs: number;
  readonly id: number;
  /** The name of the traffic that it belongs to. */
  readonly stream: string;
  /** Counts the visits of a run, so that a sample of them is the same from one frame to the next. */
  readonly serial: number;
  missedMs: number;
  /** When it was first known how far it would get. */
  stoppedMs: number;
  stop: Stop;
  endMs: number;
  ending: Ending;
}

/** One query for one item, as the application saw it. */
export interface Query {
  readonly atMs: number;
  readonly id: number;
  /** A query in the background has none. */
  readonly visit: Visit | undefined;
  /** At the latest its deadline, as a server that is dead or frozen does not report the end. */
  endMs: number;
}

export interface Excerpt {
  visits: Visit[];
  queries: Query[];
}

/** A stretch of one item's record that outlasts the rest. */
interface KeptExcerpt extends Excerpt {
  id: number;
  fromMs: number;
  toMs: number;
}

/** This many of the latest visits are remembered, and up to as many again. */
const KEPT = 15_000;
const MOST_EXCERPTS = 8;

/** The record of single reads that the pictures of the cache are drawn from. */
export class VisitLog {
  readonly stopped = new Signal<Visit>();
  private readonly visits = new Track<Visit>(Infinity);
  private readonly queries = new Track<Query>(Infinity);
  private excerpts: KeptExcerpt[] = [];
  private visitCount = 0;
  private forgottenUntilMs = -Infinity;

  constructor(private readonly run: Run) {
    const tier = run.world.app;
    if (!tier) return;
    const { loadBalancer, tally, options } = tier;
    const visitOf = new WeakMap<ItemRequest, Visit>();
    const queryOf = new WeakMap<ItemQuery, Query>();
    loadBalancer.arrived.on((request) => {
      if (!request.isUpdate) visitOf.set(request, this.addVisit(request));
    });
    tally.lookedUp.on((request, isHit) => {
      const visit = visitOf.get(request) as Visit;
      if (isHit) this.stop(visit, 'redis');
      else visit.missedMs = Math.min(visit.missedMs, this.nowMs);
    });
    tally.querySent.on((sent) => {
      const visit = sent.request && visitOf.get(sent.request);
      const query = { atMs: this.nowMs, id: sent.id, visit, endMs: this.nowMs + options.timeout };
      queryOf.set(sent, query);
      this.queries.add(query);
      for (const excerpt of this.excerpts) if (isWanted(excerpt, query)) excerpt.queries.push(query);
      if (visit) this.stop(visit, 'database');
    });
    tally.queryEnded.on((sent) => {
      const query = queryOf.get(sent) as Query;
      query.endMs = Math.min(query.endMs, this.nowMs);
    });
    loadBalancer.left.on((request, ending) => {
      const visit = visitOf.get(request);
      if (!visit) return;
      visit.endMs = this.nowMs;
      visit.ending = ending;
      this.stop(visit, visit.missedMs < Infinity ? 'pastRedis' : 'app');
    });
  }

  sample(): void {
    const { visits, queries } = this;
    for (const { items } of [visits, queries]) {
      if (items.length < 2 * KEPT) continue;
      const dropped = items.splice(0, items.length - KEPT);
      this.forgottenUntilMs = Math.max(this.forgottenUntilMs, dropped[dropped.length - 1].atMs);
    }
  }

  /** Keeps that item's record of that stretch when the rest is forgotten. Only the latest few such stretches are kept. */
  keep(id: number, fromMs: number, toMs: number): void {
    const excerpt = { id, fromMs, toMs, ...this.recent(fromMs, toMs, id) };
    this.excerpts = [...this.excerpts, excerpt].slice(-MOST_EXCERPTS);
  }

  /** What began after `fromMs` and up to `toMs`, for one item or for all. Undefined if some of it is forgotten. */
  between(fromMs: number, toMs: number, id?: number): Excerpt | undefined {
    if (fromMs >= this.forgottenUntilMs) return this.recent(fromMs, toMs, id);
    const kept = this.excerpts.findLast(
      (each) => each.id === id && each.fromMs <= fromMs && toMs <= each.toMs,
    );
    const isWithin = ({ atMs }: Visit | Query): boolean => atMs > fromMs && atMs <= toMs;
    return kept && { visits: kept.visits.filter(isWithin), queries: kept.queries.filter(isWithin) };
  }

  private get nowMs(): number {
    return nsToMs(this.run.nowNs);
  }

  private recent(fromMs: number, toMs: number, id: number | undefined): Excerpt {
    const isOfItem = (each: Visit | Query): boolean => id === undefined || each.id === id;
    return {
      visits: this.visits.between(fromMs, toMs).filter(isOfItem),
      queries: this.queries.between(fromMs, toMs).filter(isOfItem),
    };
  }

  private addVisit({ id, stream }: ItemRequest): Visit {
    const visit: Visit = {
      atMs: this.nowMs,
      id,
      stream,
      serial: this.visitCount++,
      missedMs: Infinity,
      stoppedMs: Infinity,
      stop: 'app',
      endMs: Infinity,
      ending: 'served',
    };
    this.visits.add(visit);
    for (const excerpt of this.excerpts) {
      if (!isWanted(excerpt, visit)) continue;
      excerpt.visits.push(visit);
      if (excerpt.visits.length >= KEPT) excerpt.toMs = visit.atMs;
    }
    return visit;
  }

  private stop(visit: Visit, stop: Stop): void {
    if (visit.stoppedMs < Infinity) return;
    visit.stoppedMs = this.nowMs;
    visit.stop = stop;
    this.stopped.emit(visit);
  }
}

function isWanted(excerpt: KeptExcerpt, { id, atMs }: Visit | Query): boolean {
  return id === excerpt.id && atMs > excerpt.fromMs && atMs <= excerpt.toMs;
}
