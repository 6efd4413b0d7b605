import type { KeptValues } from '../storage/kept-values.ts';

const LINES = 'console.queuedLines';
const COUNT = 'console.unsentCount';

/** Keeps the pasted lines that wait for their turn. As they are sent only a count is saved, so a long paste is saved once. */
export function keepUnsent(kept: KeptValues, queue: readonly string[], before: readonly string[]): void {
  if (queue.length === 0 && kept.get(COUNT) === undefined) return;
  if (queue.length === 0) kept.set(LINES, undefined);
  else if (queue.length > before.length || kept.get(COUNT) === undefined) kept.set(LINES, queue);
  kept.set(COUNT, queue.length || undefined);
}

/** Those that were waiting when the page was left. They are forgotten here. */
export function takeUnsent(kept: KeptValues): string[] {
  const count = kept.get<number>(COUNT);
  const lines = count ? (kept.get<string[]>(LINES) ?? []).slice(-count) : [];
  keepUnsent(kept, [], []);
  return lines;
}
