import type { LockState, LockStory } from '../../lab/probes/locks.ts';
import { shardColour } from '../theme/palette.ts';

export interface Span<T> {
  fromMs: number;
  toMs: number;
  value: T;
}

/** The stretches, within the window and up to the playhead, in which `read` gives one defined value. */
export function spansOf<T>(story: LockStory, read: (state: LockState) => T | undefined): Span<T>[] {
  const spans: Span<T>[] = [];
  let openKey: string | undefined;
  for (const [index, state] of story.states.entries()) {
    const value = read(state);
    const key = JSON.stringify(value);
    const toMs = story.states[index + 1]?.atMs ?? story.nowMs;
    if (value !== undefined && key === openKey) spans[spans.length - 1].toMs = toMs;
    else if (value !== undefined) spans.push({ fromMs: Math.max(story.fromMs, state.atMs), toMs, value });
    openKey = key;
  }
  return spans;
}

/** Those that have room for a label, from the left. */
export function spacedOut<T>(items: readonly T[], pxOf: (item: T) => number, gapPx: number): T[] {
  const kept: T[] = [];
  for (const item of items)
    if (kept.length === 0 || pxOf(item) - pxOf(kept[kept.length - 1]) >= gapPx) kept.push(item);
  return kept;
}

/** Without the pinks, which would pass for the red of an overlap. */
const WORKER_HUES = [0, 3, 1, 4, 5, 6, 7];

/** From its name or its owner token. Whatever else was put in the lock is grey. */
export function workerColour(owner: string): string {
  const number = /^w(\d+)(:|$)/.exec(owner)?.[1];
  return number
    ? shardColour(WORKER_HUES.at((Number(number) - 1) % WORKER_HUES.length) ?? 0)
    : 'var(--muted)';
}
