import { type HotKeyRemedy, originalOf } from '../../shared/hot-key.ts';
import { type Bytes, fromText } from '../../sim/bytes.ts';
import { nsToMs } from '../../sim/time.ts';
import type { HotKeyTally } from '../../clients/load/hot-key.ts';
import type { History } from '../history/history.ts';
import { Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import type { Step } from '../scenario/action-schema.ts';
import type { CliJob } from '../world/cli-jobs.ts';
import { JAM, WaitLog } from './wait-log.ts';

export interface HotKey {
  key: Bytes;
  /** Reads a second, if it was made hot by an action, and not found to be so. */
  rate: number | undefined;
  remedy: HotKeyRemedy;
  tally: HotKeyTally | undefined;
}

/** A queue too long to be chance. */
export interface Jam {
  server: string;
  waiting: number;
}

/** The last thing that was tried against a hot key. */
export type Attempt = { before: Jam | undefined } & (
  { kind: 'remedy' } | { kind: 'shard'; name: string; outcome: 'working' | 'done' | 'failed' }
);

export interface Scene {
  atMs: number;
  hot: HotKey | undefined;
  jam: Jam | undefined;
  attempt: Attempt | undefined;
}

const SCENES_KEPT = 10_000;
/** A key is found to be hot when it leads all others together by half of the requests of one count. */
const COUNT = { everyMs: 500, leastRequests: 50 };
/** With this many requests in one count and no hot key, a sample of them is enough. */
const BUSY_REQUESTS = 1000;
/** Virtual and real milliseconds. */
const BEAT = { ms: 1000, realMs: 2800 };
const APP_REMEDIES = ['localCache', 'copies', 'replicas'] as const;

/** Which key is hot, where requests pile up, and what has been tried about it. */
export class HotKeyStory {
  readonly scenes = new Track<Scene>(SCENES_KEPT);
  readonly waits: WaitLog;
  private attempt: Attempt | undefined;
  private lastJob: CliJob | undefined;
  private shardJob: CliJob | undefined;
  /** A majority vote in one pass: the key in the lead, and by how many requests. */
  private vote = { key: '', lead: 0, total: 0, sinceMs: 0 };
  private begunBeforeVote = 0;
  private commonestKey: Bytes | undefined;
  /** A jam that comes and goes is worth slowing down for once each way after an action. */
  private readonly toldTurns = new Set<boolean>();

  constructor(
    private readonly run: Run,
    private readonly history: History,
  ) {
    const { world } = run;
    this.waits = new WaitLog(run, history.names);
    this.waits.logged.on((key) => key !== '' && this.count(originalOf(key)));
    world.cli.started.on((job) => (this.lastJob = job));
    world.cli.ended.on((job) => {
      if (job !== this.shardJob || this.attempt?.kind !== 'shard') return;
      this.attempt = { ...this.attempt, outcome: job.status === 0 ? 'done' : 'failed' };
      this.beat(nsToMs(run.nowNs));
      this.record(nsToMs(run.nowNs));
    });
    run.acted.on((step) => this.onActed(step));
  }

  sample(atMs: number): void {
    const { key, lead, total, sinceMs } = this.vote;
    if (atMs - sinceMs >= COUNT.everyMs) {
      this.commonestKey = total >= COUNT.leastRequests && lead >= total / 2 ? key : undefined;
      this.vote = { key, lead: 0, total: 0, sinceMs: atMs };
      const { waits } = this;
      if (!waits.isHot && waits.begunCount - this.begunBeforeVote >= BUSY_REQUESTS) waits.logSample();
      else waits.logAll();
      this.begunBeforeVote = waits.begunCount;
    }
    this.record(atMs);
  }

  private count(key: Bytes): void {
    const { vote } = this;
    if (vote.lead === 0) vote.key = key;
    vote.lead += key === vote.key ? 1 : -1;
    vote.total++;
  }

  private onActed(step: Step): void {
    const before = this.scenes.last?.jam;
    if ('hotKey' in step) {
      this.attempt = this.commonestKey = undefined;
      this.vote = { key: '', lead: 0, total: 0, sinceMs: step.at };
    } else if ('load' in step && step.hotKeyRemedy) {
      // One remedy in place of another is still measured against having none.
      this.attempt = { kind: 'remedy', before: before ?? this.attempt?.before };
    } else if ('add' in step && step.shardOf !== undefined) {
      this.attempt = { kind: 'shard', name: step.add, outcome: 'working', before };
      this.shardJob = this.lastJob;
    } else {
      return;
    }
    this.toldTurns.clear();
    if (!('add' in step)) this.beat(step.at);
    this.record(step.at);
  }

  private record(atMs: number): void {
    const { last } = this.scenes;
    const scene = { atMs, hot: this.hotKey(), jam: this.jam(last?.jam), attempt: this.attempt };
    const isJammed = scene.jam !== undefined;
    this.waits.isHot = scene.hot !== undefined;
    if (scene.hot) this.waits.logAll();
    if (isJammed !== (last?.jam !== undefined) && !this.toldTurns.has(isJammed)) {
      this.toldTurns.add(isJammed);
      this.beat(atMs);
    }
    if (scene.hot || scene.jam || last?.hot || last?.jam || scene.attempt !== last?.attempt)
      this.scenes.add(scene);
  }

  private beat(atMs: number): void {
    this.history.moments.stretch(atMs, atMs + BEAT.ms, BEAT.realMs, 'hotKey');
  }

  private hotKey(): HotKey | undefined {
    const { world, scenario } = this.run;
    let hot: HotKey | undefined;
    for (const { isUp, hotKey, hotKeyTraffic, options, rate } of world.loads.values()) {
      if (isUp && hotKey.rate > 0)
        return { ...hotKey, key: fromText(hotKey.key), tally: hotKeyTraffic && { ...hotKeyTraffic.tally } };
      if (isUp && options.key !== undefined && rate > (hot?.rate ?? 0))
        hot = { key: fromText(options.key), rate, remedy: 'none', tally: undefined };
    }
    if (hot || this.commonestKey === undefined) return hot;
    const remedy = APP_REMEDIES.find((name) => scenario.app?.remedies?.[name]) ?? 'none';
    return { key: this.commonestKey, rate: undefined, remedy, tally: undefined };
  }

  private jam(last: Jam | undefined): Jam | undefined {
    let longest: Jam | undefined;
    for (const server of this.run.world.nodes.keys()) {
      const waiting = this.waits.waitingFor(server);
      const isLong = server === last?.server ? waiting > JAM.until : waiting >= JAM.from;
      if (isLong && waiting > (longest?.waiting ?? 0)) longest = { server, waiting };
    }
    return longest;
  }
}
