// Penetration: how far the reads of each id got, for a few ids that exist and a few that do not.

import { ReplyError } from '../../../redis/protocol/reply.ts';
import { decodeEntry } from '../../../clients/app/answer.ts';
import { isOk } from '../../../clients/app/app.ts';
import { keyOf } from '../../../clients/app/cache-aside.ts';
import { idsUpTo } from '../../../clients/app/maintenance.ts';
import { ABSENT } from '../../../clients/database/catalogue.ts';
import type { History } from '../../history/history.ts';
import { Track } from '../../history/track.ts';
import type { ProbeContext } from '../../probes/probe.ts';
import type { Run } from '../../run.ts';
import { strideFor } from '../../probes/stride.ts';
import type { DatabaseState } from '../snapshot.ts';
import type { AppTier } from '../tier.ts';
import { KeyLives } from './key-lives.ts';
import { type Stop, type Visit, VisitLog } from './visit-log.ts';

export type Stops = Record<Stop, number>;

export interface IdRow {
  /** None for the row of all the other ids. */
  key: string | undefined;
  /** Whether Redis has that key now. */
  isCached: boolean;
  stops: Stops;
}

export interface Penetration {
  nowMs: number;
  /** The reads of absent ids are counted since then, those of real ids since the start, and both up to `countedMs`. */
  sinceMs: number;
  countedMs: number;
  real: IdRow[];
  absent: IdRow[];
  /** The names of the traffic that those reads came from. */
  askers: { real: string[]; absent: string[] };
  /** The reads of all the ids that do not exist, by how far they got, and their number. */
  absentStops: Stops;
  absentCount: number;
  /** Whether one of the named absent ids has been asked for twice. */
  hasRepeat: boolean;
  /** Redis has failed a command in this time. A filter that cannot be read lets every id by, which is no false positive. */
  wasRedisAway: boolean;
  /** How many times "no such item" was written to Redis. */
  nullsStored: number;
  /** Reads of real ids that a filter has stopped, as it does once Redis has lost its bits. */
  falseNegatives: number;
  database: DatabaseState;
  /** A sample of the latest reads, each with its row's index in `real` or `absent`. */
  latest: { isReal: boolean; row: number; stop: Stop; ageMs: number }[];
}

/** The counts at one time. */
interface Counted {
  atMs: number;
  sinceMs: number;
  real: Group;
  absent: Group;
  nullsStored: number;
  wasRedisAway: boolean;
}

/** A few ids by name, and the counts for each of them. The last counts are those of all other ids. */
interface Group {
  ids: number[];
  stops: Stops[];
  askers: string[];
}

const NAMED_IDS = 3;
const MOST_UNNAMED = 5000;
const MOST_LATEST = 120;
/** The first reads of absent ids are each noted at once, as Auto slows down for them. Later ones wait for a sample. */
const FIRST_READS = 20;
const FIRST_READ = { ms: 1200, realMs: 4800 };
const CONCLUSION = { afterMs: 4000, realMs: 1300 };

const noStops = (): Stops => ({ app: 0, redis: 0, pastRedis: 0, database: 0 });
const sumOf = (stops: Stops): number => stops.app + stops.redis + stops.pastRedis + stops.database;
const groupOf = (ids: number[]): Group => ({ ids, stops: [...ids, 0].map(noStops), askers: [] });
const copyOf = ({ ids, stops, askers }: Group): Group => ({
  askers,
  ids: [...ids],
  stops: stops.map((each) => ({ ...each })),
});

function rowOf({ ids }: Group, id: number): number {
  return ids.includes(id) ? ids.indexOf(id) : ids.length;
}

function addTo(total: Stops, stops: Stops, times = 1): Stops {
  for (const stop of Object.keys(stops) as Stop[]) total[stop] += times * stops[stop];
  return total;
}

/** Counts how far each read got. Those of absent ids begin again whenever an action chooses which of them are asked for. */
export class Penetrations {
  readonly counted = new Track<Counted>(3000);
  private counts!: Counted;
  private absentCount = 0;
  /** The first absent ids that have no row, with the counts that each would take to one. */
  private readonly unnamed = new Map<number, Stops>();
  private isChanged = false;

  constructor(
    run: Run,
    private readonly history: History,
  ) {
    const tier = run.world.app;
    if (!tier) return;
    this.restart(tier, 0);
    run.acting.on(
      (step) => 'traffic' in step && (step.absent ?? step.absentIds) && this.restart(tier, step.at),
    );
    history.recorder(VisitLog).stopped.on((visit) => this.count(tier, visit));
    const { cacheNull, bloom } = tier.options.remedies ?? {};
    if (!cacheNull && !bloom) return;
    run.world.callDone.on((_, { args, reply }) => {
      if (args[0] === 'GETBIT' && reply instanceof ReplyError) this.counts.wasRedisAway = true;
      else if (args[0] === 'SET' && isOk(reply) && decodeEntry(args[2])?.version === ABSENT)
        this.counts.nullsStored++;
      else return;
      this.isChanged = true;
    });
  }

  sample(atMs: number): void {
    if (!this.isChanged) return;
    const { real, absent } = this.counts;
    this.counted.add({ ...this.counts, atMs, real: copyOf(real), absent: copyOf(absent) });
    this.isChanged = false;
  }

  private restart(tier: AppTier, atMs: number): void {
    const lives = this.history.recorder(KeyLives);
    const real = this.counted.last
      ? this.counts.real
      : groupOf(idsUpTo(Math.min(NAMED_IDS, tier.options.items)));
    if (this.counted.last) for (const id of this.counts.absent.ids) lives.unwatch(id);
    else for (const id of real.ids) lives.watch(id);
    this.counts = { atMs, sinceMs: atMs, real, absent: groupOf([]), nullsStored: 0, wasRedisAway: false };
    this.absentCount = 0;
    this.unnamed.clear();
    this.isChanged = true;
    this.sample(atMs);
  }

  private count(tier: AppTier, visit: Visit): void {
    const { id, stream, stop, stoppedMs } = visit;
    const isReal = tier.exists(id);
    if (!isReal && visit.atMs < this.counts.sinceMs) return;
    if (!isReal) this.name(visit);
    const group = isReal ? this.counts.real : this.counts.absent;
    group.stops[rowOf(group, id)][stop]++;
    if (!group.askers.includes(stream)) group.askers = [...group.askers, stream].sort();
    this.isChanged = true;
    const isEarly = !isReal && ++this.absentCount <= FIRST_READS;
    // Several reads can stop at one instant, and the counts of that instant hold them all.
    if (isEarly || this.counted.last?.atMs === stoppedMs) this.sample(stoppedMs);
    if (isReal || this.absentCount > 1) return;
    const { moments } = this.history;
    const concludesMs = stoppedMs + CONCLUSION.afterMs;
    moments.stretch(stoppedMs, stoppedMs + FIRST_READ.ms, FIRST_READ.realMs, 'penetration');
    moments.stretch(concludesMs, concludesMs + 1, CONCLUSION.realMs, 'penetration');
  }

  /** The first ids get a row each. While none of them has reached the database, one that does takes the last row. */
  private name({ id, stop }: Visit): void {
    const lives = this.history.recorder(KeyLives);
    const { ids, stops } = this.counts.absent;
    if (ids.includes(id)) return;
    const own = this.unnamed.get(id) ?? noStops();
    if (ids.length === NAMED_IDS) {
      if (this.unnamed.size >= MOST_UNNAMED || stops.some((each) => each.database > 0)) return;
      if (stop !== 'database') {
        own[stop]++;
        return void this.unnamed.set(id, own);
      }
      lives.unwatch(ids.pop() as number);
      const [given] = stops.splice(ids.length, 1);
      addTo(addTo(stops[ids.length], given), own, -1);
    }
    stops.splice(ids.length, 0, own);
    ids.push(id);
    lives.watch(id);
  }
}

export const penetrationProbe = {
  isAnimated: true,
  fromJournal({ history, nowMs }: ProbeContext, { latestMs }: { latestMs: number }): Penetration | undefined {
    const journal = history.checkers.app;
    const counted = history.recorder(Penetrations).counted.at(nowMs);
    if (!journal || !counted) return undefined;
    const { tier } = journal;
    const lives = history.recorder(KeyLives);
    const { sinceMs, real, absent, nullsStored, wasRedisAway } = counted;
    const rowsOf = ({ ids, stops }: Group, hasOthers: boolean): IdRow[] => [
      ...ids.map((id, index) => ({
        key: keyOf(id),
        isCached: ['fresh', 'stale'].includes(lives.spans(id, nowMs, nowMs).at(-1)?.state ?? 'missing'),
        stops: stops[index],
      })),
      ...(hasOthers ? [{ key: undefined, isCached: false, stops: stops[ids.length] }] : []),
    ];
    const absentStops = absent.stops.reduce((total, stops) => addTo(total, stops), noStops());
    const { visits = [] } =
      history.recorder(VisitLog).between(Math.max(sinceMs, nowMs - latestMs), nowMs) ?? {};
    const [{ counts, database }] = journal.sampled(nowMs, nowMs);
    const stride = strideFor(visits.length, MOST_LATEST);
    const latest = visits
      .filter(({ serial, stoppedMs }) => serial % stride === 0 && stoppedMs <= nowMs)
      .map(({ id, stop, atMs }) => {
        const isReal = tier.exists(id);
        return { isReal, row: rowOf(isReal ? real : absent, id), stop, ageMs: nowMs - atMs };
      });
    return {
      nowMs,
      sinceMs,
      countedMs: counted.atMs,
      real: rowsOf(real, tier.options.items > real.ids.length),
      absent: rowsOf(absent, sumOf(absent.stops[absent.ids.length]) > 0),
      askers: { real: real.askers, absent: absent.askers },
      absentStops,
      absentCount: sumOf(absentStops),
      hasRepeat: absent.stops.slice(0, -1).some((stops) => sumOf(stops) > 1),
      nullsStored,
      wasRedisAway,
      falseNegatives: counts.falseNegatives,
      database,
      latest,
    };
  },
};
