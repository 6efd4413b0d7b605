import type { Endpoint } from '../../sim/endpoint.ts';
import { nsToMs } from '../../sim/time.ts';
import { encodeCommand } from '../../redis/protocol/encode.ts';
import { Activity, type FullSyncReason, type SyncDecision } from '../../redis/replication/activity.ts';
import { inspectReplication, type ReplicationView } from '../../redis/replication/inspect.ts';
import { Upstream } from '../../redis/replication/replica/upstream.ts';
import type { Server } from '../../redis/server/server.ts';
import type { History } from '../history/history.ts';
import type { Moment } from '../history/moments.ts';
import { Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import { keyCountOf, type RedisNode } from '../world/redis-node.ts';
import { type Stretch, WriteLog, type Writes } from './write-log.ts';

/** What a replica lacks of its master's stream. */
export interface Gap extends Stretch {
  /** Undefined where the stream is older than this master, or than what is remembered. */
  writes: Writes | undefined;
  /** How many of those writes are no longer whole in the backlog. */
  goneCount: number | undefined;
  /** Where the backlog began. */
  keptFrom: number;
  isInBacklog: boolean;
}

/** A master's answer to the question whether a replica can carry on from where it stopped. */
export interface Verdict {
  atMs: number;
  master: string;
  /** Undefined for a partial sync. */
  reason: FullSyncReason | undefined;
  /** Undefined if the replica's data is not from this master's stream. */
  gap: Gap | undefined;
}

/** One attempt to sync, from the replica's question on. Each part is filled in when it happens. */
export interface SyncAttempt {
  atMs: number;
  /** How long the replica had been without its link, if it ever had one. */
  downMs: number | undefined;
  verdict?: Verdict;
  /** The replica has the answer. `offset` is where it will stand when the sync is over. */
  heard?: { atMs: number; offset: number; dueMs: number; masterKeys: number; hasOwnChannel: boolean };
  /** The whole snapshot has come. */
  received?: { atMs: number; bytes: number };
  ended?: { atMs: number; isDone: boolean; keys: number };
}

const ATTEMPTS_KEPT = 500;
const DROPS_KEPT = 2000;
const LOGS_KEPT = 8;
const TRANSACTION_MARKS = new Set([encodeCommand(['MULTI']), encodeCommand(['EXEC'])]);
const LONGEST_MARK = 15;
const REAL_MS = { question: 2200, answer: 2600, transfer: 2600, conclusion: 2000 };
/** An event takes no time, so this little stands for it. */
const EVENT_MS = 0.25;
/** A snapshot takes an unknown time, which passes at this speed. */
const SNAPSHOT = { longestMs: 5000, speed: 0.7 };

export function gapIn(log: WriteLog | undefined, { offset, backlog }: ReplicationView, from: number): Gap {
  const to = Math.max(from, offset);
  const keptFrom = backlog ? backlog.firstOffset - 1 : to;
  const [writes, kept] = [from, Math.max(from, keptFrom)].map((start) => log?.within({ from: start, to }));
  return {
    from,
    to,
    writes,
    goneCount: writes && kept && writes.count - kept.count,
    keptFrom,
    isInBacklog: from >= keptFrom,
  };
}

/** Each master's numbered writes, and each replica's attempts to sync. */
export class SyncStory {
  readonly logs = new Map<string, Track<WriteLog>>();
  readonly attempts = new Map<string, Track<SyncAttempt>>();
  /** For each replica, where in the stream it stood when it dropped a command. */
  readonly drops = new Map<string, Track<{ atMs: number; offset: number }>>();
  /** The master's end of the connection that each attempt uses. */
  private readonly sockets = new WeakMap<SyncAttempt, Endpoint>();
  private readonly snapshotMoments = new WeakMap<SyncAttempt, Moment>();

  constructor(
    private readonly run: Run,
    private readonly history: History,
  ) {
    const { world } = run;
    world.serverCreated.on((node, server) => node.isSentinel || this.watch(node, server));
    world.simulation.exited.on(({ name }) => this.end(name, false));
    world.reported.on(({ name }, event) => {
      if (event.type === 'fullSyncStarted') this.hear(name, event.offset, event.hasOwnChannel);
      else if (event.type === 'partialSyncAccepted') this.hear(name, undefined, false);
      else if (event.type === 'fullSyncFinished') this.end(name, true);
      else if (event.type === 'masterCommandDropped') this.noteDrop(name);
    });
  }

  private get nowMs(): number {
    return nsToMs(this.run.nowNs);
  }

  private watch({ name }: RedisNode, server: Server): void {
    const activity = server.part(Activity);
    let log: WriteLog | undefined;
    let logId: string | undefined;
    let state: ReplicationView['state'] | undefined;
    activity.streamed.on((command, offset) => {
      if (command.length > LONGEST_MARK || !TRANSACTION_MARKS.has(command))
        log?.add(offset - command.length, offset);
    });
    activity.syncDecided.on((decision) => this.decide(name, server, decision, log));
    activity.changed.on(() => {
      const view = inspectReplication(server);
      if (!view) return;
      const id = view.role === 'master' && view.backlog ? view.id : undefined;
      if (id !== logId) {
        // A replica passes on bytes that it has not numbered.
        log = new WriteLog(this.nowMs, id === undefined ? Infinity : view.offset);
        trackIn(this.logs, name, LOGS_KEPT).add(log);
        logId = id;
      }
      if (view.state !== state) this.enter(name, view);
      ({ state } = view);
    });
  }

  private enter(name: string, { state, master }: ReplicationView): void {
    const attempt = this.openAttemptOf(name);
    if (state === 'loading' && attempt) {
      attempt.received = { atMs: this.nowMs, bytes: master?.download?.readBytes ?? 0 };
      this.slowFor(EVENT_MS, REAL_MS.conclusion);
    } else if (state !== 'branching' && state !== 'transferring' && state !== 'streaming') {
      this.end(name, false);
    }
    if (state !== 'negotiating' || this.nowMs < 0) return;
    trackIn(this.attempts, name, ATTEMPTS_KEPT).add({
      atMs: this.nowMs,
      downMs: master?.downMs ?? undefined,
    });
    this.slowFor(this.hopMs, REAL_MS.question);
  }

  private decide(
    master: string,
    server: Server,
    { socket, offset, reason }: SyncDecision,
    log: WriteLog | undefined,
  ): void {
    const endpoint = socket as Endpoint;
    const attempt = this.openAttemptOf(endpoint.otherEnd.process.name);
    const view = inspectReplication(server);
    if (!attempt || !view) return;
    const hasSameHistory = reason === undefined || reason === 'outOfBacklog';
    attempt.verdict = {
      atMs: this.nowMs,
      master,
      reason,
      gap: hasSameHistory ? gapIn(log, view, offset) : undefined,
    };
    this.sockets.set(attempt, endpoint);
    this.slowFor(this.hopMs, REAL_MS.answer);
  }

  private hear(name: string, snapshotOffset: number | undefined, hasOwnChannel: boolean): void {
    const attempt = this.openAttemptOf(name);
    if (!attempt?.verdict) return;
    const { nowMs } = this;
    const { master, gap } = attempt.verdict;
    const offset = snapshotOffset ?? gap?.to ?? 0;
    const dueMs = Math.max(nowMs, nsToMs(this.sockets.get(attempt)?.lastSent?.arrivalNs ?? 0));
    attempt.heard = { atMs: nowMs, offset, dueMs, masterKeys: this.keysOn(master), hasOwnChannel };
    if (snapshotOffset !== undefined) {
      const { longestMs, speed } = SNAPSHOT;
      this.snapshotMoments.set(
        attempt,
        this.history.moments.stretch(nowMs, nowMs + longestMs, longestMs / speed, 'sync'),
      );
    } else if (gap?.from === offset) {
      this.end(name, true);
    } else {
      this.slowFor(dueMs - nowMs, REAL_MS.transfer);
      this.awaitOffset(name, attempt, offset);
    }
  }

  private noteDrop(name: string): void {
    const { offset } = inspectReplication(this.run.world.nodeNamed(name).server as Server) as ReplicationView;
    trackIn(this.drops, name, DROPS_KEPT).add({ atMs: this.nowMs, offset });
  }

  private awaitOffset(name: string, attempt: SyncAttempt, offset: number): void {
    const server = this.run.world.nodeNamed(name).server as Server;
    const stop = server.part(Upstream).applied.on(() => {
      if (!attempt.ended && (inspectReplication(server)?.offset ?? 0) >= offset) this.end(name, true);
      if (attempt.ended) stop();
    });
  }

  private end(name: string, isDone: boolean): void {
    const attempt = this.openAttemptOf(name);
    if (!attempt) return;
    attempt.ended = { atMs: this.nowMs, isDone, keys: this.keysOn(name) };
    const moment = this.snapshotMoments.get(attempt);
    if (moment) this.history.moments.endEarly(moment, this.nowMs);
    if (isDone) this.slowFor(EVENT_MS, REAL_MS.conclusion);
  }

  private openAttemptOf(name: string): SyncAttempt | undefined {
    const attempt = this.attempts.get(name)?.last;
    return attempt?.ended ? undefined : attempt;
  }

  private keysOn(name: string): number {
    const server = this.run.world.nodes.get(name)?.server;
    return server ? keyCountOf(server) : 0;
  }

  private get hopMs(): number {
    return Math.max(EVENT_MS, nsToMs(this.run.world.simulation.network.link.latencyNs));
  }

  private slowFor(ms: number, realMs: number): void {
    this.history.moments.stretch(this.nowMs, this.nowMs + ms, realMs, 'sync');
  }
}

function trackIn<T extends { atMs: number }>(
  tracks: Map<string, Track<T>>,
  name: string,
  budget: number,
): Track<T> {
  const track = tracks.get(name) ?? new Track<T>(budget);
  tracks.set(name, track);
  return track;
}
