import { EXPIRY_NOTICE_MS } from '../../shared/cache.ts';
import type { History } from '../history/history.ts';
import type { Run } from '../run.ts';
import type { AppJournal } from './journal.ts';

/** The commands that age a key need a moment to arrive. */
const SETTLING_MS = 50;
/** A hit ratio is told only once it rests on this many look-ups, over at least this long. */
const FEWEST_LOOK_UPS = 100;
const SHORTEST_WINDOW_MS = 300;
/** A ratio this near the one before the fault is a recovery, and a move this large is news. */
const RECOVERED_GAP = 0.05;
const NEWS_GAP = 0.25;

/** Tells what comes of an expiry or a flush, until the cache is as it was. */
export class CacheEvents {
  private hotKey: { agedMs: number; dueMs: number; isMissing: boolean } | undefined;
  private hitRatio: { before: number; lastTold: number; windowFromMs: number } | undefined;
  private readonly journal: AppJournal | undefined;

  constructor(
    run: Run,
    private readonly history: History,
  ) {
    const journal = (this.journal = history.checkers.app);
    run.acted.on((step) => {
      if (!journal || !('expire' in step || 'flush' in step)) return;
      const dueMs = step.at + ('expire' in step ? (step.in ?? EXPIRY_NOTICE_MS) : 0);
      if ('expire' in step && step.expire === 'hot') {
        this.hotKey = { agedMs: step.at, dueMs, isMissing: false };
        return;
      }
      const { hitRatio } = journal.figures(step.at - 1000, step.at);
      const now = Number.isNaN(hitRatio) ? 1 : hitRatio;
      this.hitRatio = { before: this.hitRatio?.before ?? now, lastTold: now, windowFromMs: dueMs };
    });
  }

  sample(atMs: number): void {
    if (!this.journal) return;
    this.followHotKey(this.journal, atMs);
    this.followHitRatio(this.journal, atMs);
  }

  private followHotKey(journal: AppJournal, atMs: number): void {
    const { hotKey, history } = this;
    if (!hotKey || atMs < hotKey.dueMs + SETTLING_MS) return;
    if (journal.sampled(atMs, atMs)[0].hotTtlMs !== undefined) {
      history.events.add('', {
        kind: 'hotKeyCached',
        detail: journal.figures(hotKey.agedMs, atMs).hotQueries,
      });
      this.hotKey = undefined;
    } else if (!hotKey.isMissing) {
      history.events.add('', { kind: 'hotKeyMissing' });
      hotKey.isMissing = true;
    }
  }

  private followHitRatio(journal: AppJournal, atMs: number): void {
    const { hitRatio: followed, history } = this;
    if (!followed || atMs < followed.windowFromMs + SHORTEST_WINDOW_MS) return;
    const { hitRatio, localHits, hits, misses } = journal.figures(followed.windowFromMs, atMs);
    if (localHits + hits + misses < FEWEST_LOOK_UPS) return;
    followed.windowFromMs = atMs;
    const isRecovered = hitRatio >= followed.before - RECOVERED_GAP;
    if (!isRecovered && Math.abs(hitRatio - followed.lastTold) < NEWS_GAP) return;
    const kind = isRecovered || hitRatio > followed.lastTold ? 'hitRatioSound' : 'hitRatioFell';
    history.events.add('', { kind, detail: Math.floor(hitRatio * 100) });
    followed.lastTold = hitRatio;
    if (isRecovered) this.hitRatio = undefined;
  }
}
