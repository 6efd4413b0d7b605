import { Signal } from '../../sim/signal.ts';
import type { Access } from '../../clients/locks/store.ts';

export interface LockCounts {
  acquisitions: number;
  /** Times that a worker entered while another believed that it held the lock. Readers may share. */
  overlaps: number;
  updates: number;
  /** Updates that overwrote one they had not read, and readers whose value changed under them. */
  damaged: number;
  /** Reads and writes that the store refused for an old token. */
  fenced: number;
}

export type Judgement = 'ok' | 'damaged' | 'fenced';

/** A worker that dies between its read and its write is never heard of again. */
const OPEN_JOBS_KEPT = 1000;

/** Stands outside the workers and the store, and judges by what it sees them do. */
export class LockChecker {
  readonly counts: LockCounts = { acquisitions: 0, overlaps: 0, updates: 0, damaged: 0, fenced: 0 };
  /** A worker has entered, and the one that should have kept it out, if any. */
  readonly entered = new Signal<string, string | undefined>();
  readonly judged = new Signal<Access, Judgement>();
  private readonly holders = new Map<string, { isReader: boolean }>();
  private readonly waitingSinceMs = new Map<string, number>();
  private lastHeldMs = 0;
  /** How many updates there had been when each job read. */
  private readonly seenByJob = new Map<string, number>();

  noteWaiting(worker: string, atMs: number): void {
    this.waitingSinceMs.set(worker, atMs);
  }

  noteEntry(worker: string, isReader: boolean): void {
    const rival = [...this.holders].find(([, other]) => !(isReader && other.isReader))?.[0];
    this.waitingSinceMs.delete(worker);
    this.holders.set(worker, { isReader });
    this.counts.acquisitions++;
    if (rival) this.counts.overlaps++;
    this.entered.emit(worker, rival);
  }

  /** It has finished, or died. */
  noteExit(worker: string, atMs: number): void {
    this.waitingSinceMs.delete(worker);
    if (this.holders.delete(worker)) this.lastHeldMs = atMs;
  }

  noteAccess(access: Access): void {
    const { counts, seenByJob } = this;
    const { job, kind, isRefused } = access;
    const seen = seenByJob.get(job);
    const judgement = isRefused ? 'fenced' : (seen ?? counts.updates) === counts.updates ? 'ok' : 'damaged';
    if (judgement !== 'ok') counts[judgement]++;
    if (kind === 'write' && !isRefused) counts.updates++;
    if (!seenByJob.delete(job) && !isRefused) seenByJob.set(job, counts.updates);
    if (seenByJob.size > OPEN_JOBS_KEPT) seenByJob.delete(seenByJob.keys().next().value as string);
    this.judged.emit(access, judgement);
  }

  /** How long workers have been waiting for a lock that nobody is using. */
  stallMs(nowMs: number): number {
    if (this.holders.size > 0) return 0;
    return nowMs - Math.max(this.lastHeldMs, Math.min(nowMs, ...this.waitingSinceMs.values()));
  }
}
