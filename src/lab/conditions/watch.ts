import { Track } from '../history/track.ts';
import type { Span, Verdict } from './verdict.ts';

const VERDICTS_KEPT = 200;

/**
 * Judges one condition as the run goes by, so that it needs no record of what it has seen. The latest
 * verdict is always exact. Of earlier ones, those at which it turned are the last to be thinned.
 */
export abstract class Watch {
  private readonly verdicts = new Track<{ atMs: number; verdict: Verdict; hasTurned: boolean }>(
    VERDICTS_KEPT,
    ({ hasTurned }) => hasTurned,
  );

  constructor(
    protected readonly window: Span,
    /** Before it has seen anything. */
    private readonly first: Verdict,
  ) {}

  at(nowMs: number): Verdict {
    return this.verdicts.at(nowMs)?.verdict ?? this.first;
  }

  protected get latest(): Verdict {
    return this.verdicts.last?.verdict ?? this.first;
  }

  protected note(atMs: number, verdict: Verdict): void {
    const { isMet, doubt } = this.latest;
    this.verdicts.add({ atMs, verdict, hasTurned: verdict.isMet !== isMet || verdict.doubt !== doubt });
  }
}
